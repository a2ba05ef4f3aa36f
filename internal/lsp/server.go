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

// A server handles one message at a time, in order. Work that reads the disk runs
// in the background, and takes the lock only to store or send its result.
type server struct {
	version    string
	log        *log.Logger
	methods    map[string]method
	openFolder func(path string) fs.FS
	stream     *stream
	pending    sync.WaitGroup // the requests that are being answered in the background

	lock      sync.Mutex
	conn      *jsonrpc2.Conn
	phase     phase
	client    capabilities
	isWatched bool                 // the client has agreed to report changed files
	documents map[string]*document // by URI
	gameFiles map[string]*gameFile // by URI
	projects  map[string]*project  // by the path of the folder
	locating  job
	changes   int // counts the client's edits, and the files that it opens and closes
}

// A method takes a message's parameters and gives its reply.
type method func(json.RawMessage) (reply, error)

// A reply holds a result as JSON. If the result needs the disk, it holds instead a
// function that works it out later, without the lock. The zero value is a null result.
type reply struct {
	encoded json.RawMessage
	later   func() (reply, error)
}

func replyWith[R any](result R) (reply, error) {
	encoded, err := json.Marshal(result)
	return reply{encoded: encoded}, err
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
		gameFiles:  map[string]*gameFile{},
		projects:   map[string]*project{},
	}
	s.locating.prepare = s.prepareLocating
	s.methods = map[string]method{
		"initialize":                      request(s.initialize),
		"initialized":                     notification(s.registerWatchers),
		"shutdown":                        s.shutdown,
		"textDocument/didOpen":            notification(s.didOpen),
		"textDocument/didChange":          notification(s.didChange),
		"textDocument/didSave":            notification(s.didChangeFiles),
		"textDocument/didClose":           notification(s.didClose),
		"workspace/didChangeWatchedFiles": notification(s.didChangeFiles),
		"textDocument/codeAction":         request(s.codeActions),
		"textDocument/completion":         documentQuery(s, (*document).completion),
		"textDocument/hover":              documentQuery(s, (*document).hover),
		"textDocument/inlayHint":          documentQuery(s, (*document).inlayHints),
		"textDocument/formatting":         documentQuery(s, (*document).formatting),
		"textDocument/documentSymbol":     documentRequest(s, (*document).symbols),
		"textDocument/definition":         documentQuery(s, (*document).definition),
		"textDocument/references":         s.nameRequest(rereading, search.references),
		"textDocument/prepareRename":      s.nameRequest(lastRead, search.prepareRename),
		"textDocument/rename":             s.nameRequest(rereading, search.rename),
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
		_ = conn.Close() // it fails only if it is closed already
		return
	case "shutdown":
		s.pending.Wait()
	}
	s.lock.Lock()
	defer s.lock.Unlock()
	result, err := s.catchPanic(req.Method, func() (reply, error) { return s.dispatch(req) })
	if result.later != nil {
		s.answerLater(req, result.later)
	} else {
		s.answer(req, result, err)
	}
}

func (s *server) dispatch(req *jsonrpc2.Request) (reply, error) {
	if refusal := s.checkCallable(req.Method); refusal != nil {
		return reply{}, refusal
	}
	params := json.RawMessage("null")
	if req.Params != nil {
		params = *req.Params
	}
	return s.methods[req.Method](params)
}

// catchPanic turns a panic into an error, so that it fails one piece of work and not the session.
func (s *server) catchPanic(name string, work func() (reply, error)) (result reply, err error) {
	defer func() {
		if r := recover(); r != nil {
			s.log.Printf("panic: %v\n%s", r, debug.Stack())
			message := fmt.Sprintf("%s failed: %v; please report this", name, r)
			err = &jsonrpc2.Error{Code: jsonrpc2.CodeInternalError, Message: message}
		}
	}()
	return work()
}

// answerLater runs work in the background. If the client edits a file meanwhile,
// the result's ranges may be wrong, so the answer is an error.
func (s *server) answerLater(req *jsonrpc2.Request, work func() (reply, error)) {
	changes := s.changes
	s.pending.Go(func() {
		result, err := s.catchPanic(req.Method, work)
		s.lock.Lock()
		defer s.lock.Unlock()
		if s.changes != changes {
			err = &jsonrpc2.Error{Code: codeContentModified, Message: "a file was edited while the game was read; try again"}
		}
		s.answer(req, result, err)
	})
}

// answer sends the result or the error of a request, and logs the error of a notification.
func (s *server) answer(req *jsonrpc2.Request, result reply, err error) {
	failure, hasCode := errors.AsType[*jsonrpc2.Error](err)
	if err != nil && !hasCode {
		failure = &jsonrpc2.Error{Code: codeRequestFailed, Message: err.Error()}
	}
	switch {
	case !req.Notif:
		s.logFailure(req.Method, s.stream.reply(req.ID, result.encoded, failure))
	case failure != nil && failure.Code != jsonrpc2.CodeMethodNotFound:
		s.logFailure(req.Method, err) // a notification has no reply, and an unknown one may be ignored
	}
}

func (s *server) logFailure(name string, err error) {
	if err != nil {
		s.log.Printf("%q: %v", name, err)
	}
}

// checkCallable returns why the method cannot be called now, or nil if it can.
func (s *server) checkCallable(method string) *jsonrpc2.Error {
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

// request turns a handler that has a result into a method.
func request[P any](handle func(P) (reply, error)) method {
	return func(raw json.RawMessage) (reply, error) {
		var params P
		if err := json.Unmarshal(raw, &params); err != nil {
			return reply{}, &jsonrpc2.Error{Code: jsonrpc2.CodeInvalidParams, Message: err.Error()}
		}
		return handle(params)
	}
}

// notification turns a handler that has no result into a method.
func notification[P any](handle func(P) error) method {
	return request(func(p P) (reply, error) { return reply{}, handle(p) })
}

// documentRequest is a request about a document. The result is null if the
// document is not open, or could not be parsed.
func documentRequest(s *server, handle func(*document, queryParams) (reply, error)) method {
	return request(func(p queryParams) (reply, error) {
		if d := s.documents[p.TextDocument.URI]; d != nil && d.file != nil {
			return handle(d, p)
		}
		return reply{}, nil
	})
}

// documentQuery is a documentRequest whose handler cannot fail.
func documentQuery[R any](s *server, handle func(*document, queryParams) R) method {
	return documentRequest(s, func(d *document, p queryParams) (reply, error) { return replyWith(handle(d, p)) })
}

func (s *server) shutdown(json.RawMessage) (reply, error) {
	s.phase = shutDown
	s.closeAll()
	return reply{}, nil
}
