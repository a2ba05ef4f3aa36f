package validate_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/internal/game"
	"github.com/aego-tools/aego/validate"
)

func scriptOf(calls string) *fstest.MapFile {
	return &fstest.MapFile{Data: []byte("import \"aego/input\"\n\n" + calls + "\n")}
}

// scriptProblems returns the diagnostics about scripts, of a project with that body.
func scriptProblems(t *testing.T, body string, files fs.FS) []aegofile.Diagnostic {
	t.Helper()
	f, err := aegofile.Parse([]byte("project { module=\"game\" " + body + " }\n"))
	require.NoError(t, err)
	var found []aegofile.Diagnostic
	for _, d := range validate.Check(f, validate.Options{Folder: validate.NewFolder(files)}) {
		if d.Rule == "script-name" {
			found = append(found, d)
		}
	}
	return found
}

const declaresDash = "input version=2 { players=2 action { name=Dash } context { name=Play actions=[Dash] } }"

func TestAMissingNameIsOneWarning(t *testing.T) {
	found := scriptProblems(t, declaresDash, fstest.MapFS{
		"scripts/a/hero.aes":   scriptOf("input.Held(\"Dash\")\r\ninput.Held(\"Dsah\") || input.HeldP(1, \"Dsah\")"),
		"scripts/b.aes":        scriptOf(`input.Released("Dsah")`),
		"scripts/.old/x.aes":   scriptOf(`input.Held("Gone")`),
		"scripts/b.aes.backup": scriptOf(`input.Held("Gone")`),
		"assets/x.aes":         scriptOf(`input.Held("Gone")`),
	})
	require.Len(t, found, 1)
	assert.Equal(t, aegofile.Warning, found[0].Severity)
	assert.Equal(t, len(`project { module="game" `), found[0].Range.Start)
	assert.Equal(t, "scripts/a/hero.aes:4 uses the action `Dsah`, which is not declared, so that line fails when it runs (2 more uses)", found[0].Message)
	assert.Contains(t, found[0].Help, "did the script mean `Dash`?")
}

// A lockedFS refuses to open one name.
type lockedFS struct {
	fs.FS
	name string
}

func (l lockedFS) Open(name string) (fs.File, error) {
	if name == l.name {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrPermission}
	}
	return l.FS.Open(name)
}

func TestAScriptThatCannotBeReadIsAWarning(t *testing.T) {
	files := fstest.MapFS{"scripts/ui/a.aes": scriptOf(`input.Held("Nope")`)}
	for want, dir := range map[string]fs.FS{
		"scripts/ui/a.aes cannot be read (permission denied)": lockedFS{files, "scripts/ui/a.aes"},
		"scripts/ui cannot be read (permission denied)":       lockedFS{files, "scripts/ui"},
		"scripts/a.aes is saved as UTF-16":                    fstest.MapFS{"scripts/a.aes": {Data: []byte("\xFF\xFEi\x00")}},
		"scripts/a.aes is over the limit of 8 MiB":            fstest.MapFS{"scripts/a.aes": {Data: make([]byte, 9<<20)}},
	} {
		found := scriptProblems(t, declaresDash, dir)
		require.Len(t, found, 1, want)
		assert.Equal(t, want+", so the names that it uses are not checked", found[0].Message)
	}
}

func TestLinkedFoldersOfScriptsAreReadOnce(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir, fstest.MapFS{"scripts/a.aes": {}, "lib/b.aes": {}}))
	for link, target := range map[string]string{"scripts/shared": "lib", "scripts/again": "scripts", "lib/round": "lib"} {
		_ = os.Symlink(filepath.Join(dir, target), filepath.Join(dir, link))
		if _, err := os.Lstat(filepath.Join(dir, link)); err != nil {
			t.Skip("this system allows no links")
		}
	}
	paths, err := game.ScriptPaths(os.DirFS(dir))
	require.NoError(t, err)
	assert.Equal(t, []string{"scripts/a.aes", "scripts/shared/b.aes"}, paths)
}

func TestWhichNamesAScriptMayUse(t *testing.T) {
	const version1 = "input { axes { turn { negative=A positive=D } } }"
	for _, c := range []struct{ body, fine, wrong string }{
		{"", `Held("Jump") Axis2("Move") Axis("vertical") Held("ToggleSettings") SetContext("Default") SetContext("Settings") HeldP(0,x) HeldP(n-1,x)`, `Held("Dash") HeldP(1,x) HeldP(-1,x)`},
		{version1, `Axis("turn") Held("ToggleSettings") SetContext("Default")`, `Held("Jump") SetContext("turn")`},
		{declaresDash, `SetContext("Play") SetContext("Settings") HeldP(1,x)`, `Held("Jump") Held("Play") Held("dash") SetContext("Default") HeldP(2,x) HeldP(9,x)`},
		{"native=true " + declaresDash, `Held("Grapple") SetContext("Vehicle")`, `Held("Dahs") HeldP(2,x)`},
		{`lint { ignore=["script-name"] }`, `Held("Dash")`, ""},
		{"input version=2 { actoin { name=Dash } }", `Held("Dash")`, ""},
		{"input version=2 { action { name= } }", `Held("Dash")`, ""},
	} {
		for want, calls := range []string{c.fine, c.wrong} {
			for call := range strings.FieldsSeq(calls) {
				assert.Len(t, scriptProblems(t, c.body, fstest.MapFS{"scripts/a.aes": scriptOf("input." + call)}), want, "%s in %s", call, c.body)
			}
		}
	}
}

// checkExample is check, but gives the examples about scripts the script that they speak of.
func checkExample(t *testing.T, rule validate.Rule, src string) []aegofile.Diagnostic {
	if rule.Name != "script-name" {
		return check(t, src)
	}
	f, err := aegofile.Parse([]byte(src))
	require.NoError(t, err)
	folder := validate.NewFolder(fstest.MapFS{"scripts/hero.aes": scriptOf(`input.Pressed("Jump")`)})
	return validate.Check(f, validate.Options{Folder: folder})
}
