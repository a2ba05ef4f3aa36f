package cli_test

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"
	"github.com/rivo/uniseg"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/xeipuuv/gojsonschema"

	"github.com/aego-tools/aego/internal/render/project"
	"github.com/aego-tools/aego/schema"
	"github.com/aego-tools/aego/validate"
)

func write(t require.TestingT, path, content string) string {
	require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o700))
	require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

func read(t require.TestingT, path string) string {
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(data)
}

func TestGeneratedFilesAreCurrent(t *testing.T) {
	output := func(args ...string) string {
		out, code := run(args...)
		require.Zero(t, code)
		return out
	}
	var rules bytes.Buffer
	project.Rules(&rules)
	generated := map[string]string{
		"docs/settings.md":      output("schema", "--format", "markdown"),
		"docs/rules.md":         rules.String(),
		"completions/aego.bash": output("completion", "bash"),
		"completions/_aego":     output("completion", "zsh"),
		"completions/aego.fish": output("completion", "fish"),
		"completions/aego.ps1":  output("completion", "powershell"),
	}
	for name, want := range generated {
		path := filepath.Join(repo, name)
		if *update {
			write(t, path, want)
		}
		assert.Equal(t, want, read(t, path), "run this package's tests with -update")
	}
}

func TestEveryCommandHasAnExample(t *testing.T) {
	var visit func(path ...string)
	visit = func(path ...string) {
		help, _ := run(append(path, "--help")...)
		assert.Contains(t, help, "Examples:\n  aego "+strings.Join(path, " "))
		_, list, _ := strings.Cut(help, "Available Commands:\n")
		list, _, _ = strings.Cut(list, "\n\n")
		for line := range strings.Lines(list) {
			if name := strings.Fields(line)[0]; name != "help" {
				visit(append(slices.Clone(path), name)...)
			}
		}
	}
	visit()
}

func violations(t *testing.T, jsonSchema, document string) []gojsonschema.ResultError {
	result, err := gojsonschema.Validate(gojsonschema.NewStringLoader(jsonSchema), gojsonschema.NewStringLoader(document))
	require.NoError(t, err)
	return result.Errors()
}

func TestSARIFFollowsItsSchema(t *testing.T) {
	args := []string{"check", "--format", "sarif"}
	dir := t.TempDir()
	for _, r := range validate.Rules() {
		args = append(args, write(t, filepath.Join(dir, "a b#"+r.Name+".aego"), r.Wrong))
	}
	out, _ := run(args...)
	log, err := sarif.FromString(out)
	require.NoError(t, err)
	// The module's own Validate checks its re-encoding of a log, so take its schema and check our bytes.
	sarifPackage := reflect.TypeFor[sarif.Report]().PkgPath()
	module, err := exec.CommandContext(t.Context(), "go", "list", "-f", "{{.Dir}}", sarifPackage).Output()
	require.NoError(t, err)
	source := read(t, filepath.Join(strings.TrimSpace(string(module)), "schema.go"))
	described := source[strings.Index(source, "`")+1 : strings.LastIndex(source, "`")]
	assert.Empty(t, violations(t, described, out))
	assert.NotEmpty(t, violations(t, described, strings.Replace(out, `"startLine"`, `"line"`, 1)))
	assert.Greater(t, len(log.Runs[0].Results), 50)
	assert.Contains(t, out, "/a%20b%23syntax.aego")
	assert.Contains(t, out, `"columnKind": "unicodeCodePoints"`)
}

func TestConfigFollowsItsJSONSchema(t *testing.T) {
	text, _ := run("schema")
	described := strings.Replace(text, `"$schema"`, `"$comment"`, 1) // or the validator would go and fetch it
	path := filepath.Join(t.TempDir(), "project.aego")
	for _, s := range schema.Project().AllSettings() {
		_, right := project.Examples(s)
		out, code := run("config", "show", "--format", "json", write(t, path, right))
		require.Zero(t, code)
		assert.Empty(t, violations(t, described, out), right)
	}
	assert.Len(t, violations(t, described, `{"engine": {"fixedHz": 1001, "x": 1}}`), 2)
}

func TestEachSettingsExamples(t *testing.T) {
	dir := t.TempDir()
	accepted := func(example string) bool {
		if strings.HasPrefix(example, "--model") {
			_, code := run(append([]string{"simulate", "--pattern", "1s"}, strings.Fields(example)...)...)
			return code == 0
		}
		name := "project.aego"
		if strings.HasPrefix(example, "scenario") {
			name = "a.scenario.aego"
		}
		out, _ := run("check", "--format", "short", write(t, filepath.Join(dir, name), example))
		return out == ""
	}
	for _, topic := range schema.Topics() {
		if topic.Setting != nil {
			wrong, right := project.Examples(topic.Setting)
			assert.False(t, accepted(wrong), wrong)
			assert.True(t, accepted(right), right)
		}
	}
}

func TestTablesFitTheTerminal(t *testing.T) {
	const frames = "60fps*3 100s 60fps*300 0.3s"
	lines := []string{
		"simulate",
		"simulate --all --scale 8 --at 4:pause --at 4:step-frame",
		"simulate --model unity --all",
		"simulate --model wyrd --set maxDelta=60",
		"simulate --all --scenario " + repo + "/testdata/pause-menu.scenario.aego",
		"simulate --scenario " + repo + "/testdata/nested-machines.scenario.aego",
		"compare aego unity wyrd statement aego:fixedHz=1 aego:fixedHz=2 aego:fixedHz=3",
		"tune --max-lost 0",
	}
	for _, line := range lines {
		out, _ := run(append(strings.Fields(line), "--pattern", frames)...)
		require.NotEmpty(t, out, line)
		for row := range strings.Lines(out) {
			require.LessOrEqual(t, uniseg.StringWidth(row), 100, row)
		}
	}
}

func TestAReportOfAMillionFramesIsSmallAndKeepsItsSpikes(t *testing.T) {
	out, _ := run("simulate", "--format", "html", "--pattern", "60fps*333332 0.3s 60fps*444443 40ms 60fps*222223")
	assert.Less(t, len(out), 100_000)
	assert.Contains(t, out, `<tr id="episode-333333">`)
	assert.Contains(t, out, `<tr id="episode-777777">`)
}

func TestUnitysTableThroughTheAegoClock(t *testing.T) {
	const path = repo + "/../shared/data/unity-manual.csv"
	if _, err := os.Stat(path); err != nil {
		t.Skip("no reference data")
	}
	out, _ := run("simulate", "--trace", path)
	assert.Regexp(t, `\n +8 +1016.0 +100.0 .*\n.*cut to 0.1 s by maxFrameDelta; 4 steps run \(maxFixedSteps\), 2 dropped`, out)
}

// BenchmarkCheckMany checks 1,000 projects. Its peer only reads them.
func BenchmarkCheckMany(b *testing.B) {
	dir := b.TempDir()
	project := read(b, repo+"/testdata/project.aego")
	var paths []string
	for i := range 1000 {
		paths = append(paths, write(b, filepath.Join(dir, fmt.Sprint(i), "project.aego"), project))
	}
	b.Run("check", func(b *testing.B) {
		for b.Loop() {
			out, _ := run("check", dir+"/...")
			require.Equal(b, "1,000 files: no problems\n", out)
		}
	})
	b.Run("read", func(b *testing.B) {
		for b.Loop() {
			for _, path := range paths {
				read(b, path)
			}
		}
	})
}
