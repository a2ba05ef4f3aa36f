package cli_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/joshdk/go-junit"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"
)

// A pullRequest is a checkout of a change to the sample game, whose origin has the base branch.
type pullRequest struct {
	*testing.T
	dir string
	env []string
}

func (p pullRequest) bash(script string) (output string, passed bool) {
	cmd := exec.CommandContext(p.Context(), "bash", "-e", "-c", script)
	cmd.Dir = p.dir
	cmd.Env = p.env
	out, err := cmd.CombinedOutput()
	return string(out), err == nil
}

func (p pullRequest) file(name string) string { return read(p.T, filepath.Join(p.dir, name)) }

// newPullRequest makes the change with a script, in the root of the checkout.
func newPullRequest(t *testing.T, change string) pullRequest {
	if _, err := exec.LookPath("git"); err != nil || runtime.GOOS == "windows" {
		t.Skip("the recipes need git and a Unix shell")
	}
	top := t.TempDir()
	require.NoError(t, os.CopyFS(filepath.Join(top, "origin", "game"), os.DirFS(repo+"/testdata")))
	p := pullRequest{T: t, dir: top, env: []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + top, "TMPDIR=" + top, "GIT_CONFIG_NOSYSTEM=1", "GORACE=atexit_sleep_ms=0",
		"RUNNER_TEMP=" + top, "GITHUB_BASE_REF=main", "GITHUB_STEP_SUMMARY=summary.md", "CI_MERGE_REQUEST_TARGET_BRANCH_NAME=main",
	}}
	output, passed := p.bash(`git config --global user.name test && git config --global user.email test@example.com
		cd origin && git init -q && git checkout -q -b main && git add . && git commit -q -m base
		git clone -q . ../work && cd ../work && git checkout -q -b change
		` + change + `
		git commit -q --allow-empty -a -m change`)
	require.True(t, passed, output)
	p.dir = filepath.Join(top, "work")
	base, _ := p.bash("git rev-parse origin/main")
	p.env = append(p.env, "CI_MERGE_REQUEST_DIFF_BASE_SHA="+strings.TrimSpace(base))
	return p
}

// readRecipe decodes the first YAML block that follows a heading of docs/ci.md.
func readRecipe[T any](t *testing.T, title string) T {
	_, section, _ := strings.Cut(read(t, repo+"/docs/ci.md"), title)
	var recipe T
	require.NoError(t, yaml.Unmarshal([]byte(fenced.FindStringSubmatch(section)[3]), &recipe))
	return recipe
}

// runWorkflow runs the steps as GitHub does, and returns the log of each that failed.
func (p pullRequest) runWorkflow() map[string]string {
	type workflow struct {
		Jobs map[string]struct {
			Steps []struct{ Name, If, Run string }
		}
	}
	failed := map[string]string{}
	for _, step := range readRecipe[workflow](p.T, "## GitHub").Jobs["aego"].Steps {
		isSkipped := len(failed) > 0 && !strings.Contains(step.If, "!cancelled()")
		if step.Run == "" || step.Name == "Install" || isSkipped {
			continue
		}
		if log, passed := p.bash(step.Run); !passed {
			failed[step.Name] = log
		}
	}
	return failed
}

func (p pullRequest) junit() junit.Suite {
	suites, err := junit.IngestFile(filepath.Join(p.dir, "timing.xml"))
	require.NoError(p, err)
	require.Len(p, suites, 1)
	return suites[0]
}

const (
	// addSpikes stays within the budget, so that only the baseline can fail it.
	addSpikes   = `for f in game/captures/*; do printf '601,32\n602,16.67\n603,16.67\n' >> "$f"; done`
	insertLayer = `aego config set physics.layers "[World, Water, Runner, Spark]" game`
	breakWindow = `aego config set window.width 800 game && sed 's/=800/="800"/' game/project.aego > p && mv p game/project.aego`
)

func TestTheGitHubRecipePassesTheBase(t *testing.T) {
	p := newPullRequest(t, "")
	assert.Empty(t, p.runWorkflow())
	assert.Contains(t, p.file("summary.md"), "✅ Frame timing: 1 scenario passed, with 2 traces")
	assert.Equal(t, junit.Totals{Tests: 2, Passed: 2}, p.junit().Totals)
}

func TestTheGitHubRecipeFailsAWorseBranch(t *testing.T) {
	p := newPullRequest(t, addSpikes+"\n"+breakWindow)
	failed := p.runWorkflow()
	assert.Len(t, failed, 3)
	assert.Contains(t, failed["Check"], "::warning file=game/project.aego,line=5")
	assert.Contains(t, failed["Verify"], "worse than the baseline")
	assert.Contains(t, p.file("aego.sarif"), `"uri": "game/project.aego"`)
	assert.Contains(t, p.file("summary.md"), "| ❌ | game/boss.scenario.aego | worse than the baseline |")
	assert.Equal(t, junit.Totals{Tests: 3, Passed: 2, Failed: 1}, p.junit().Totals)

	command := aegoLine.FindString(p.file("summary.md"))
	output, _ := p.bash(command)
	assert.Contains(t, output, "stutter", "the comment's command shows the trouble: %s", command)
}

func TestTheGitHubRecipeFailsAnInsertedLayer(t *testing.T) {
	p := newPullRequest(t, insertLayer)
	failed := p.runWorkflow()
	assert.Len(t, failed, 1)
	assert.Contains(t, failed["Check"], "this body was on `Runner`, and is now on `Water`")
	assert.Contains(t, p.file("aego.sarif"), `"uri": "game/scenes/main.aescene"`)
}

func TestTheGitLabRecipe(t *testing.T) {
	script := strings.Join(readRecipe[map[string]struct{ Script []string }](t, "## GitLab")["aego"].Script, "\n")
	for change, want := range map[string]bool{"": true, addSpikes: false, breakWindow: false, insertLayer: false} {
		p := newPullRequest(t, change)
		log, passed := p.bash(script)
		assert.Equal(t, want, passed, log)
		assert.Equal(t, change == breakWindow, strings.Contains(p.file("quality.json"), `"path": "game/project.aego"`))
		assert.Equal(t, change == insertLayer, strings.Contains(p.file("quality.json"), "moved-layer"))
		assert.Equal(t, change == addSpikes, p.junit().Totals.Failed > 0)
	}
}

func TestJUnitKeepsNamesAsText(t *testing.T) {
	t.Chdir(t.TempDir())
	const name = "a&b ]] 'c'.csv"
	write(t, name, "dt\n0.016\n0.4\n0.016\n")
	write(t, "x.scenario.aego", `scenario { traces=["*.csv", "<lost>\t.csv"] budget { maxDropped=0 } }`+"\n")
	out, code := run("verify", "--format", "junit")
	assert.Equal(t, 2, code)
	suites, err := junit.Ingest([]byte(out))
	require.NoError(t, err)
	assert.Equal(t, junit.Totals{Tests: 2, Failed: 1, Error: 1}, suites[0].Totals)
	assert.Equal(t, name, suites[0].Tests[0].Name)
	assert.Equal(t, "maxDropped: 2 ticks dropped, 2 more than the 0 allowed, in frame 2", suites[0].Tests[0].Message)
	assert.Equal(t, `<lost>\t.csv`, suites[0].Tests[1].Name)
}
