package lsp

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net/textproto"
	"strconv"
	"sync/atomic"

	"github.com/sourcegraph/jsonrpc2"
)

// maxMessage bounds a message, far above a file at the size limit.
const maxMessage = 64 << 20

// A stream frames messages. The library's own would end the connection at the
// first message that is not valid; this one answers it and reads on.
type stream struct {
	in     *textproto.Reader
	out    io.Writer
	closed atomic.Bool
}

func newStream(in io.Reader, out io.Writer) *stream {
	return &stream{in: textproto.NewReader(bufio.NewReader(in)), out: out}
}

// WriteObject implements [jsonrpc2.ObjectStream].
func (s *stream) WriteObject(message any) error {
	body, err := json.Marshal(message)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(s.out, "Content-Length: %d\r\n\r\n%s", len(body), body)
	return err
}

// ReadObject implements [jsonrpc2.ObjectStream]. It returns the next valid message.
func (s *stream) ReadObject(message any) error {
	for !s.closed.Load() {
		body, err := s.readBody()
		if err != nil {
			return err
		}
		refusal := decode(body, message)
		if refusal == nil {
			return nil
		}
		if err := s.WriteObject(unaddressedError{Version: "2.0", Error: *refusal}); err != nil {
			return err
		}
	}
	return io.EOF
}

// decode reads body into message, or returns the error to answer it with.
func decode(body []byte, message any) *jsonrpc2.Error {
	if !json.Valid(body) {
		return &jsonrpc2.Error{Code: jsonrpc2.CodeParseError, Message: "the message is not JSON, or is over 64 MiB"}
	}
	isBatch := body[0] == '[' // the protocol has none
	if isBatch || json.Unmarshal(body, message) != nil {
		return &jsonrpc2.Error{Code: jsonrpc2.CodeInvalidRequest, Message: "expected one JSON-RPC request or notification"}
	}
	return nil
}

// An unaddressedError answers a message whose id could not be read. Its own id is null.
type unaddressedError struct {
	Version string         `json:"jsonrpc"`
	ID      *jsonrpc2.ID   `json:"id"`
	Error   jsonrpc2.Error `json:"error"`
}

// readBody skips a body over the limit, and returns it as empty.
func (s *stream) readBody() ([]byte, error) {
	header, err := s.in.ReadMIMEHeader()
	if err != nil {
		return nil, err
	}
	n, err := strconv.ParseUint(header.Get("Content-Length"), 10, 63) // fits an int64
	if err != nil {
		return nil, fmt.Errorf("a message has no valid Content-Length: %w", err)
	}
	if n > maxMessage {
		_, err = io.CopyN(io.Discard, s.in.R, int64(n))
		return nil, err
	}
	body := make([]byte, n)
	_, err = io.ReadFull(s.in.R, body)
	return body, err
}

// Close implements [jsonrpc2.ObjectStream]. It leaves the reader and the writer open.
func (s *stream) Close() error {
	s.closed.Store(true)
	return nil
}
