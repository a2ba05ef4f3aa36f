package game

import (
	"os"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/schema"
)

// In these texts, a name is followed by `!` wherever a rename must change it.
var renamed = map[string]string{
	"": `project { name="Moon" module="my/game!" input version=2 { stack=[Play!] action { name=Jump! } context { name="Play!" actions=[Jump!] } }
		physics { layers=[Floor, Wall!] collide { Wall!=[Wall!] } } animation { event "Boom!" {} } }`,
	"scripts/a/b.aes": `import ("aego/input"; "aego/physics"; "aego/anim"; "aego/settings"; "my/game!/c"; "my/gamer")
		@former("my.game.Old") script Hero { func f() {
			input.Held("Jump!"); input.SetContext("Play!"); physics.Layer("Wall!"); anim.EventID("Boom!")
			settings.Reset("input.bind.Jump!"); log("Jump") } }`,
	"scenes/a.aescene": `scene { node "Wall" { component "physics.Body2D" { layer=1 } script "my.game!.a.Hero" {} script "my.game.Old" {}
		override prop="script/my.game!.a.Hero.Speed" {} x owner="script/my.game!.a.Hero" {} } }`,
	"assets/a.aeanim": `anim { event name="Boom!" {} }`,
	"a.aeinput":       "aeinput 1\nproject my/game!\nactions Jump!\n",
	"b.aeinput":       "aeinput 1\nproject other\nactions Jump\n",
}

func unmarked(text string) string { return strings.ReplaceAll(text, "!", "") }

func sampleProject(t *testing.T, buffers ...*File) *Project {
	files := fstest.MapFS{}
	for path, text := range renamed {
		files[path] = &fstest.MapFile{Data: []byte(unmarked(text))}
	}
	f, err := aegofile.Parse(files[""].Data)
	require.NoError(t, err)
	delete(files, "")
	return NewProject(f, "folder", NewFolder(files).With(buffers...))
}

func TestRenameChangesEveryUseAndNothingElse(t *testing.T) {
	for old, name := range map[Symbol]string{
		{schema.Action, "Jump"}: "Leap", {schema.Context, "Play"}: "Run", {schema.Layer, "Wall"}: "Rock",
		{schema.Event, "Boom"}: `a "b"`, {Module, "my/game"}: "new/one",
	} {
		changes, err := sampleProject(t).Rename(old, name)
		require.NoError(t, err)
		edits := map[string][]aegofile.Edit{}
		for _, change := range changes {
			edits[change.Path] = change.Edits
		}
		marks := strings.NewReplacer(old.Name+"!", strings.ReplaceAll(name, `"`, `\"`), Dotted(old.Name)+"!", Dotted(name))
		for path, text := range renamed {
			assert.Equal(t, unmarked(marks.Replace(text)), string(aegofile.Apply([]byte(unmarked(text)), edits[path]...)))
		}
	}
}

func TestALayersReferencesIncludeItsBodies(t *testing.T) {
	const path = "scenes/a.aescene"
	p := sampleProject(t)
	body, ok := p.SymbolAt(path, strings.Index(renamed[path], "=1")+1)
	require.True(t, ok)
	references, err := p.References(Symbol{schema.Layer, "Wall"})
	require.NoError(t, err)
	assert.Len(t, references, 5)
	assert.Contains(t, references, body)
}

func TestWhatRenameRefuses(t *testing.T) {
	p := sampleProject(t, Read("scenes/b.aescene", []byte("scene {")))
	for _, c := range []struct {
		old        Symbol
		name, want string
	}{
		{Symbol{schema.Layer, "Wall"}, "Floor", "another layer"},
		{Symbol{schema.Layer, "Wall"}, "true", "not a valid name"},
		{Symbol{schema.Layer, "Lava"}, "Rock", "declares no layer"},
		{Symbol{schema.Event, "Boom"}, "Hit", "the engine's own event"},
		{Symbol{Module, "my/game"}, "aego/x", "not a valid name"},
		{Symbol{Module, "my/game"}, "new", "scenes/b.aescene has a `{` that is never closed"},
	} {
		_, err := p.Rename(c.old, c.name)
		require.ErrorContains(t, err, c.want)
	}
	_, err := p.Rename(Symbol{schema.Layer, "Wall"}, "Rock")
	assert.NoError(t, err, "no scene has a layer's name")
}

func TestAStoredNumberKnowsWhatHoldsIt(t *testing.T) {
	const path = "scenes/main.aescene"
	text, err := os.ReadFile("../../testdata/" + path)
	require.NoError(t, err)
	var holders []*Holder
	_, unread := readScene(text, Scene, func(use Use) { holders = append(holders, use.Holder) })
	require.Nil(t, unread)
	instance := &Holder{Block: "node", Label: "1a470000000000000000000000000003"}
	want := &Holder{Block: "override", Label: "5ba40000000000000000000000000001", Prop: "physics.Body2D.mask", Parent: instance}
	assert.Contains(t, holders, want)
}

func TestAFileThatChangesIsNotTakenForTheIndexedOne(t *testing.T) {
	longAgo := time.Unix(1, 0)
	files := fstest.MapFS{"scripts/a.aes": {Data: []byte("script A {}"), ModTime: longAgo}, "scripts/b.aes": {ModTime: longAgo}}
	folder := NewFolder(files)
	before := folder.Files()
	files["scripts/a.aes"] = &fstest.MapFile{Data: []byte("script B {}"), ModTime: time.Unix(2, 0)}
	_, err := folder.Source("scripts/a.aes")
	require.ErrorIs(t, err, ErrChanged)
	after := folder.Reread().Files()
	assert.Equal(t, "B", after[0].Uses[0].Name)
	assert.Same(t, before[1], after[1])
}
