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
	"github.com/aego-tools/aego/validate"
)

func scriptOf(calls string) *fstest.MapFile {
	return &fstest.MapFile{Data: []byte(`import ("aego/input"; "aego/physics"; "aego/anim"; "aego/settings"; "aego/time")` + "\n" + calls + "\n")}
}

// gameProblems returns the diagnostics of the files of a project with that body.
func gameProblems(t *testing.T, body string, files fs.FS) []aegofile.Diagnostic {
	t.Helper()
	f, err := aegofile.Parse([]byte("project { " + body + " }\n"))
	require.NoError(t, err)
	return validate.CheckGame(f, validate.Options{Folder: validate.NewFolder(files), FolderName: "folder"})
}

const declaresDash = "input version=2 { players=2 action { name=Dash } context { name=Play actions=[Dash] } }"

func TestAMissingNameIsOneWarningInEachFile(t *testing.T) {
	found := gameProblems(t, declaresDash, fstest.MapFS{
		"scripts/a/hero.aes":   scriptOf("input.Held(\"Dash\")\r\ninput.Held(\"Dsah\") || input.HeldP(1, \"Dsah\")"),
		"scripts/b.aes":        scriptOf(`input.Released("Dsah")`),
		"scripts/.old/x.aes":   scriptOf(`input.Held("Gone")`),
		"scripts/b.aes.backup": scriptOf(`input.Held("Gone")`),
		"assets/x.aes":         scriptOf(`input.Held("Gone")`),
	})
	require.Len(t, found, 2)
	assert.Equal(t, "scripts/a/hero.aes", found[0].File)
	assert.Equal(t, "the project has no action `Dsah`, so the script stops when this line runs (2 uses in this file)", found[0].Message)
	assert.Contains(t, found[0].Help, "did you mean `Dash`?")
	assert.Len(t, found[0].Fix.Edits, 2)
	assert.Equal(t, "scripts/b.aes", found[1].File)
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
		"scripts/ui/a.aes: this file cannot be read (permission denied)": lockedFS{files, "scripts/ui/a.aes"},
		"scripts/ui: this folder cannot be read (permission denied)":     lockedFS{files, "scripts/ui"},
		"scripts/a.aes: this file is saved as UTF-16":                    fstest.MapFS{"scripts/a.aes": {Data: []byte("\xFF\xFEi\x00")}},
		"scripts/a.aes: this file is over the limit of 64 MiB":           fstest.MapFS{"scripts/a.aes": {Data: make([]byte, 64<<20+1)}},
		"scripts/a.aes: this file has a merge conflict":                  fstest.MapFS{"scripts/a.aes": scriptOf("<<<<<<< HEAD\ninput.Held(\"Nope\")")},
	} {
		found := gameProblems(t, declaresDash, dir)
		require.Len(t, found, 1, want)
		assert.Equal(t, want+", so it was not checked", found[0].File+": "+found[0].Message)
	}
}

func TestLinkedFoldersOfScriptsAreReadOnce(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir, fstest.MapFS{"scripts/a.aes": {}, "lib/b.aes": {}}))
	for link, target := range map[string]string{"scripts/shared": "lib", "scripts/again": "scripts", "lib/round": "lib", "scripts/0.aes": "scripts/a.aes"} {
		_ = os.Symlink(filepath.Join(dir, target), filepath.Join(dir, link))
		if _, err := os.Lstat(filepath.Join(dir, link)); err != nil {
			t.Skip("this system allows no links")
		}
	}
	var paths []string
	for _, file := range validate.NewFolder(os.DirFS(dir)).Files() {
		paths = append(paths, file.Path)
	}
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
				assert.Len(t, gameProblems(t, c.body, fstest.MapFS{"scripts/a.aes": scriptOf("input." + call)}), want, "%s in %s", call, c.body)
			}
		}
	}
}

func TestTheOtherNamesThatAScriptMayUse(t *testing.T) {
	const declares = `physics { layers=[A, "", Wall] } animation { event "Glow" {} } update { url="https://a" publicKey="k" } `
	for _, c := range []struct{ body, fine, wrong string }{
		{
			"", `physics.Layer("Default") anim.EventID("Hit") anim.EventID("Footstep") settings.GetInt("audio.bufferSize") ` +
				`settings.SetFloat("audio.bus.music.volume",1) settings.Reset("input.bind.Jump") time.SetScale(0) time.SetScale(8.0)`,
			`physics.Layer("Wall") anim.EventID("Glow") settings.GetInt("update.mode") settings.Reset("input.bind.Dash") ` +
				`settings.GetBool("vsync") settings.GetBool("input.bind.*") time.SetScale(-1) time.SetScale(8.5)`,
		},
		{declares, `physics.LayerMask("Wall") anim.EventID("Glow") settings.GetInt("update.mode")`, `physics.Layer("") physics.Layer("Default")`},
		{"native=true", `settings.GetInt("weather.wind")`, `settings.GetInt("display.vsynk") physics.Layer("Water") anim.EventID("Glow")`},
		{`lint { sections=["weather"] }`, `settings.GetInt("weather.wind")`, `settings.GetInt("wheather.wind")`},
	} {
		for want, calls := range []string{c.fine, c.wrong} {
			for call := range strings.FieldsSeq(calls) {
				assert.Len(t, gameProblems(t, c.body, fstest.MapFS{"scripts/a.aes": scriptOf(call)}), want, "%s in %s", call, c.body)
			}
		}
	}
}

// checkExample is check, but gives the examples about a game the files that they speak of.
func checkExample(t *testing.T, rule validate.Rule, src string) []aegofile.Diagnostic {
	files := fstest.MapFS{"scripts/hero.aes": {Data: []byte("script Hero {}")}}
	switch {
	case exampleEdits[rule.Name] != nil:
		return exampleEdits[rule.Name](t, rule, src)
	case rule.ExampleFile != "":
		files[rule.ExampleFile] = &fstest.MapFile{Data: []byte(src)}
		return gameProblems(t, "", files)
	case rule.Name == "no-stack":
		f, err := aegofile.Parse([]byte(src))
		require.NoError(t, err)
		return validate.Check(f, validate.Options{Folder: validate.NewFolder(files)})
	}
	return check(t, src)
}
