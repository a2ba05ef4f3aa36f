package lsp

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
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

// A gatedDisk answers nothing while its gate is locked.
type gatedDisk struct {
	fs.FS
	gate *sync.RWMutex
}

func (d gatedDisk) Open(name string) (fs.File, error) {
	d.gate.RLock()
	defer d.gate.RUnlock()
	return d.FS.Open(name)
}

func (g gameClient) gateDisk() *sync.RWMutex {
	gate := new(sync.RWMutex)
	g.server.lock.Lock()
	defer g.server.lock.Unlock()
	g.server.openFolder = func(path string) fs.FS { return gatedDisk{FS: os.DirFS(path), gate: gate} }
	return gate
}

func TestAKeystrokeNeverWaitsForTheDisk(t *testing.T) {
	g := startGame(t, "")
	disk := g.gateDisk()
	disk.Lock()
	assert.Empty(t, g.open(withScene))
	inProject := span{position{0, 9}, position{0, 9}}
	assert.Equal(t, "unknown-field", g.change(textEdit{Range: inProject, NewText: " x=1"})[0].Code)
	disk.Unlock()
	assert.Equal(t, []string{"unknown-field", "missing-scene"}, g.nextRules())
}

// BenchmarkChangeAmongAssets is BenchmarkChange beside 50,000 assets, none of which is the main scene.
func BenchmarkChangeAmongAssets(b *testing.B) {
	g := startGame(b, "")
	for i := range 50_000 {
		g.save(fmt.Sprintf("assets/%d/%d.png", i%100, i), "")
	}
	g.open(strings.Replace(longProject(), `"game"`, `"game" mainScene="`+sceneID+`"`, 1))
	require.Contains(b, g.nextRules(), "missing-scene")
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
