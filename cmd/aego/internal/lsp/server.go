// Package lsp is the language server. It holds no rule of its own: what it shows
// comes from the validate and schema packages, as for the command line.
package lsp

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"runtime/debug"
	"slices"

	"github.com/sourcegraph/jsonrpc2"
)

type phase int

const (
	starting phase = iota
	running
	shutDown
)

const codeNotInitialized = -32002

// A server handles one message at a time, in order, so it needs no lock.
type server struct {
	version   string
	log       *log.Logger
	methods   map[string]method
	notify    func(method string, params publishParams) error
	phase     phase
	utf8      bool // positions count bytes, not UTF-16 units
	snippets  bool
	documents map[string]*document
}

// A method takes a message's parameters and gives its result, both as JSON.
type method func(json.RawMessage) (json.RawMessage, error)

// Serve speaks the protocol until the client sends `exit` or closes in. It
// reports whether `shutdown` came first. Nothing but protocol goes to out.
func Serve(in io.Reader, out, errs io.Writer, version string) bool {
	return newServer(errs, version).serve(in, out)
}

func newServer(errs io.Writer, version string) *server {
	s := &server{version: version, log: log.New(errs, "aego lsp: ", 0), documents: map[string]*document{}}
	s.methods = map[string]method{
		"initialize":                      request(s.initialize),
		"shutdown":                        s.shutdown,
		"textDocument/didOpen":            notification(s.didOpen),
		"textDocument/didChange":          notification(s.didChange),
		"textDocument/didSave":            notification(s.didSave),
		"textDocument/didClose":           notification(s.didClose),
		"workspace/didChangeWatchedFiles": notification(s.didChangeFiles),
		"textDocument/codeAction":         query(s, (*document).codeActions),
		"textDocument/completion":         query(s, (*document).completion),
		"textDocument/hover":              query(s, (*document).hover),
		"textDocument/inlayHint":          query(s, (*document).inlayHints),
		"textDocument/formatting":         query(s, (*document).formatting),
		"textDocument/documentSymbol":     query(s, (*document).symbols),
		"textDocument/definition":         query(s, (*document).definition),
	}
	return s
}

func (s *server) serve(in io.Reader, out io.Writer) bool {
	stream := newStream(in, out)
	conn := jsonrpc2.NewConn(context.Background(), stream, s, jsonrpc2.SetLogger(s.log))
	<-conn.DisconnectNotify()
	return s.phase == shutDown
}

// Handle implements [jsonrpc2.Handler]. It never waits on the client, which would deadlock.
func (s *server) Handle(ctx context.Context, conn *jsonrpc2.Conn, req *jsonrpc2.Request) {
	if req.Method == "exit" {
		_ = conn.Close() // closed already, if it fails
		return
	}
	s.notify = func(method string, params publishParams) error { return conn.Notify(ctx, method, params) }
	result, failure := s.dispatch(req)
	var err error
	switch {
	case !req.Notif && failure != nil:
		err = conn.ReplyWithError(ctx, req.ID, failure)
	case !req.Notif:
		err = conn.Reply(ctx, req.ID, result)
	case failure != nil && failure.Code != jsonrpc2.CodeMethodNotFound:
		err = failure
	}
	if err != nil {
		s.log.Printf("%q: %v", req.Method, err)
	}
}

func (s *server) dispatch(req *jsonrpc2.Request) (result json.RawMessage, failure *jsonrpc2.Error) {
	defer func() {
		if r := recover(); r != nil {
			s.log.Printf("panic: %v\n%s", r, debug.Stack())
			failure = &jsonrpc2.Error{Code: jsonrpc2.CodeInternalError, Message: fmt.Sprintf("%s failed: %v; please report this", req.Method, r)}
		}
	}()
	handle := s.methods[req.Method]
	switch initializes := req.Method == "initialize"; {
	case s.phase == starting && !initializes:
		return nil, &jsonrpc2.Error{Code: codeNotInitialized, Message: "send initialize first"}
	case s.phase == shutDown:
		return nil, &jsonrpc2.Error{Code: jsonrpc2.CodeInvalidRequest, Message: "the server has shut down; send exit"}
	case s.phase == running && initializes:
		return nil, &jsonrpc2.Error{Code: jsonrpc2.CodeInvalidRequest, Message: "the server is initialized already"}
	case handle == nil:
		return nil, &jsonrpc2.Error{Code: jsonrpc2.CodeMethodNotFound, Message: "unknown method " + req.Method}
	}
	params := json.RawMessage("null")
	if req.Params != nil {
		params = *req.Params
	}
	result, err := handle(params)
	if err != nil {
		return nil, &jsonrpc2.Error{Code: jsonrpc2.CodeInvalidParams, Message: err.Error()}
	}
	return result, nil
}

func request[P, R any](handle func(P) R) method {
	return func(raw json.RawMessage) (json.RawMessage, error) {
		var params P
		if err := json.Unmarshal(raw, &params); err != nil {
			return nil, err
		}
		return json.Marshal(handle(params))
	}
}

func notification[P any](handle func(P) error) method {
	return func(raw json.RawMessage) (json.RawMessage, error) {
		var params P
		if err := json.Unmarshal(raw, &params); err != nil {
			return nil, err
		}
		return nil, handle(params)
	}
}

// query is a request about a document. One that is not open, or is past the limits, has no answer.
func query[R any](s *server, handle func(*document, queryParams) R) method {
	return request(func(p queryParams) (none R) {
		if d := s.documents[p.TextDocument.URI]; d != nil && d.file != nil {
			return handle(d, p)
		}
		return none
	})
}

func (s *server) initialize(p initializeParams) initializeResult {
	s.phase = running
	s.utf8 = slices.Contains(p.Capabilities.General.PositionEncodings, "utf-8")
	s.snippets = p.Capabilities.TextDocument.Completion.CompletionItem.SnippetSupport
	var r initializeResult
	r.ServerInfo.Name, r.ServerInfo.Version = "aego-tools", s.version
	c := &r.Capabilities
	if c.PositionEncoding = "utf-16"; s.utf8 {
		c.PositionEncoding = "utf-8"
	}
	c.Sync.OpenClose, c.Sync.Save, c.Sync.Change = true, true, syncIncremental
	c.CodeAction.Kinds = []string{kindQuickFix, kindFixAll}
	c.Completion.Triggers = []string{"=", ".", "\"", "[", "/", "+", ":"}
	c.Hover, c.InlayHint, c.Formatting, c.Symbol, c.Definition = true, true, true, true, true
	return r
}

func (s *server) shutdown(json.RawMessage) (json.RawMessage, error) {
	s.phase = shutDown
	return nil, nil
}
