package lsp

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/sourcegraph/jsonrpc2"
	"github.com/stretchr/testify/require"

	"github.com/aego-tools/aego/aegofile"
)

// A client talks to a server through pipes.
type client struct {
	t      testing.TB
	server *server
	in     io.Writer
	out    *stream
	clean  chan bool // what serve returned
	uri    string
}

type message struct {
	ID     json.RawMessage
	Method string
	Result json.RawMessage
	Params publishParams
	Error  *jsonrpc2.Error
}

func connect(t testing.TB) *client {
	fromClient, in, err := os.Pipe() // unlike io.Pipe it has a buffer, so both sides may write at once
	require.NoError(t, err)
	out, toClient, err := os.Pipe()
	require.NoError(t, err)
	c := &client{
		t:      t,
		server: newServer(io.Discard, "test"),
		in:     in,
		out:    newStream(out, nil),
		clean:  make(chan bool, 1),
		uri:    "untitled:Odd%2aName",
	}
	c.server.methods["test/panic"] = func(json.RawMessage) (reply, error) { panic("on purpose") }
	go func() {
		defer fromClient.Close()
		defer toClient.Close()
		c.clean <- c.server.serve(fromClient, toClient)
	}()
	t.Cleanup(func() {
		require.NoError(t, in.Close())
		require.NoError(t, out.Close()) // frees a server that is still publishing
	})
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

func (c *client) receive() message {
	var m message
	require.NoError(c.t, c.out.ReadObject(&m))
	return m
}

// call returns the answer to a request.
func (c *client) call(method, params string) message {
	c.send(fmt.Sprintf(`{"jsonrpc":"2.0","id":1,"method":%q,"params":%s}`, method, params))
	return c.answer()
}

// answer waits for the next answer. It skips notifications from the server,
// since a read of the disk may end, and publish diagnostics, at any time.
func (c *client) answer() message {
	for {
		m := c.receive()
		if m.Method == "" {
			return m
		}
	}
}

func asJSON[T any](v T) string {
	data, _ := json.Marshal(v) // plain data
	return string(data)
}

// sync sends a notification about the document, and returns the diagnostics that follow.
// inDocument and beside are more JSON members, of textDocument and of the parameters.
func (c *client) sync(method, inDocument, beside string) []diagnostic {
	params := fmt.Sprintf(`{"textDocument":{"uri":%q%s}%s}`, c.uri, inDocument, beside)
	c.send(fmt.Sprintf(`{"jsonrpc":"2.0","method":"textDocument/%s","params":%s}`, method, params))
	m := c.receive()
	require.Equal(c.t, c.uri, m.Params.URI)
	return m.Params.Diagnostics
}

func (c *client) open(text string) []diagnostic {
	return c.sync("didOpen", `,"text":`+asJSON(text), "")
}

// openOther opens a file at version 1, and waits for nothing.
func (c *client) openOther(uri, text string) {
	c.notify("textDocument/didOpen", fmt.Sprintf(`{"textDocument":{"uri":%q,"version":1,"text":%s}}`, uri, asJSON(text)))
}

// replace changes the whole text of a file, and waits for nothing.
func (c *client) replace(uri string, version int, text string) {
	const params = `{"textDocument":{"uri":%q,"version":%d},"contentChanges":[{"text":%s}]}`
	c.notify("textDocument/didChange", fmt.Sprintf(params, uri, version, asJSON(text)))
}

// nextIn waits for the next diagnostics of a file.
func (c *client) nextIn(uri string) publishParams {
	for {
		if m := c.receive(); m.Params.URI == uri {
			return m.Params
		}
	}
}

func (c *client) change(edits ...textEdit) []diagnostic {
	return c.sync("didChange", "", `,"contentChanges":`+strings.ReplaceAll(asJSON(edits), `"newText":`, `"text":`))
}

// ask opens a text whose | is the cursor, and makes a request there.
// The range asked about runs from the start of the text to the cursor.
func ask[R any](c *client, method, marked string) (result R) {
	before, after, _ := strings.Cut(marked, "|")
	c.open(before + after)
	at := asJSON(newText([]byte(before), encodingUTF16).position(len(before)))
	params := fmt.Sprintf(`{"textDocument":{"uri":%q},"position":%s,"range":{"end":%[2]s}}`, c.uri, at)
	m := c.call("textDocument/"+method, params)
	require.Nil(c.t, m.Error)
	require.NoError(c.t, json.Unmarshal(m.Result, &result))
	return result
}

// apply makes the edits in src, without its | if it has one.
func apply(src string, edits []textEdit) string {
	t := newText([]byte(strings.Replace(src, "|", "", 1)), encodingUTF16)
	var list []aegofile.Edit
	for _, e := range edits {
		list = append(list, aegofile.Edit{Range: t.byteRange(e.Range), Text: e.NewText})
	}
	return string(aegofile.Apply(t.src, list...))
}
