package lsp

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/aego-tools/aego/aegofile"
)

// A gameClient is a project's folder, whose project file a client edits.
type gameClient struct {
	*client
	dir, base string // base is the folder's URI
}

func startGame(t testing.TB, capabilities string) gameClient {
	g := gameClient{client: start(t, capabilities), dir: filepath.Join(t.TempDir(), "my game")}
	g.base = (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(g.dir), "/")}).String()
	g.uri = g.base + "/project.aego"
	require.NoError(t, os.MkdirAll(filepath.Join(g.dir, "scenes"), 0o700))
	return g
}

func (g gameClient) save(name, content string) {
	file := filepath.Join(g.dir, name)
	require.NoError(g.t, os.MkdirAll(filepath.Dir(file), 0o700))
	require.NoError(g.t, os.WriteFile(file, []byte(content), 0o600))
}

func (c *client) notify(method, params string) {
	c.send(fmt.Sprintf(`{"jsonrpc":"2.0","method":%q,"params":%s}`, method, params))
}

// nextRules waits for the next diagnostics, and returns their rules.
func (c *client) nextRules() []string {
	var rules []string
	for _, d := range c.receive().Params.Diagnostics {
		rules = append(rules, d.Code)
	}
	return rules
}

// askAt makes a request at the first place in src, which is open, that holds the word.
func (c *client) askAt(method, src, word, more string) message {
	at := asJSON(newText([]byte(src), encodingUTF16).position(strings.Index(src, word)))
	return c.call("textDocument/"+method, fmt.Sprintf(`{"textDocument":{"uri":%q},"position":%s%s}`, c.uri, at, more))
}

func resultOf[R any](t *testing.T, m message) (result R) {
	t.Helper()
	require.Nil(t, m.Error)
	require.NoError(t, json.Unmarshal(m.Result, &result))
	return result
}

var (
	sceneID   = strings.Repeat("7", 32)
	withScene = `project { module="a" mainScene=asset("` + sceneID + "\") }\n"
)

func TestAWatcherClearsAMissingScene(t *testing.T) {
	g := startGame(t, `"workspace":{"didChangeWatchedFiles":{"dynamicRegistration":true}}`)
	g.notify("initialized", "{}")
	asked := g.receive()
	require.Equal(t, "client/registerCapability", asked.Method)
	var id string
	require.NoError(t, json.Unmarshal(asked.ID, &id)) // reading a request quotes its id
	g.send(`{"jsonrpc":"2.0","id":` + id + `,"result":null}`)

	g.open(withScene)
	assert.Equal(t, []string{"missing-scene"}, g.nextRules())
	g.save("scenes/a b.aescene", "")
	g.save("scenes/a b.aescene.meta", `meta { id="`+sceneID+`" }`)
	g.notify("workspace/didChangeWatchedFiles", `{"changes":[]}`)
	assert.Empty(t, g.nextRules())

	found := resultOf[[]location](t, g.askAt("definition", withScene, "sset", ""))
	assert.Equal(t, []location{{URI: g.base + "/scenes/a%20b.aescene"}}, found)
	items := resultOf[[]completionItem](t, g.askAt("completion", withScene, "777", ""))
	require.Len(t, items, 1)
	assert.Equal(t, "scenes/a b.aescene", items[0].Label)
}

func TestASceneCompletesInAnyForm(t *testing.T) {
	g := startGame(t, "")
	g.save("scenes/a b.aescene", "")
	g.save("scenes/a b.aescene.meta", `meta { id="`+sceneID+`" }`)
	g.open(`project { module="a" icon="none.png" }` + "\n")
	require.Equal(t, []string{"bad-icon"}, g.nextRules(), "so the disk has been read")
	for _, value := range []string{`|`, `asset(|)`, `asset("a b|")`} {
		marked := "project { mainScene=" + value + " }"
		g.sync("didChange", "", `,"contentChanges":[{"text":`+asJSON(strings.Replace(marked, "|", "", 1))+`}]`)
		items := resultOf[[]completionItem](t, g.askAt("completion", marked, "|", ""))
		require.Len(t, items, 1)
		assert.Equal(t, `project { mainScene=asset("`+sceneID+`") }`, apply(marked, []textEdit{items[0].TextEdit}))
	}
}

func TestAByteOrderMarkThatTheEditorHidesIsReported(t *testing.T) {
	const src = "project { module=\"a\" }\n"
	g := startGame(t, "")
	g.save("project.aego", "\uFEFF"+src)
	g.open(src)
	assert.Equal(t, []string{aegofile.RuleEncoding.Name}, g.nextRules())
}

// A stuckDisk answers nothing until it is released.
type stuckDisk struct {
	fs.FS
	released chan struct{}
}

func (d stuckDisk) Open(name string) (fs.File, error) {
	<-d.released
	return d.FS.Open(name)
}

func TestAKeystrokeNeverWaitsForTheDisk(t *testing.T) {
	g := startGame(t, "")
	released := make(chan struct{})
	g.server.lock.Lock()
	g.server.openFolder = func(path string) fs.FS { return stuckDisk{FS: os.DirFS(path), released: released} }
	g.server.lock.Unlock()
	assert.Empty(t, g.open(withScene))
	inProject := span{position{0, 9}, position{0, 9}}
	assert.Equal(t, "unknown-field", g.change(textEdit{Range: inProject, NewText: " x=1"})[0].Code)
	close(released)
	assert.Equal(t, []string{"unknown-field", "missing-scene"}, g.nextRules())
}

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

	assert.Contains(t, rename().Error.Message, "belongs to no project")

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
	assert.Empty(t, g.nextRules())
	assert.Equal(t, []string{"script-name"}, g.nextRules(), "once the folder has been read")
	assert.Equal(t, leap(unsaved), apply(unsaved, resultOf[workspaceEdit](t, rename()).Changes[project]))
}

func TestAnOpenScriptStandsInForItsFile(t *testing.T) {
	g := startGame(t, "")
	g.save("scripts/a.aes", scriptWith(`input.Held("Leap")`))
	g.open(withActions)
	assert.Equal(t, []string{"script-name"}, g.nextRules())
	script := fmt.Sprintf(`{"textDocument":{"uri":"%s/scripts/a.aes","text":%s}}`, g.base, asJSON(scriptWith(`input.Held("Jump")`)))
	g.notify("textDocument/didOpen", script)
	assert.Empty(t, g.nextRules())
	g.notify("textDocument/didClose", script)
	assert.Equal(t, []string{"script-name"}, g.nextRules())
}

func TestRenameSaysWhyItWillNot(t *testing.T) {
	c := start(t, "")
	c.open(withActions)
	for name, want := range map[string]string{"Duck": "another action", "2nd": "not a valid name", "ToggleSettings": "engine's own"} {
		assert.Contains(t, c.askAt("rename", withActions, "Jump }", `,"newName":`+asJSON(name)).Error.Message, want)
	}
	assert.Contains(t, c.askAt("prepareRename", withActions, "module", "").Error.Message, "only an action or a context")
}

// BenchmarkChangeAmongAssets is BenchmarkChange beside 50,000 assets, none of which is the main scene.
func BenchmarkChangeAmongAssets(b *testing.B) {
	g := startGame(b, "")
	for i := range 50_000 {
		g.save(fmt.Sprintf("assets/%d/%d.png", i%100, i), "")
	}
	g.open(strings.Replace(longProject(), `"game"`, `"game" mainScene="`+sceneID+`"`, 1))
	require.Equal(b, []string{"missing-scene"}, g.nextRules())
	for i := 0; b.Loop(); i++ {
		g.change(keystroke(i))
	}
}

func TestAGamesProjectFileMustBeOneThatTheEngineLoads(t *testing.T) {
	g := startGame(t, "")
	g.open("engine { fixedHz=60 }\n")
	got := g.receive().Params.Diagnostics // once the disk has shown that this is a game's folder
	require.Len(t, got, 1)
	assert.Equal(t, "bare-engine", got[0].Code)
	assert.Equal(t, 1, got[0].Severity)

	got = startGame(t, "").open("scenario {}\n")
	require.Len(t, got, 1)
	assert.Equal(t, "wrong-root", got[0].Code)
}
