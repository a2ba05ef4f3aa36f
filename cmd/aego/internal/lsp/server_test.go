package lsp

import (
	"encoding/json"
	"fmt"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/sourcegraph/jsonrpc2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/validate"
)

// A client talks to a server through pipes.
type client struct {
	t      testing.TB
	server *server
	in     io.Writer
	out    *stream
	clean  chan bool
	uri    string
}

type message struct {
	Result json.RawMessage
	Params publishParams
	Error  *jsonrpc2.Error
}

func connect(t testing.TB) *client {
	fromClient, in := io.Pipe()
	out, toClient := io.Pipe()
	c := &client{t, newServer(io.Discard, "test"), in, newStream(out, nil), make(chan bool, 1), "untitled:Odd%2aName"}
	c.server.methods["test/panic"] = func(json.RawMessage) (json.RawMessage, error) { panic("on purpose") }
	go func() { c.clean <- c.server.serve(fromClient, toClient) }()
	t.Cleanup(func() { require.NoError(t, in.Close()) })
	return c
}

func start(t testing.TB, capabilities string) *client {
	c := connect(t)
	require.Nil(t, c.call("initialize", `{"capabilities":{`+capabilities+`}}`).Error)
	return c
}

func (c *client) send(body string) {
	_, err := fmt.Fprintf(c.in, "Content-Length: %d\r\n\r\n%s", len(body), body)
	require.NoError(c.t, err)
}

func (c *client) receive() (m message) {
	require.NoError(c.t, c.out.ReadObject(&m))
	return m
}

func (c *client) call(method, params string) message {
	c.send(fmt.Sprintf(`{"jsonrpc":"2.0","id":1,"method":%q,"params":%s}`, method, params))
	return c.receive()
}

func asJSON[T any](v T) string {
	data, _ := json.Marshal(v) // plain data
	return string(data)
}

// sync sends a notification about the document, and returns the diagnostics that follow.
func (c *client) sync(method, inDocument, beside string) []diagnostic {
	c.send(fmt.Sprintf(`{"jsonrpc":"2.0","method":"textDocument/%s","params":{"textDocument":{"uri":%q%s}%s}}`, method, c.uri, inDocument, beside))
	m := c.receive()
	require.Equal(c.t, c.uri, m.Params.URI)
	return m.Params.Diagnostics
}

func (c *client) open(text string) []diagnostic {
	return c.sync("didOpen", `,"text":`+asJSON(text), "")
}

func (c *client) change(edits ...textEdit) []diagnostic {
	return c.sync("didChange", "", `,"contentChanges":`+strings.ReplaceAll(asJSON(edits), `"newText":`, `"text":`))
}

// ask opens a text whose | is the cursor, and makes a request there.
func ask[R any](c *client, method, marked string) (result R) {
	before, after, _ := strings.Cut(marked, "|")
	c.open(before + after)
	at := asJSON(newText([]byte(before), encodingUTF16).position(len(before)))
	m := c.call("textDocument/"+method, fmt.Sprintf(`{"textDocument":{"uri":%q},"position":%s,"range":{"end":%[2]s}}`, c.uri, at))
	require.Nil(c.t, m.Error)
	require.NoError(c.t, json.Unmarshal(m.Result, &result))
	return result
}

func apply(src string, edits []textEdit) string {
	t := newText([]byte(strings.Replace(src, "|", "", 1)), encodingUTF16)
	var list []aegofile.Edit
	for _, e := range edits {
		list = append(list, aegofile.Edit{Range: t.byteRange(e.Range), Text: e.NewText})
	}
	return string(aegofile.Apply(t.src, list...))
}

func TestLifecycle(t *testing.T) {
	c := connect(t)
	assert.EqualValues(t, codeNotInitialized, c.call("textDocument/hover", "{}").Error.Code)
	assert.Contains(t, string(c.call("initialize", "{}").Result), `"positionEncoding":"utf-16"`)
	for method, code := range map[string]int64{
		"initialize": jsonrpc2.CodeInvalidRequest, "no/such": jsonrpc2.CodeMethodNotFound, "test/panic": jsonrpc2.CodeInternalError, "textDocument/hover": jsonrpc2.CodeInvalidParams,
	} {
		assert.Equal(t, code, c.call(method, "[1]").Error.Code, method)
	}
	for body, code := range map[string]int64{"{oops": jsonrpc2.CodeParseError, "[]": jsonrpc2.CodeInvalidRequest, "{}": jsonrpc2.CodeInvalidRequest} {
		c.send(body)
		assert.Equal(t, code, c.receive().Error.Code, body)
	}
	c.send(`{"jsonrpc":"2.0","method":"$/unknown"}`)
	assert.Equal(t, "null", string(c.call("shutdown", "null").Result))
	assert.EqualValues(t, jsonrpc2.CodeInvalidRequest, c.call("textDocument/hover", "{}").Error.Code)
	c.send(`{"jsonrpc":"2.0","method":"exit"}`)
	assert.True(t, <-c.clean)

	c = start(t, "")
	c.send(`{"jsonrpc":"2.0","method":"exit"}`)
	assert.False(t, <-c.clean)
}

func TestDiagnosticsAreThoseOfCheck(t *testing.T) {
	c := start(t, "")
	for _, r := range validate.Rules() {
		f, err := aegofile.Parse([]byte(r.Wrong))
		require.NoError(t, err)
		want, got := validate.Check(f, validate.Options{}), c.open(r.Wrong)
		require.Len(t, got, len(want), r.Name)
		for i, d := range want {
			assert.Equal(t, []string{d.Rule, d.Message + "\nhelp: " + d.Help}, []string{got[i].Code, got[i].Message})
			assert.Len(t, got[i].Related, len(d.Related))
		}
	}
	assert.Contains(t, c.open(strings.Repeat("[", 100))[0].Message, "64 levels")
	assert.Empty(t, c.sync("didClose", "", ""))
}

func TestPositionsAndOrderOfEdits(t *testing.T) {
	for capabilities, column := range map[string]int{"": 20, `"general":{"positionEncodings":["utf-16","utf-8"]}`: 24} {
		c := start(t, capabilities)
		value := span{position{1, column}, position{1, column + 1}}
		assert.Equal(t, value, c.open("project { module=\"a\"\r\n name=\"Да😀\" native=1\r\n}\r\n")[0].Range)
		assert.Empty(t, c.change(textEdit{value, "te"}, textEdit{span{value.End, value.End}, "ru"}))
	}
}

func TestCodeActionsAndFormatting(t *testing.T) {
	c := start(t, "")
	const src = "project {\r\n  module='😀' engine { maxSteps=8; }|\r\n}\r\n"
	got := map[string]string{}
	for _, a := range ask[[]codeAction](c, "codeAction", src) {
		got[a.Title] = strings.Split(apply(src, a.Edit.Changes[c.uri]), "\r\n")[1]
	}
	assert.Equal(t, map[string]string{
		"Use straight double quotes": `  module="😀" engine { maxSteps=8; }`, "Change to `maxFixedSteps` (unsafe)": `  module='😀' engine { maxFixedSteps=8; }`,
		"Remove the `;`": `  module='😀' engine { maxSteps=8 }`, "Apply all safe fixes": `  module="😀" engine { maxSteps=8 }`,
	}, got)
	assert.Empty(t, ask[[]textEdit](c, "formatting", src))
	assert.Empty(t, ask[[]textEdit](c, "formatting", "a {}\n"))
	assert.Equal(t, "a {\r\n  x=1\r\n}\r\n", apply("a {\r\nx = 1\r\n\r\n}", ask[[]textEdit](c, "formatting", "a {\r\nx = 1\r\n\r\n}")))
}

func TestCompletion(t *testing.T) {
	c := start(t, "")
	const input = "project {\n  input version=2 {\n    action { name=Jump }\n    context { name=Menu }\n    "
	for marked, want := range map[string]string{ // +offered text, -withheld label
		"pro|":                        "+project version=1 {}",
		"project {\n  engine {}\n  |": "+physics {};+input version=2 {};+native=false;-engine",
		"project {\n  engine {\n    fixedHz=\n    max|\n  }\n}":     "+maxFixedSteps=4;-fixedHz;-name",
		"engine { spikeMs=1 fi|xedHz=3 }":                           "+fixedHz;-spikeMs",
		"engine { crashScene=|":                                     "+true;-fixedHz",
		"engine {\n  fixedHz=|\n  spikeMs=1\n}":                     "+60;-spikeMs",
		"project { defaultSpace=| }":                                `+"3d"`,
		"project { defaultSpace=\"|\" }":                            "+3d",
		"project { input { | } }":                                   "+axes {};-action",
		input + "action { type=ax| }\n  }\n}":                       "+axis2;-name",
		input + "action {\n      bind=[\"Key.A/Key.|":               "+Key.D;+Pad.LT;-invert",
		input + "action { bind=[\"Key.A\", |] }":                    `+"Mouse.Left"`,
		input + "action { bind=[\"Pad.LT |\"] }":                    "+invert;-Key.A",
		input + "action { bind=[\"Key.A\"] | }":                     "+buffer=0;-Key.A",
		input + "context {\n      actions=[\n|\n":                   "+Jump;-Menu",
		input + "stack=|\n  }\n}":                                   "+[Menu]",
		"project { physics { layers=[A, B] collide { A=[] | } } }":  "+B=[];-A",
		"project { physics { layers=[A, B] collide { A=[A, | } } }": "+B",
		"project { animation { event \"E\" payload=| {} } }":        "+float",
		"project { defaults { audio { bus.m| } } }":                 "+bus.music.volume=1",
		"project { lint { ignore=[\"slow-|\"] } }":                  "+slow-simulation",
		"scenario { events=[\"3:|\"] machine \"m\" {} }":            "+m.timer-start;-step-frame",
		"project { module=\"g\"| }":                                 "-name",
		"project version=|":                                         "-project",
		"engine {\n  fixedHz:|\n}":                                  "-spikeMs",
		"engine { // a |\n}":                                        "-spikeMs",
		"project { | }":                                             `+name=""`,
		"project { eng| { fixedHz=60 } }":                           "+engine",
		"project {\n  input ver|\n}":                                "+version=2;-name",
		"project { input version=| {} }":                            "+2",
		input + "action { bind=[\"Key.A\"|] }":                      "-Key.A",
		input + "action { bind=[\"Pad.LT scale=|\"] }":              "-invert",
		input + "action { bind=[\"|\"] }":                           "+Pad.A;-Pad.LeftStick",
		input + "action { type=axis2 bind=[\"|\"] }":                "+Pad.LeftStick",
		"project { weather { | } }":                                 "-name",
	} {
		items := ask[[]completionItem](c, "completion", marked)
		for w := range strings.SplitSeq(want, ";") {
			assert.Equal(t, w[0] == '+', slices.ContainsFunc(items, func(item completionItem) bool {
				return w[0] == '+' && item.TextEdit.NewText == w[1:] || w[0] == '-' && item.Label == w[1:]
			}), "%s in %s", w, marked)
		}
	}
	const src = input + `action { bind=["Key.A/Key.Sp|a"] } } }`
	assert.Contains(t, apply(src, []textEdit{ask[[]completionItem](c, "completion", src)[1].TextEdit}), `"Key.A/Key.B"`)
}

func TestHoverAndHints(t *testing.T) {
	c := start(t, "")
	assert.Contains(t, ask[hoverResult](c, "hover", "engine { fixed|Hz=120 }").Contents.Value, "- Type: a number, in Hz\n- Default: 60\n- Limits: from 0 to 1000")
	assert.Contains(t, ask[hoverResult](c, "hover", "project { eng|ine { fixedHz=120 } }").Contents.Value,
		"- A step is **8.33 ms**.\n- Ticks drop from 33.3 ms.\n- Full speed down to 30 fps.")
	assert.Nil(t, ask[*hoverResult](c, "hover", "engine { fixedHz=120  |  }"))
	assert.Equal(t, []inlayHint{
		{position{0, 8}, "full speed down to 15 fps", true}, {position{0, 20}, "8.33 ms", true}, {position{0, 36}, "ticks drop from 66.7 ms", true},
	}, ask[[]inlayHint](c, "inlayHint", "engine { fixedHz=120 maxFixedSteps=8 }|"))
	assert.Empty(t, ask[[]inlayHint](c, "inlayHint", "engine { fixedHz=5000 }|"))
}

func TestSymbolsAndDefinitions(t *testing.T) {
	c := start(t, "")
	const head = "project {\ninput version=2 { action { name=Jump } context { name=Menu "
	assert.Equal(t, "Jump", ask[[]symbol](c, "documentSymbol", head)[0].Children[0].Children[0].Detail)
	for marked, column := range map[string]int{
		head + "actions=[J|ump] } } }": 32, head + "} stack=[|Menu] } }": 54,
		"project {\nphysics { layers=[A, B] collide { B|=[A] } } }": 21, "project {\nphysics { layers=[A, B] collide { B=[A|] } } }": 18,
	} {
		assert.Equal(t, position{1, column}, ask[[]location](c, "definition", marked)[0].Range.Start, marked)
	}
}

func TestFilesBesideTheProject(t *testing.T) {
	dir, id := filepath.Join(t.TempDir(), "my game"), strings.Repeat("7", 32)
	require.NoError(t, os.MkdirAll(filepath.Join(dir, "scenes"), 0o700))
	save := func(name, content string) {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600))
	}
	c := start(t, "")
	base := (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(dir), "/")}).String()
	c.uri = base + "/project.aego"
	src := "project { module=\"a\" mainScene=asset(\"" + id + "\") }\n"
	assert.Equal(t, "missing-scene", c.open(src)[0].Code)
	save("scenes/a b.aescene", "")
	save("scenes/a b.aescene.meta", `meta { id="`+id+`" }`)
	save("project.aego", "\uFEFF"+src)
	if got := c.sync("didSave", "", ""); assert.Len(t, got, 1) {
		assert.Equal(t, "encoding", got[0].Code, "the editor hides the mark")
	}
	assert.Equal(t, base+"/scenes/a%20b.aescene", ask[[]location](c, "definition", strings.Replace(src, "asset", "as|set", 1))[0].URI)
	assert.Equal(t, "scenes/a b.aescene", ask[[]completionItem](c, "completion", "project { mainScene=| }")[0].Label)
	for _, marked := range []string{`project { mainScene=| }`, `project { mainScene=asset(|) }`, `project { mainScene=asset("a b|") }`} {
		assert.Equal(t, `project { mainScene=asset("`+id+`") }`, apply(marked, []textEdit{ask[[]completionItem](c, "completion", marked)[0].TextEdit}))
	}
}

func TestPathOf(t *testing.T) {
	for uri, want := range map[string]string{
		"file:///c%3A/My%20Game/p.aego": `c:\My Game\p.aego`, "file:///C:/p.aego": `C:\p.aego`, "file://C:/p.aego": `C:\p.aego`,
		"file://host/share/p.aego": `\\host\share\p.aego`, "untitled:1": "",
	} {
		assert.Equal(t, want, pathOf(uri, "windows"))
	}
	assert.Equal(t, "/a b/é#.aego", pathOf("file:///a%20b/%C3%A9%23.aego", "linux"))
}

// longProject has 200 lines.
func longProject() string {
	src := "project version=1 {\n  module=\"game\"\n  engine { fixedHz=60 }\n  input version=2 {\n"
	for i := range 39 {
		src += fmt.Sprintf("    action {\n      name=Act%d\n      type=axis1\n      bind=[\"Key.A/Key.D\", \"Pad.LeftX\"]\n    }\n", i)
	}
	return src + "} }\n"
}

// keystroke alternately breaks and mends the value of fixedHz.
func keystroke(i int) textEdit {
	return textEdit{span{position{2, 20}, position{2, 21}}, []string{"0", ";"}[i%2]}
}

func TestMemoryIsFlatOverManyEdits(t *testing.T) {
	c := start(t, "")
	c.open("project version=1 {\n  module=\"game\"\n  engine { fixedHz=60 }\n}\n")
	heapAfter := func(edits int) int64 {
		for i := range edits {
			c.change(keystroke(i))
		}
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	before := heapAfter(100)
	assert.Less(t, heapAfter(10_000)-before, int64(160_000), "under 16 bytes an edit")
}

// BenchmarkChange runs from a change to its diagnostics. Its peer is the check alone.
func BenchmarkChange(b *testing.B) {
	b.Run("server", func(b *testing.B) {
		c := start(b, "")
		c.open(longProject())
		for i := 0; b.Loop(); i++ {
			c.change(keystroke(i))
		}
	})
	b.Run("check", func(b *testing.B) {
		for src := []byte(longProject()); b.Loop(); {
			f, err := aegofile.Parse(src)
			require.NoError(b, err)
			validate.Check(f, validate.Options{})
		}
	})
}

// FuzzEdit holds an edit against the same one on UTF-16 units, as a client makes
// it, and then asks every question at its end.
func FuzzEdit(f *testing.F) {
	f.Add("project {\r\n name=\"😀я\" input version=2 { action { bind=[\"Key.A\"] } }\n}", uint16(20), uint16(3), "\n physics { collide { A=[")
	f.Add("scenario { events=[\"1:pause\"] machine \"m\" {} }", uint16(9), uint16(0), "engine < fixedHz=1e-9 >;")
	f.Fuzz(func(t *testing.T, src string, start, length uint16, insert string) {
		units := utf16.Encode([]rune(src))
		from := min(int(start), len(units))
		to := min(from+int(length), len(units))
		locate := func(at int) (p position, ok bool) {
			before := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(utf16.Decode(units[:at])))
			splits := at > 0 && at < len(units) && (units[at]&0xFC00 == 0xDC00 || units[at-1] == '\r' && units[at] == '\n')
			return position{strings.Count(before, "\n"), len(utf16.Encode([]rune(before[strings.LastIndex(before, "\n")+1:])))}, !splits
		}
		a, okA := locate(from)
		b, okB := locate(to)
		if !okA || !okB || !utf8.ValidString(src+"|"+insert) {
			return
		}
		s := newServer(io.Discard, "")
		s.publish = func(publishParams) error { return nil }
		var p syncParams
		require.NoError(t, json.Unmarshal(fmt.Appendf(nil, `{"textDocument":{"text":%s},"contentChanges":[{"range":%s,"text":%s}]}`, asJSON(src), asJSON(span{a, b}), asJSON(insert)), &p))
		require.NoError(t, s.didOpen(p))
		require.NoError(t, s.didChange(p))
		d := s.documents[""]
		require.Equal(t, string(utf16.Decode(units[:from]))+insert+string(utf16.Decode(units[to:])), string(d.src))
		for name, method := range s.methods {
			if strings.HasPrefix(name, "textDocument/") && !strings.Contains(name, "/did") {
				_, err := method(fmt.Appendf(nil, `{"position":%s,"range":{"end":%[1]s}}`, asJSON(b)))
				require.NoError(t, err)
			}
		}
		if d.file != nil && !d.file.HasErrors() && !strings.Contains(string(d.src), "|") {
			want, err := aegofile.Format(d.file)
			require.NoError(t, err)
			require.Equal(t, string(want), apply(string(d.src), d.formatting(queryParams{})))
		}
	})
}
