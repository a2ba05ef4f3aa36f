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

func (s *stream) WriteObject(message any) error {
	body, err := json.Marshal(message)
	if err == nil {
		_, err = fmt.Fprintf(s.out, "Content-Length: %d\r\n\r\n%s", len(body), body)
	}
	return err
}

func (s *stream) ReadObject(message any) error {
	for !s.closed.Load() {
		body, err := s.readBody()
		if err != nil {
			return err
		}
		refusal := jsonrpc2.Error{Code: jsonrpc2.CodeInvalidRequest, Message: "expected one JSON-RPC request or notification"}
		if !json.Valid(body) {
			refusal = jsonrpc2.Error{Code: jsonrpc2.CodeParseError, Message: "the message is not JSON, or is over 64 MiB"}
		} else if body[0] != '[' && json.Unmarshal(body, message) == nil {
			return nil
		}
		if err := s.WriteObject(unaddressedError{"2.0", nil, refusal}); err != nil {
			return err
		}
	}
	return io.EOF
}

type unaddressedError struct {
	Version string         `json:"jsonrpc"`
	ID      *jsonrpc2.ID   `json:"id"`
	Error   jsonrpc2.Error `json:"error"`
}

func (s *stream) readBody() ([]byte, error) {
	header, err := s.in.ReadMIMEHeader()
	if err != nil {
		return nil, err
	}
	n, err := strconv.ParseUint(header.Get("Content-Length"), 10, 63)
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

func (s *stream) Close() error {
	s.closed.Store(true)
	return nil
}
