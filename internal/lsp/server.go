// Package lsp is the language server. It holds no rule of its own: what it shows
// comes from the validate and schema packages, as for the command line.
package lsp

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log"
	"os"
	"runtime/debug"
	"sync"

	"github.com/sourcegraph/jsonrpc2"
)

// A phase is where the session stands: before `initialize`, after it, or after `shutdown`.
type phase int

const (
	starting phase = iota
	running
	shutDown
)

// The protocol's own additions to the codes of JSON-RPC.
const (
	codeNotInitialized  = -32002
	codeContentModified = -32801
	codeRequestFailed   = -32803
)

// A server handles one message at a time, in order. Whatever reads the disk runs
// beside that, and takes the lock only to hand in its result.
type server struct {
	version    string
	log        *log.Logger
	methods    map[string]method
	openFolder func(path string) fs.FS
	stream     *stream
	unanswered sync.WaitGroup // the requests whose reply is for later

	lock      sync.Mutex
	conn      *jsonrpc2.Conn
	phase     phase
	client    abilities
	isWatched bool // the client has agreed to report changed files
	documents map[string]*document
	scripts   map[string]*buffer // by URI, as the documents are
	changes   int                // how often the client has changed any of those
}

// A method takes a message's parameters and gives its reply.
type method func(json.RawMessage) (reply, error)

// A reply is a result in JSON or else, if that needs the disk, the work that gives it without the lock.
// The zero value is null.
type reply struct {
	result json.RawMessage
	later  func() (reply, error)
}

func replyWith[R any](result R) (reply, error) {
	encoded, err := json.Marshal(result)
	return reply{result: encoded}, err
}

// Serve speaks the protocol until the client sends `exit` or closes in. It
// reports whether `shutdown` came first. Nothing but protocol goes to out.
func Serve(in io.Reader, out, errs io.Writer, version string) bool {
	return newServer(errs, version).serve(in, out)
}

func newServer(errs io.Writer, version string) *server {
	s := &server{
		version:    version,
		log:        log.New(errs, "aego lsp: ", 0),
		openFolder: os.DirFS,
		documents:  map[string]*document{},
		scripts:    map[string]*buffer{},
	}
	s.methods = map[string]method{
		"initialize":                      request(s.initialize),
		"initialized":                     notification(s.registerWatchers),
		"shutdown":                        s.shutdown,
		"textDocument/didOpen":            notification(s.didOpen),
		"textDocument/didChange":          notification(s.didChange),
		"textDocument/didSave":            notification(s.didChangeFiles),
		"textDocument/didClose":           notification(s.didClose),
		"workspace/didChangeWatchedFiles": notification(s.didChangeFiles),
		"textDocument/codeAction":         query(s, (*document).codeActions),
		"textDocument/completion":         query(s, (*document).completion),
		"textDocument/hover":              query(s, (*document).hover),
		"textDocument/inlayHint":          query(s, (*document).inlayHints),
		"textDocument/formatting":         query(s, (*document).formatting),
		"textDocument/documentSymbol":     fallibleQuery(s, (*document).symbols),
		"textDocument/definition":         query(s, (*document).definition),
		"textDocument/references":         s.nameQuery(search.references),
		"textDocument/prepareRename":      s.nameQuery(search.prepareRename),
		"textDocument/rename":             s.nameQuery(search.rename),
	}
	return s
}

func (s *server) serve(in io.Reader, out io.Writer) bool {
	s.stream = newStream(in, out)
	s.lock.Lock() // the first message may come before conn is set
	s.conn = jsonrpc2.NewConn(context.Background(), s.stream, s, jsonrpc2.SetLogger(s.log))
	s.lock.Unlock()
	<-s.conn.DisconnectNotify()

	s.lock.Lock()
	defer s.lock.Unlock()
	s.closeAll()
	return s.phase == shutDown
}

// Handle implements [jsonrpc2.Handler]. It never waits on the client, which would deadlock.
func (s *server) Handle(_ context.Context, conn *jsonrpc2.Conn, req *jsonrpc2.Request) {
	switch req.Method {
	case "exit":
		_ = conn.Close() // closed already, if it fails
		return
	case "shutdown":
		s.unanswered.Wait()
	}
	s.lock.Lock()
	defer s.lock.Unlock()
	given, err := s.guard(req.Method, func() (reply, error) { return s.dispatch(req) })
	if given.later != nil {
		s.answerLater(req, given.later)
	} else {
		s.answer(req, given, err)
	}
}

func (s *server) dispatch(req *jsonrpc2.Request) (reply, error) {
	if refusal := s.refuse(req.Method); refusal != nil {
		return reply{}, refusal
	}
	params := json.RawMessage("null")
	if req.Params != nil {
		params = *req.Params
	}
	return s.methods[req.Method](params)
}

// guard turns a panic into an error, so that it fails one piece of work and not the session.
func (s *server) guard(name string, work func() (reply, error)) (given reply, err error) {
	defer func() {
		if r := recover(); r != nil {
			s.log.Printf("panic: %v\n%s", r, debug.Stack())
			message := fmt.Sprintf("%s failed: %v; please report this", name, r)
			err = &jsonrpc2.Error{Code: jsonrpc2.CodeInternalError, Message: message}
		}
	}()
	return work()
}

// answerLater withholds a result whose ranges the client's edits have outdated.
func (s *server) answerLater(req *jsonrpc2.Request, work func() (reply, error)) {
	changes := s.changes
	s.unanswered.Go(func() {
		given, err := s.guard(req.Method, work)
		s.lock.Lock()
		defer s.lock.Unlock()
		if s.changes != changes {
			err = &jsonrpc2.Error{Code: codeContentModified, Message: "a file was edited while the scripts were read; try again"}
		}
		s.answer(req, given, err)
	})
}

func (s *server) answer(req *jsonrpc2.Request, given reply, err error) {
	failure, hasCode := errors.AsType[*jsonrpc2.Error](err)
	if err != nil && !hasCode {
		failure = &jsonrpc2.Error{Code: codeRequestFailed, Message: err.Error()}
	}
	switch {
	case !req.Notif:
		s.logFailure(req.Method, s.stream.reply(req.ID, given.result, failure))
	case failure != nil && failure.Code != jsonrpc2.CodeMethodNotFound:
		s.logFailure(req.Method, err) // a notification has no reply, and an unknown one may be ignored
	}
}

func (s *server) logFailure(name string, err error) {
	if err != nil {
		s.log.Printf("%q: %v", name, err)
	}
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
func request[P any](handle func(P) (reply, error)) method {
	return func(raw json.RawMessage) (reply, error) {
		var params P
		if err := json.Unmarshal(raw, &params); err != nil {
			return reply{}, &jsonrpc2.Error{Code: jsonrpc2.CodeInvalidParams, Message: err.Error()}
		}
		return handle(params)
	}
}

// notification makes a method of a handler that has no result.
func notification[P any](handle func(P) error) method {
	return request(func(p P) (reply, error) { return reply{}, handle(p) })
}

// fallibleQuery is a request about a document. One that is not open, or is past the limits, has no answer.
func fallibleQuery(s *server, handle func(*document, queryParams) (reply, error)) method {
	return request(func(p queryParams) (reply, error) {
		if d := s.documents[p.TextDocument.URI]; d != nil && d.file != nil {
			return handle(d, p)
		}
		return reply{}, nil
	})
}

// query is a fallibleQuery that cannot fail.
func query[R any](s *server, handle func(*document, queryParams) R) method {
	return fallibleQuery(s, func(d *document, p queryParams) (reply, error) { return replyWith(handle(d, p)) })
}

func (s *server) initialize(p initializeParams) (reply, error) {
	s.phase = running
	s.client = abilitiesOf(p)

	var r initializeResult
	r.ServerInfo.Name = "aego-tools"
	r.ServerInfo.Version = s.version
	c := &r.Capabilities
	c.PositionEncoding = s.client.encoding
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
	c.References = true
	c.Rename = json.RawMessage("true")
	if s.client.preparesRename { // options may go only to such a client
		c.Rename = json.RawMessage(`{"prepareProvider":true}`)
	}
	return replyWith(r)
}

func (s *server) shutdown(json.RawMessage) (reply, error) {
	s.phase = shutDown
	s.closeAll()
	return reply{}, nil
}
