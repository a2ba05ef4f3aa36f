package validate_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/simulate/clock"
	"github.com/aego-tools/aego/validate"
)

func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	m.Run()
}

func png(w, h byte) *fstest.MapFile {
	return &fstest.MapFile{Data: append([]byte("\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR"), 0, 0, 0, w, 0, 0, 0, h)}
}

func sidecar(id string) *fstest.MapFile {
	return &fstest.MapFile{Data: []byte(`meta { id="` + id + `" }`)}
}

var inProject = validate.Options{Name: "example.aego", Folder: validate.NewFolder(fstest.MapFS{
	"scenes/level.aescene":         {},
	"scenes/level.aescene.meta":    sidecar("5c0ffee0000000000000000000000001"),
	"scenes/new.aescene":           {},
	"scenes/.trash/a.aescene":      {},
	"scenes/.trash/a.aescene.meta": sidecar(strings.Repeat("a", 32)),
	"assets/icon.png":              png(16, 16),
	"assets/icon.png.meta":         sidecar(strings.Repeat("b", 32)),
	"assets/narrow.png":            png(15, 16),
	"assets/low.png":               png(16, 15),
	"assets/icon.bmp":              {Data: []byte("BM")},
})}

func check(t require.TestingT, src string) []aegofile.Diagnostic {
	f, err := aegofile.Parse([]byte(src))
	require.NoError(t, err)
	return validate.Check(f, inProject)
}

func names(diagnostics []aegofile.Diagnostic) string {
	var list []string
	for _, d := range diagnostics {
		list = append(list, d.Severity.String()+" "+d.Rule)
	}
	return strings.Join(list, ", ")
}

func TestSecondSectionPointsAtBothPlaces(t *testing.T) {
	const src = "project {\n  module=\"game\"\n  engine {}\n  engine { fixedHz=120 }\n}\n"
	d := check(t, src)[0]
	assert.Equal(t, "the engine reads only the first `engine` block, so this `fixedHz` has no effect", d.Message)
	assert.Equal(t, strings.LastIndex(src, "engine"), d.Range.Start)
	assert.Equal(t, strings.Index(src, "engine"), d.Related[0].Range.Start)
}

func TestRootVersion(t *testing.T) {
	cases := map[string]string{"1": "", "0": "", "2": "error bad-version", "one": "warning bad-version"}
	for version, want := range cases {
		assert.Equal(t, want, names(check(t, "project version="+version+" { module=\"game\" }\n")), version)
	}
}

func TestFilesAreLookedAtOnlyInAProjectsFolder(t *testing.T) {
	f, err := aegofile.Parse([]byte("project { module=\"a\" icon=\"x.png\" mainScene=\"" + strings.Repeat("c", 32) + "\" }\n"))
	require.NoError(t, err)
	beside := func(file string) string {
		folder := validate.NewFolder(fstest.MapFS{file: {}})
		return names(validate.Check(f, validate.Options{Folder: folder}))
	}
	assert.Empty(t, beside("docs/a"))
	assert.Equal(t, "warning bad-icon, error missing-scene", beside("prefabs/a"))
}

func TestRealProjectsAreClean(t *testing.T) {
	paths, _ := filepath.Glob("../../shared/data/projects/*.aego")
	if len(paths) == 0 {
		t.Skip("no reference data")
	}
	for _, path := range paths {
		src, err := os.ReadFile(path)
		require.NoError(t, err)
		f, err := aegofile.Parse(src)
		require.NoError(t, err)
		assert.Empty(t, validate.Check(f, validate.Options{}), path)
	}
}

func TestCheckingStopsAtTheCap(t *testing.T) {
	src := "project {\n" + strings.Repeat("  x=1\n", aegofile.MaxDiagnostics+5) + "  engine {}\n}\n"
	assert.Len(t, check(t, src), aegofile.MaxDiagnostics)
}

func TestAScenarioHasALimitOnItsMembers(t *testing.T) {
	withMembers := func(n int) string {
		var scripts strings.Builder
		for i := range n {
			fmt.Fprintf(&scripts, "script \"s%d\" {}\n", i)
		}
		return names(check(t, "scenario {\n"+scripts.String()+"}\n"))
	}
	assert.Empty(t, withMembers(clock.MaxCast))
	assert.Equal(t, "error out-of-range", withMembers(clock.MaxCast+1))
}

func TestABlockBeforeTheProjectIsBlamed(t *testing.T) {
	diagnostics := check(t, "window {}\nproject { module=\"game\" }\n")
	require.Equal(t, "error outside-root", names(diagnostics))
	assert.Equal(t, aegofile.Range{End: len("window")}, diagnostics[0].Range)
	assert.Nil(t, diagnostics[0].Fix)
}

func TestWhatTheEngineWouldLoadIsHeldToItsForm(t *testing.T) {
	game := validate.NewFolder(fstest.MapFS{"scenes/a.aescene": {}})
	const bare, angle, scenario = "engine {}\n", "project { module=\"game\" engine < > }\n", "scenario < >\n"
	for _, c := range []struct {
		src  string
		opts validate.Options
		want string
	}{
		{bare, validate.Options{Folder: game}, "error bare-engine"},
		{bare, validate.Options{Folder: game, Name: "Project.aego", Ignore: []string{"bare-engine"}}, "error bare-engine"},
		{bare, validate.Options{Folder: game, Name: "old.aego"}, "warning bare-engine"},
		{bare, validate.Options{Folder: validate.NewFolder(fstest.MapFS{})}, "warning bare-engine"},
		{angle, validate.Options{Folder: game}, "error angle-brackets"},
		{scenario, validate.Options{Folder: game}, "warning angle-brackets"},
		{"scenario {}\n", validate.Options{Name: validate.ProjectFile}, "error wrong-root"},
	} {
		f, err := aegofile.Parse([]byte(c.src))
		require.NoError(t, err)
		assert.Equal(t, c.want, names(validate.Check(f, c.opts)), "%s in %q", c.src, c.opts.Name)
	}
}
