package cli_test

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/joshdk/go-junit"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"
)

// A sandbox runs commands in a scratch folder, with the tool under test on its PATH.
type sandbox struct {
	*testing.T
	dir string
	env []string
}

// newSandbox starts in a folder that has a copy of testdata.
func newSandbox(t *testing.T) sandbox {
	if _, err := exec.LookPath("git"); err != nil || runtime.GOOS != "linux" {
		t.Skip("the recipes are for Linux, with git")
	}
	top := t.TempDir()
	require.NoError(t, os.CopyFS(filepath.Join(top, "testdata"), os.DirFS(repo+"/testdata")))
	return sandbox{T: t, dir: top, env: []string{
		"PATH=" + top + "/bin:" + os.Getenv("PATH"), "TMPDIR=" + t.TempDir(), "GORACE=atexit_sleep_ms=0",
		"HOME=" + os.Getenv("HOME"), "GOCACHE=" + os.Getenv("GOCACHE"),
		"GIT_CONFIG_NOSYSTEM=1", "GIT_CONFIG_GLOBAL=" + top + "/gitconfig",
	}}
}

func (s sandbox) bash(script string) (output string, code int) {
	cmd := exec.CommandContext(s.Context(), "bash", "-e", "-o", "pipefail", "-c", script)
	cmd.Dir = s.dir
	cmd.Env = s.env
	out, err := cmd.CombinedOutput()
	require.NotNil(s, cmd.ProcessState, err)
	return string(out), cmd.ProcessState.ExitCode()
}

func (s sandbox) must(script string) string {
	output, code := s.bash(script)
	require.Zero(s, code, "%s\n%s", script, output)
	return output
}

func (s sandbox) file(name string) string { return read(s.T, filepath.Join(s.dir, name)) }

func (s sandbox) junit(name string) junit.Totals {
	suites, err := junit.IngestFile(filepath.Join(s.dir, name))
	require.NoError(s, err)
	require.Len(s, suites, 1)
	return suites[0].Totals
}

// fakeEngine is the engine's own program. It exports a game's copy of the stand-in.
const fakeEngine = `#!/bin/sh -e
test -f "$2/project.aego"
case "$1 $3" in
'check ') ;;
'export --out') go build -o "$4/lantern-run" "$2/standin/main.go" && touch "$4/export.aetext" ;;
*) exit 2 ;;
esac
`

// A history is a repository of the sample game, made by a script for each commit.
// With no change, the base is pushed as the first commit.
type history struct{ base, change string }

// commit leaves the repository in origin. Its main branch moves on after the
// change has left it, with an edit that a recipe must not blame on the change.
func (h history) commit(t *testing.T) sandbox {
	s := newSandbox(t)
	write(t, filepath.Join(s.dir, "bin", "aego"), fakeEngine)
	s.must(`chmod +x bin/aego
		git config --global user.name test && git config --global user.email test@example.com
		git init -q -b main origin && mv testdata origin/game && cd origin
		` + h.base + `
		git add . && git commit -q -m base`)
	if h.change != "" {
		s.must(`cd origin && git checkout -q -b change
			` + h.change + `
			git add . && git commit -q --allow-empty -m change
			git checkout -q main && aego-tools config set module lamp game && aego-tools check --fix --unsafe game
			git commit -q -a -m later
			git checkout -q -b merge && git merge -q --no-edit change`)
	}
	return s
}

// clone moves into a shallow checkout of a branch of origin.
func (s sandbox) clone(branch, depth string, env ...string) sandbox {
	s.must(`git clone -q --depth ` + depth + ` --branch ` + branch + ` "file://$PWD/origin" work`)
	return sandbox{T: s.T, dir: filepath.Join(s.dir, "work"), env: slices.Concat(s.env, env)}
}

// install matches the commands that build the two programs, which the sandbox has already.
var install = regexp.MustCompile(`go (build|install) -C tools/`)

// readRecipe decodes the first YAML block of docs/ci.md that has a text.
func readRecipe[T any](t *testing.T, text string) T {
	blocks := fenced.FindAllStringSubmatch(read(t, repo+"/docs/ci.md"), -1)
	i := slices.IndexFunc(blocks, func(block []string) bool { return block[1] == "yaml" && strings.Contains(block[3], text) })
	require.NotEqual(t, -1, i, text)
	var recipe T
	require.NoError(t, yaml.Unmarshal([]byte(blocks[i][3]), &recipe))
	return recipe
}

// An outcome is a job's checkout, what it printed, and its exit code.
type outcome struct {
	sandbox
	log  string
	code int
}

var neededFile = regexp.MustCompile(`^\$\{\{ !cancelled\(\) && hashFiles\('(.*)'\) != '' }}$`)

// onGitHub runs a workflow's steps as GitHub does.
func onGitHub(t *testing.T, job string, h history) outcome {
	type workflow struct {
		Jobs map[string]struct{ Steps []struct{ If, Run string } }
	}
	s := h.commit(t)
	s.env = append(s.env, "RUNNER_TEMP="+s.dir, "GITHUB_STEP_SUMMARY=summary.md")
	var o outcome
	if h.change == "" {
		o.sandbox = s.clone("main", "2")
	} else {
		o.sandbox = s.clone("merge", "2", "GITHUB_BASE_REF=main")
	}
	for _, step := range readRecipe[workflow](t, "name: "+job).Jobs[job].Steps {
		isDue := o.code == 0
		if step.If != "" {
			isDue = o.has(neededFile.FindStringSubmatch(step.If)[1])
		}
		if isDue && !install.MatchString(step.Run) {
			log, code := o.bash(step.Run)
			o.log += log
			o.code = cmp.Or(o.code, code)
		}
	}
	return o
}

func (s sandbox) has(name string) bool {
	_, err := os.Stat(filepath.Join(s.dir, name))
	return err == nil
}

// onGitLab runs a job's commands in one shell, as GitLab does.
func onGitLab(t *testing.T, job string, h history) outcome {
	jobs := readRecipe[map[string]struct {
		Extends string
		Before  []string `yaml:"before_script"`
		Script  []string
	}](t, ".aego:")
	s := h.commit(t)
	var o outcome
	if h.change == "" {
		o.sandbox = s.clone("main", "1")
	} else {
		base := strings.TrimSpace(s.must("git -C origin merge-base main change"))
		o.sandbox = s.clone("change", "1", "CI_MERGE_REQUEST_DIFF_BASE_SHA="+base)
	}
	commands := slices.Concat(jobs[jobs[job].Extends].Before, jobs[job].Script)
	o.log, o.code = o.bash(strings.Join(slices.DeleteFunc(commands, install.MatchString), "\n"))
	return o
}

const (
	nothing    = ":"
	noScenario = "rm game/*.scenario.aego"
	// The tolerance is wide, and the slower game slower still, so that a busy machine changes no verdict.
	addRun = `echo 'scenario { args=["--headless", "--frames", "100", "--log", "{trace}"] tolerance="100%" }' > 'game/a run.scenario.aego'`
	slower = `sed -i 's/sparks = "100"/sparks = "600"/' game/standin/main.go`
	// addSpikes stays within the budget, so that only the baseline can fail it.
	addSpikes   = `for f in game/captures/*; do seq 601 900 | awk '{ print $1 "," ($1 % 50 ? 16.67 : 32) }' >> "$f"; done`
	noBudget    = `echo 'scenario { traces=["captures/boss-*.csv"] stall="1s" }' > game/boss.scenario.aego`
	fewerSteps  = `aego-tools config set engine.maxFixedSteps 1 game`
	insertLayer = `aego-tools config set physics.layers "[World, Water, Runner, Spark]" game`
	misspell    = `sed -i s/budget/budgte/ game/boss.scenario.aego`
)

func TestTheRecipes(t *testing.T) {
	tests := []struct {
		job, name string
		history
		code int
		// report is a text of the job's report. With none, the job must write no report.
		report string
	}{
		{"check", "a first commit with no scenario", history{noScenario, ""}, 0, "["},
		{"check", "no scenario", history{noScenario, nothing}, 0, "["},
		{"check", "unchanged", history{addRun, nothing}, 0, "["},
		{"check", "an inserted layer", history{nothing, insertLayer}, 1, `"game/scenes/main.aescene"`},
		{"check", "a slip in a scenario", history{nothing, misspell}, 1, `"game/boss.scenario.aego"`},

		{"timing", "a first commit with no scenario", history{noScenario, ""}, 0, ""},
		{"timing", "only captures", history{nothing, nothing}, 0, ""},
		{"timing", "a first commit", history{addRun, ""}, 0, `"baseline": null`},
		{"timing", "the first scenario", history{noScenario, addRun}, 0, `"baseline": null`},
		{"timing", "unchanged", history{addRun, nothing}, 0, `"name": "mean_frame"`},
		{"timing", "slower", history{addRun, slower}, 1, `"verdict": "worse"`},

		{"captures", "a first commit with no scenario", history{noScenario, ""}, 0, ""},
		{"captures", "no scenario", history{noScenario, nothing}, 0, ""},
		{"captures", "a first commit", history{noBudget, ""}, 0, `"baseline": null`},
		{"captures", "the first scenario", history{noScenario, noBudget}, 0, `"baseline": null`},
		{"captures", "unchanged", history{addRun, nothing}, 0, `"name": "mean_frame"`},
		{"captures", "worse settings", history{noBudget + "\n" + addSpikes, fewerSteps}, 1, `"verdict": "worse"`},
	}
	hosts := []struct {
		name, checkReport string
		run               func(*testing.T, string, history) outcome
	}{{"GitHub", "aego.sarif", onGitHub}, {"GitLab", "quality.json", onGitLab}}

	for _, host := range hosts {
		for _, test := range tests {
			t.Run(host.name+"/"+test.job+"/"+test.name, func(t *testing.T) {
				t.Parallel()
				o := host.run(t, test.job, test.history)
				require.Equal(t, test.code, o.code, o.log)
				switch {
				case test.job == "check":
					assert.Contains(t, o.file(host.checkReport), test.report)
				case test.report == "":
					assert.Contains(t, o.log, "No scenario has")
				default:
					assert.Contains(t, o.file(test.job+".json"), test.report)
					assert.Equal(t, test.code == 1, o.junit(test.job+".xml").Failed > 0)
				}
			})
		}
	}
}

func TestTheSummaryOfASlowerBranchHasACommandThatShowsIt(t *testing.T) {
	o := onGitHub(t, "timing", history{addRun, slower})
	summary := o.file("summary.md")
	assert.Contains(t, summary, "❌")
	command := regexp.MustCompile("aego-tools (simulate|compare) [^`\n]*").FindString(summary)
	require.NotEmpty(t, command, summary)
	assert.Contains(t, o.must(command), "timing.runs")
}

// followPage saves the files of a page of the manual, and returns its bash blocks.
// Those run the game, so what they print has real times, and cannot be compared whole.
func followPage(t *testing.T, page string) (sandbox, []string) {
	s := newSandbox(t)
	write(t, filepath.Join(s.dir, "go.mod"), "module clone\n\ngo 1.26\n")
	var scripts []string
	for _, block := range fenced.FindAllStringSubmatch(read(t, filepath.Join(repo, page)), -1) {
		switch {
		case block[2] != "":
			write(t, filepath.Join(s.dir, strings.TrimSpace(block[2])), block[3])
		case block[1] == "bash":
			scripts = append(scripts, block[3])
		}
	}
	return s, scripts
}

func TestTheTutorialCatchesSlowerCode(t *testing.T) {
	s, scripts := followPage(t, "docs/tutorial.md")
	require.Len(t, scripts, 2)
	assert.Contains(t, s.must(scripts[0]), "1 scenario passed")

	edit := regexp.MustCompile("change `(.*?)` to `(.*?)`").FindStringSubmatch(read(t, repo+"/docs/tutorial.md"))
	s.must("sed -i 's/" + edit[1] + "/" + edit[2] + "/' testdata/standin/main.go")
	output, code := s.bash(scripts[1])
	assert.Equal(t, 1, code, output)
	assert.Regexp(t, "worse +mean frame", output)
}

func TestTheREADMEFailsASlowerBuild(t *testing.T) {
	s, scripts := followPage(t, "README.md")
	require.Len(t, scripts, 1)
	output, code := s.bash(scripts[0])
	assert.Equal(t, 1, code, output)
	assert.Regexp(t, "worse +mean frame", output)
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
