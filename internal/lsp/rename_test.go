package lsp

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const withActions = `project { module="a" input version=2 { stack=[Jump]
  action { name=Jump } action { name=Duck }
  context { name=Jump actions=["Jump", Duck] } } }
`

func scriptWith(line string) string { return "import \"aego/input\"\r\n" + line + "\r\n" }

func TestRenameReachesEveryScript(t *testing.T) {
	g := startGame(t, "")
	saved := scriptWith(`/* 😀 "Jump" */ input.HeldP(0, "Jump"); input.PushContext("Jump")`)
	unsaved := scriptWith("\n" + `input.Pressed("Jump")`)
	g.save("scripts/a b/saved.aes", "\uFEFF"+saved)
	g.save("scripts/open.aes", scriptWith(`input.Pressed("Jump")`))
	g.notify("textDocument/didOpen", fmt.Sprintf(`{"textDocument":{"uri":"%s/scripts/open.aes","text":%s}}`, g.base, asJSON(unsaved)))
	g.open(withActions)

	changes := resultOf[workspaceEdit](t, g.askAt("rename", withActions, `Jump", Duck`, `,"newName":"Leap"`)).Changes
	require.Len(t, changes, 3)
	want := strings.NewReplacer("action { name=Jump", "action { name=Leap", `"Jump"`, `"Leap"`).Replace(withActions)
	assert.Equal(t, want, apply(withActions, changes[g.uri]))
	assert.Equal(t, strings.Replace(saved, `0, "Jump"`, `0, "Leap"`, 1), apply(saved, changes[g.base+"/scripts/a%20b/saved.aes"]))
	assert.Equal(t, strings.Replace(unsaved, "Jump", "Leap", 1), apply(unsaved, changes[g.base+"/scripts/open.aes"]))

	ofContext := func(more string) []location {
		return resultOf[[]location](t, g.askAt("references", withActions, "Jump]", more))
	}
	assert.Len(t, ofContext(""), 2)
	assert.Len(t, ofContext(`,"context":{"includeDeclaration":true}`), 3)
}

func TestRenameEditsALinkedScriptOnce(t *testing.T) {
	g := startGame(t, "")
	saved := scriptWith(`input.Held("Jump")`)
	g.save("scripts/a.aes", saved)
	g.save("shared/b.aes", saved)
	for link, target := range map[string]string{"scripts/twin.aes": "a.aes", "scripts/common": "../shared"} {
		link = filepath.Join(g.dir, link)
		linkErr := os.Symlink(filepath.FromSlash(target), link)
		if _, err := os.Stat(link); linkErr != nil || err != nil {
			t.Skip("this system makes no links")
		}
	}
	unsaved := "\n" + saved
	g.notify("textDocument/didOpen", fmt.Sprintf(`{"textDocument":{"uri":"%s/shared/b.aes","text":%s}}`, g.base, asJSON(unsaved)))
	g.open(withActions)

	changes := resultOf[workspaceEdit](t, g.askAt("rename", withActions, "Jump }", `,"newName":"Up"`)).Changes
	require.Len(t, changes, 3)
	assert.Equal(t, strings.Replace(saved, "Jump", "Up", 1), apply(saved, changes[g.base+"/scripts/a.aes"]))
	assert.Equal(t, strings.Replace(unsaved, "Jump", "Up", 1), apply(unsaved, changes[g.base+"/shared/b.aes"]))
}

func TestRenameRefusesToPassOverAScript(t *testing.T) {
	g := startGame(t, "")
	g.save("scripts/wide.aes", "\xFF\xFEi\x00")
	g.open(withActions)
	refusal := g.askAt("rename", withActions, "Jump }", `,"newName":"Up"`).Error
	require.NotNil(t, refusal)
	assert.Contains(t, refusal.Message, "scripts/wide.aes is saved as UTF-16")
}

func TestRenameStartsFromAScriptToo(t *testing.T) {
	g := startGame(t, "")
	project := g.uri
	script := scriptWith(`input.HeldP(0, "Jump"); print("Duck"); input.Held("Nope")`)
	other := scriptWith(`input.Pressed("Jump")`)
	g.save("scripts/other.aes", other)
	g.uri = g.base + "/scripts/scripts/deep.aes"
	g.notify("textDocument/didOpen", fmt.Sprintf(`{"textDocument":{"uri":%q,"text":%s}}`, g.uri, asJSON(script)))
	rename := func() message { return g.askAt("rename", script, `"Jump"`, `,"newName":"Leap"`) }
	leap := strings.NewReplacer("action { name=Jump", "action { name=Leap", `"Jump"`, `"Leap"`).Replace

	assert.JSONEq(t, "null", string(rename().Result), "it is in no project yet")

	g.save("project.aego", withActions)
	changes := resultOf[workspaceEdit](t, rename()).Changes
	require.Len(t, changes, 3)
	assert.Equal(t, leap(withActions), apply(withActions, changes[project]))
	assert.Equal(t, leap(script), apply(script, changes[g.uri]))
	assert.Equal(t, leap(other), apply(other, changes[g.base+"/scripts/other.aes"]))

	assert.Len(t, resultOf[[]location](t, g.askAt("references", script, "Jump", "")), 3)
	target := resultOf[renameTarget](t, g.askAt("prepareRename", script, "ump", ""))
	assert.Equal(t, renameTarget{Range: span{position{1, 16}, position{1, 20}}, Placeholder: "Jump"}, target)
	assert.Contains(t, g.askAt("prepareRename", script, "Nope", "").Error.Message, "declares no action")
	for _, word := range []string{"0,", "Duck", "print"} {
		assert.JSONEq(t, "null", string(g.askAt("prepareRename", script, word, "").Result), word)
	}

	unsaved := "\n" + withActions
	g.notify("textDocument/didOpen", fmt.Sprintf(`{"textDocument":{"uri":%q,"text":%s}}`, project, asJSON(unsaved)))
	assert.Equal(t, leap(unsaved), apply(unsaved, resultOf[workspaceEdit](t, rename()).Changes[project]))
}

func TestRenameSaysWhyItWillNot(t *testing.T) {
	c := start(t, "")
	c.open(withActions)
	for name, want := range map[string]string{"Duck": "another action", "2nd": "not a valid name", "ToggleSettings": "engine's own"} {
		assert.Contains(t, c.askAt("rename", withActions, "Jump }", `,"newName":`+asJSON(name)).Error.Message, want)
	}
	assert.Contains(t, c.askAt("prepareRename", withActions, "version", "").Error.Message, "can be renamed")
}

func TestLayersEventsAndTheModuleAreRenamedFromEveryMention(t *testing.T) {
	files := map[string]string{
		"project.aego": `project { module="moon" physics { layers=[Default, Ground] collide { Ground=[Ground] } }
  animation { event "Glow" {} } }` + "\n",
		"scripts/hero/hero.aes": `import ("aego/physics"; "aego/anim"; "moon/util")
script Hero { func Start() { /* 😀 */ physics.Layer("Ground"); anim.EventID("Glow") } }`,
		"scripts/util/util.aes": "",
		"scenes/main.aescene":   `scene { node "1" { name="😀" script "moon.hero.Hero" {} component "physics.Body2D" { layer=1 } } }`,
		"assets/run.aeanim":     `clip { event name="Glow" {} }`,
	}
	g := startGame(t, "")
	for name, text := range files {
		g.save(name, "\uFEFF"+text)
	}
	for from, source := range files {
		g.uri = g.base + "/" + from
		g.openOther(g.uri, source)
		for old, next := range map[string]string{"Ground": "Floor", "Glow": "Shine", "moon": "sun"} {
			if !strings.Contains(source, old) {
				continue
			}
			changes := resultOf[workspaceEdit](t, g.askAt("rename", source, old, `,"newName":`+asJSON(next))).Changes
			for name, text := range files {
				assert.Equal(t, strings.ReplaceAll(text, old, next), apply(text, changes[g.base+"/"+name]), "%s from %s", old, from)
			}
		}
		g.notify("textDocument/didClose", fmt.Sprintf(`{"textDocument":{"uri":%q}}`, g.uri))
	}

	g.uri = g.base + "/project.aego"
	g.openOther(g.uri, files["project.aego"])
	body := location{URI: g.base + "/scenes/main.aescene", Range: span{position{0, 91}, position{0, 92}}}
	assert.Contains(t, resultOf[[]location](t, g.askAt("references", files["project.aego"], "Ground", "")), body)
}

func TestEditsCarryTheVersionsOfOpenFiles(t *testing.T) {
	g := startGame(t, `"workspace":{"workspaceEdit":{"documentChanges":true}}`)
	script := scriptWith(`input.Held("Jump")`)
	g.save("project.aego", withActions)
	g.save("scripts/saved.aes", script)
	g.uri = g.base + "/scripts/open.aes"
	g.openOther(g.uri, "")
	g.replace(g.uri, 7, script)

	edit := resultOf[workspaceEdit](t, g.askAt("rename", script, "Jump", `,"newName":"Up"`))
	assert.Empty(t, edit.Changes)
	versions := map[string]*int{}
	for _, change := range edit.DocumentChanges {
		versions[strings.TrimPrefix(change.TextDocument.URI, g.base)] = change.TextDocument.Version
	}
	assert.Equal(t, map[string]*int{"/project.aego": nil, "/scripts/open.aes": new(7), "/scripts/saved.aes": nil}, versions)
}

func TestRenameFailsIfATextChangesMeanwhile(t *testing.T) {
	for _, method := range []string{"didChange", "didOpen", "didClose"} {
		g := startGame(t, "")
		disk := g.gateDisk()
		disk.Lock()
		script := g.base + "/scripts/a.aes"
		g.open(withActions)
		g.openOther(script, scriptWith(`input.Held("Jump")`))
		const rename = `{"jsonrpc":"2.0","id":2,"method":"textDocument/rename","params":` +
			`{"textDocument":{"uri":%q},"position":{"line":1,"character":17},"newName":"Up"}}`
		g.send(fmt.Sprintf(rename, g.uri))
		g.notify("textDocument/"+method, fmt.Sprintf(`{"textDocument":{"uri":%q},"contentChanges":[{"text":""}]}`, script))
		g.askAt("hover", withActions, "module", "") // so the server has taken the notification
		disk.Unlock()
		refusal := g.answer().Error
		require.NotNil(t, refusal, method)
		assert.EqualValues(t, codeContentModified, refusal.Code)
	}
}
