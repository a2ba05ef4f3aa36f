package validate_test

import (
	"io/fs"
	"os"
	"path"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/validate"
)

// filesOf takes each path, then its text.
func filesOf(pairs ...string) fstest.MapFS {
	files := fstest.MapFS{}
	for i := 0; i < len(pairs); i += 2 {
		files[pairs[i]] = &fstest.MapFile{Data: []byte(pairs[i+1])}
	}
	return files
}

// marked returns the text that each diagnostic stands on.
func marked(files fstest.MapFS, found []aegofile.Diagnostic) string {
	var texts []string
	for _, d := range found {
		texts = append(texts, string(files[d.File].Data[d.Range.Start:d.Range.End]))
	}
	return strings.Join(texts, " ")
}

func TestWhichBodiesAreOnAnUnnamedLayer(t *testing.T) {
	const body = `component "physics.Body2D" `
	for entries, want := range map[string]string{
		body + `{ layer=2 mask=4294967293 }`:                                 "",
		body + `{ layer=1 } ` + body + `{ layer=3 }` + body + `{ layer=-1 }`: "1 3 -1",
		body + `{ layer=9 layer=2 }`:                                         "",
		body + `{ layer=2 layer=9.5 }`:                                       "9.5",
		body + `{ mask=1 m={ layer=2 } inner { layer=2 } }`:                  "physics.Body2D",
		body + `orphan=true { layer=9 }`:                                     "",
		`addNode orphan=true { node "b" {` + body + `{ layer=9 } } }`:        "",
		`addNode { node "b" layers=9 {` + body + `{ layer=8 } } }`:           "8",
		`component "engine.SpriteRenderer" { layer=9 }`:                      "",
		`override "a" prop="physics.Body2D.layer" value=7 {}`:                "7",
		`override "a" prop="physics.Body2D.mask" value=7 {}`:                 "",
		`name="component \"physics.Body2D\" { layer=9 }"`:                    "",
	} {
		files := filesOf("prefabs/a.aeprefab", "\uFEFFprefab { node \"a\" {\r\n"+entries+"} }")
		assert.Equal(t, want, marked(files, gameProblems(t, `physics { layers=["", "", Wall] }`, files)), entries)
	}
}

func TestASceneThatCannotBeFollowedIsOneWarning(t *testing.T) {
	const start = `scene { component "physics.Body2D" { layer=9 } `
	for rest, want := range map[string]string{
		"node {}":                    "has a `{` that is never closed",
		"} }":                        "has a stray `}`",
		"a=[1, 2 }":                  "has a `[` that is never closed",
		"a=\"b }\n":                  "has a string that is never closed",
		"a=":                         "ends in the middle of an entry",
		"a=[\n<<<<<<< HEAD\n1] }":    "has a merge conflict",
		"\r\n<<<<<<< HEAD\r\n }":     "has a merge conflict",
		strings.Repeat("a { ", 2000): "nests over 1000 blocks deep",
	} {
		found := gameProblems(t, "", filesOf("scenes/a.aescene", start+rest))
		require.Len(t, found, 1, want)
		assert.Equal(t, "this file "+want+", so it was not checked", found[0].Message)
	}
}

func TestWhichLabelsAreMended(t *testing.T) {
	for entry, want := range map[string]string{
		`script "old.a.b.Foo"`:                  `script "my.game.a.b.Foo"`,
		`script "old.b.Foo"`:                    `script "my.game.Foo"`,
		`script "my.gamer.Foo"`:                 `script "my.game.Foo"`,
		`x prop="script/the.old.a.b.Foo.Speed"`: `x prop="script/my.game.a.b.Foo.Speed"`,
		`x owner="script/old.Foo"`:              `x owner="script/my.game.Foo"`,
		`script "my.game.gone.Foo"`:             "",
		`script "old.MyFoo"`:                    "",
		`script "first.Hero.Foo"`:               "",
		`script "old.Foo" orphan=true`:          "",
		`x prop="script/Foo.Speed"`:             "",
		`data type="old.Foo"`:                   "",
	} {
		files := filesOf("scenes/a.aescene", entry+" {}", "scripts/a/b/c.aes", "script Foo {}", "scripts/d.aes", `@former("first.Hero.Foo") script Foo {}`)
		got := ""
		for _, d := range gameProblems(t, `module="my/game"`, files) {
			got += strings.TrimSuffix(string(aegofile.Apply(files[d.File].Data, d.Fix.Edits...)), " {}")
		}
		assert.Equal(t, want, got, entry)
	}
}

func TestAnImportIsStaleOnlyIfALabelHasItsModule(t *testing.T) {
	const script = `import ("the/old/a"; "the/older/a"; "new/a"; "aego/input") script Foo {}`
	files := filesOf("scripts/a.aes", script, "scenes/a.aescene", `script "new.Foo" {}`)
	assert.Empty(t, gameProblems(t, `module="new"`, files))
	files = filesOf("scripts/a.aes", script, "scenes/a.aescene", `script "the.old.Foo" {} script "aego.Foo" {}`)
	assert.Equal(t, "the.old.Foo aego.Foo the/old/a", marked(files, gameProblems(t, `module="new"`, files)))
}

func TestWhichRecordingsAreStale(t *testing.T) {
	for _, c := range []struct{ body, lines, want string }{
		{"", "players 1\nfixedHz 0\nactions Move ToggleSettings\ns 1 0 0\n", ""},
		{"", "actions Jump  Dash\r\nfixedHz 50\r\nplayers 2\r\n", "Dash 50 2"},
		{"", "fixedHz 60.0", "aeinput 1"},
		{"native=true", "players 1\nactions Grapple Jumb", "Jumb"},
		{`name="My Game"`, "project My Game\nplayers 2", "2"},
		{`name="My Game"`, "project folder\nplayers 2", "2"},
		{`name="My Game"`, "project game\nplayers 2", "2"},
		{`name="My Game"`, "project \nplayers 2", "2"},
		{`name="My Game"`, "players 2\nproject My", ""},
	} {
		files := filesOf("scenes/a.aescene", "", "tests/a.aeinput", "aeinput 1\n"+c.lines)
		assert.Equal(t, c.want, marked(files, gameProblems(t, c.body, files)), c.lines)
	}
}

func TestWhereTheGamesFilesAre(t *testing.T) {
	files := filesOf("sub/project.aego", "", "docs/a.aescene", "{", "assets/.old/a.aescene", "{", "assets/a.aepreset", "{",
		"assets/a.aeanim", `anim { event name="Hit" {} event name="Boom" {} }`, "scenes/a.aescene", `scene { event name="Boom" {} }`)
	for _, folder := range []string{".", "exports", "a/node_modules", ".git", "sub", "sub/b"} {
		files[path.Join(folder, "a.aeinput")] = &fstest.MapFile{Data: []byte("aeinput 1\n")}
	}
	assert.Equal(t, "aeinput 1 Boom {", marked(files, gameProblems(t, "", files)))
	assert.Empty(t, gameProblems(t, "", filesOf("a.aeinput", "aeinput 1\n")), "this is no game folder")
}

func TestWhenNoStackIsReported(t *testing.T) {
	const contexts = `action { name=Jump } context { name=Play actions=[Jump] }`
	for _, c := range []struct{ top, input, calls, want string }{
		{"", contexts, "", "warning no-stack"},
		{"", "stack=[] " + contexts, `// input.SetContext("Play")`, "warning no-stack"},
		{"", contexts, "input.PushContext(name)", ""},
		{"", contexts, "<<<<<<< HEAD", ""},
		{"", contexts + " context { name=Settings }", "", ""},
		{"native=true", contexts, "", ""},
	} {
		src := []byte(`project { module="game" ` + c.top + " input version=2 { " + c.input + " } }\n")
		opts := validate.Options{Folder: validate.NewFolder(fstest.MapFS{"scripts/a.aes": scriptOf(c.calls)})}
		f, err := aegofile.Parse(src)
		require.NoError(t, err)
		assert.Equal(t, c.want, names(validate.Check(f, opts)), c)
		fixed, _, err := validate.Fix(src, opts, true)
		require.NoError(t, err)
		assert.Equal(t, c.want != "", strings.Contains(string(fixed), "stack=[Play]"), c)
	}
}

func TestRealGamesRaiseNoAlarm(t *testing.T) {
	data := os.DirFS("../../shared/data")
	if _, err := fs.Stat(data, "games"); err != nil {
		t.Skip("no reference data")
	}
	for project, folder := range map[string]string{"games/topdown/project.aego": "games/topdown/scenes", "projects/platformer.aego": "games/platformer-parts"} {
		files := filesOf("scripts/enemy/a.aes", "script Grunt {} script EnemyAI {}")
		entries, err := fs.ReadDir(data, folder)
		require.NoError(t, err)
		for _, entry := range entries {
			text, err := fs.ReadFile(data, path.Join(folder, entry.Name()))
			require.NoError(t, err)
			files["assets/"+entry.Name()] = &fstest.MapFile{Data: text}
		}
		problems := func(src []byte) []aegofile.Diagnostic {
			f, err := aegofile.Parse(src)
			require.NoError(t, err)
			return validate.CheckGame(f, validate.Options{Folder: validate.NewFolder(files)})
		}
		src, err := fs.ReadFile(data, project)
		require.NoError(t, err)
		assert.Empty(t, problems(src), project)
		assert.Subset(t, strings.Split(names(problems([]byte("project {}"))), ", "), []string{"warning old-module", "warning unnamed-layer"})
	}
}
