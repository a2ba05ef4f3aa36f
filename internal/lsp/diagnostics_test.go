package lsp

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestADiagnosticStandsInItsFileInTheClientsEncoding(t *testing.T) {
	for capabilities, column := range map[string]int{"": 41, `"general":{"positionEncodings":["utf-8"]}`: 43} {
		g := startGame(t, capabilities)
		g.save("scripts/a b.aes", "\uFEFF"+`import "aego/input" /* 😀 */ input.Held("Jum")`)
		g.open(withActions)
		script := g.base + "/scripts/a%20b.aes"
		published := g.nextIn(script)
		assert.Nil(t, published.Version)
		require.Len(t, published.Diagnostics, 1)
		found := published.Diagnostics[0]
		assert.Equal(t, "script-name", found.Code)
		assert.Equal(t, span{position{0, column}, position{0, column + 3}}, found.Range)
		require.Len(t, found.Related, 1)
		assert.Equal(t, location{URI: g.uri, Range: span{position{1, 16}, position{1, 20}}}, found.Related[0].Location)

		g.replace(g.uri, 2, strings.ReplaceAll(withActions, "Jump", "Jum"))
		assert.Empty(t, g.nextIn(script).Diagnostics, "the project file mends it")
		g.replace(g.uri, 3, withActions)
		assert.Len(t, g.nextIn(script).Diagnostics, 1)
		g.notify("textDocument/didClose", fmt.Sprintf(`{"textDocument":{"uri":%q}}`, g.uri))
		assert.Empty(t, g.nextIn(script).Diagnostics, "nothing of the game is open")
	}
}

func TestAnOpenScriptStandsInForItsFile(t *testing.T) {
	g := startGame(t, "")
	script := g.base + "/scripts/a.aes"
	g.save("scripts/a.aes", scriptWith(`input.Held("Leap")`))
	g.open(withActions)
	assert.Len(t, g.nextIn(script).Diagnostics, 1)
	g.openOther(script, scriptWith(`input.Held("Jump")`))
	assert.Empty(t, g.nextIn(script).Diagnostics)
	g.notify("textDocument/didClose", fmt.Sprintf(`{"textDocument":{"uri":%q}}`, script))
	assert.Len(t, g.nextIn(script).Diagnostics, 1)
}

func TestASceneOpenAloneShowsTheWholeGamesDiagnostics(t *testing.T) {
	const scene = `scene { node "1" { component "physics.Body2D" { layer=5 } } }`
	g := startGame(t, "")
	g.save("project.aego", withActions)
	g.save("tests/run.aeinput", "aeinput 1\nplayers 1\nactions Fly\n")
	uri := g.base + "/scenes/new.aescene"
	g.openOther(uri, scene)
	published := g.nextIn(uri)
	assert.Equal(t, new(1), published.Version)
	require.Len(t, published.Diagnostics, 1)
	assert.Equal(t, g.uri, published.Diagnostics[0].Related[0].Location.URI)
	assert.Equal(t, 2, g.nextIn(g.base + "/tests/run.aeinput").Diagnostics[0].Range.Start.Line)

	g.replace(uri, 2, strings.Replace(scene, "5", "0", 1))
	assert.Empty(t, g.nextIn(uri).Diagnostics)
}

func TestAQuickFixMendsEveryLikeUseInAScript(t *testing.T) {
	g := startGame(t, takesActions)
	g.save("project.aego", withActions)
	script := scriptWith(`/* 😀 */ input.Held("Jum")` + "\r\n" + `input.Pressed("Jum")`)
	g.uri = g.base + "/scripts/a.aes"
	g.openOther(g.uri, script)
	onLine := func(line int) []codeAction {
		return resultOf[[]codeAction](t, g.askAt("codeAction", script, "", `,"range":`+asJSON(span{position{line, 0}, position{line, 0}})))
	}
	assert.Empty(t, onLine(0))
	actions := onLine(1)
	require.Len(t, actions, 1)
	assert.Equal(t, strings.ReplaceAll(script, "Jum", "Jump"), apply(script, actions[0].Edit.Changes[g.uri]))
}

func TestAScriptIsCheckedWhileTheDiskIsStuck(t *testing.T) {
	g := startGame(t, "")
	disk := g.gateDisk()
	g.save("project.aego", withActions)
	script := g.base + "/scripts/a.aes"
	g.openOther(script, scriptWith(`input.Held("Leap")`))
	assert.Len(t, g.nextIn(script).Diagnostics, 1)
	disk.Lock()
	defer disk.Unlock()
	g.notify("workspace/didChangeWatchedFiles", `{"changes":[]}`)
	g.replace(script, 2, scriptWith(`input.Held("Jump")`))
	assert.Empty(t, g.nextIn(script).Diagnostics)
}

// BenchmarkChangeAmongScenes is BenchmarkChange beside 100 MB of scenes.
func BenchmarkChangeAmongScenes(b *testing.B) {
	const node = `node "1" { name="Crate" component "core.Transform2D" { position=vec2(1, 2) scale=vec2(1, 1) rotation=0 }
  component "physics.Body2D" { layer=0 mask=-1 } script "game.Crate" { Weight=2 } }` + "\n"
	g := startGame(b, "")
	for i := range 100 {
		g.save(fmt.Sprintf("scenes/%d.aescene", i), "scene {\n"+strings.Repeat(node, 1e6/len(node))+"}\n")
	}
	g.save("scripts/a.aes", scriptWith(`input.Held("None")`))
	g.open(longProject())
	g.nextIn(g.base + "/scripts/a.aes")
	for i := 0; b.Loop(); i++ {
		g.notify("textDocument/didChange", fmt.Sprintf(`{"textDocument":{"uri":%q},"contentChanges":[%s]}`, g.uri,
			strings.Replace(asJSON(keystroke(i)), "newText", "text", 1)))
		g.nextIn(g.uri)
	}
}
