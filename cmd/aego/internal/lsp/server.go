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

// A phase is where the session stands: before `initialize`, after it, or after `shutdown`.
type phase int

const (
	starting phase = iota
	running
	shutDown
)

// codeNotInitialized is the protocol's own addition to the codes of JSON-RPC.
const codeNotInitialized = -32002

// A server handles one message at a time, in order, so it needs no lock.
type server struct {
	version   string
	log       *log.Logger
	methods   map[string]method
	publish   func(publishParams) error // sends diagnostics to the client
	phase     phase
	encoding  encoding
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
	s := &server{
		version:   version,
		log:       log.New(errs, "aego lsp: ", 0),
		encoding:  encodingUTF16,
		documents: map[string]*document{},
	}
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
	s.publish = func(p publishParams) error { return conn.Notify(ctx, "textDocument/publishDiagnostics", p) }
	result, failure := s.dispatch(req)
	var err error
	switch {
	case !req.Notif && failure != nil:
		err = conn.ReplyWithError(ctx, req.ID, failure)
	case !req.Notif:
		err = conn.Reply(ctx, req.ID, result)
	case failure != nil && failure.Code != jsonrpc2.CodeMethodNotFound:
		err = failure // a notification has no reply, and an unknown one may be ignored
	}
	if err != nil {
		s.log.Printf("%q: %v", req.Method, err)
	}
}

// dispatch runs the message's method. A panic fails that message and not the session.
func (s *server) dispatch(req *jsonrpc2.Request) (result json.RawMessage, failure *jsonrpc2.Error) {
	defer func() {
		if r := recover(); r != nil {
			s.log.Printf("panic: %v\n%s", r, debug.Stack())
			message := fmt.Sprintf("%s failed: %v; please report this", req.Method, r)
			failure = &jsonrpc2.Error{Code: jsonrpc2.CodeInternalError, Message: message}
		}
	}()
	if refusal := s.refuse(req.Method); refusal != nil {
		return nil, refusal
	}
	handle := s.methods[req.Method]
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

// refuse returns why the method cannot be called now, or nil if it can.
func (s *server) refuse(method string) *jsonrpc2.Error {
	initializes := method == "initialize"
	switch {
	case s.phase == starting && !initializes:
		return &jsonrpc2.Error{Code: codeNotInitialized, Message: "send initialize first"}
	case s.phase == shutDown:
		return &jsonrpc2.Error{Code: jsonrpc2.CodeInvalidRequest, Message: "the server has shut down; send exit"}
	case s.phase == running && initializes:
		return &jsonrpc2.Error{Code: jsonrpc2.CodeInvalidRequest, Message: "the server is initialized already"}
	case s.methods[method] == nil:
		return &jsonrpc2.Error{Code: jsonrpc2.CodeMethodNotFound, Message: "unknown method " + method}
	}
	return nil
}

// request makes a method of a handler that has a result.
func request[P, R any](handle func(P) R) method {
	return func(raw json.RawMessage) (json.RawMessage, error) {
		var params P
		if err := json.Unmarshal(raw, &params); err != nil {
			return nil, err
		}
		return json.Marshal(handle(params))
	}
}

// notification makes a method of a handler that has no result.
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
	if slices.Contains(p.Capabilities.General.PositionEncodings, encodingUTF8) {
		s.encoding = encodingUTF8
	}
	s.snippets = p.Capabilities.TextDocument.Completion.CompletionItem.SnippetSupport

	var r initializeResult
	r.ServerInfo.Name = "aego-tools"
	r.ServerInfo.Version = s.version
	c := &r.Capabilities
	c.PositionEncoding = s.encoding
	c.Sync.OpenClose = true
	c.Sync.Save = true
	c.Sync.Change = syncIncremental
	c.CodeAction.Kinds = []string{kindQuickFix, kindFixAll}
	c.Completion.Triggers = []string{"=", ".", "\"", "[", "/", "+", ":"}
	c.Hover = true
	c.InlayHint = true
	c.Formatting = true
	c.Symbol = true
	c.Definition = true
	return r
}

func (s *server) shutdown(json.RawMessage) (json.RawMessage, error) {
	s.phase = shutDown
	return nil, nil
}
