package lsp

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/textproto"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/sourcegraph/jsonrpc2"
)

// maxMessage is the size of the largest message, in bytes. It is far above that of the largest file.
const maxMessage = 64 << 20

// A stream frames messages. That of jsonrpc2 would end the connection at the
// first message that is not valid; this one answers it and reads on.
//
// An id of jsonrpc2 holds no negative, fractional or very large number. So each
// request's id is passed on as a string of its JSON, which reply writes back.
type stream struct {
	in      *textproto.Reader
	out     io.Writer
	writing sync.Mutex
	closed  atomic.Bool
}

// newStream returns the stream over in and out.
func newStream(in io.Reader, out io.Writer) *stream {
	return &stream{in: textproto.NewReader(bufio.NewReader(in)), out: out}
}

// WriteObject implements [jsonrpc2.ObjectStream].
func (s *stream) WriteObject(message any) error {
	var body bytes.Buffer
	encoder := json.NewEncoder(&body)
	encoder.SetEscapeHTML(false) // an id must be sent back as it came
	if err := encoder.Encode(message); err != nil {
		return err
	}
	content := bytes.TrimSpace(body.Bytes())
	s.writing.Lock()
	defer s.writing.Unlock()
	_, err := fmt.Fprintf(s.out, "Content-Length: %d\r\n\r\n%s", len(content), content)
	return err
}

// A response has a result or an error. Its id is null if the request's could not be read.
type response struct {
	Version string           `json:"jsonrpc"`
	ID      json.RawMessage  `json:"id"`
	Result  *json.RawMessage `json:"result,omitempty"`
	Error   *jsonrpc2.Error  `json:"error,omitempty"`
}

const jsonrpcVersion = "2.0"

// reply answers a request that was read from s, with failure or, if that is nil,
// with result. An empty result is null.
func (s *stream) reply(id jsonrpc2.ID, result json.RawMessage, failure *jsonrpc2.Error) error {
	r := response{Version: jsonrpcVersion, ID: json.RawMessage(id.Str), Error: failure}
	if failure == nil {
		r.Result = &result
	}
	return s.WriteObject(r)
}

// ReadObject implements [jsonrpc2.ObjectStream]. It returns the next valid message.
func (s *stream) ReadObject(message any) error {
	for !s.closed.Load() {
		body, err := s.readBody()
		if err != nil {
			return err
		}
		refusal := decodeMessage(body, message)
		if refusal == nil {
			return nil
		}
		if err := s.WriteObject(response{Version: jsonrpcVersion, Error: refusal}); err != nil {
			return err
		}
	}
	return io.EOF
}

// decodeMessage reads body into message, or returns the error to answer it with.
func decodeMessage(body []byte, message any) *jsonrpc2.Error {
	if !json.Valid(body) {
		return &jsonrpc2.Error{Code: jsonrpc2.CodeParseError, Message: "the message is not JSON, or is over 64 MiB"}
	}
	isBatch := bytes.TrimSpace(body)[0] == '[' // the protocol has none
	if isBatch || json.Unmarshal(quoteID(body), message) != nil {
		return &jsonrpc2.Error{Code: jsonrpc2.CodeInvalidRequest, Message: "expected one JSON-RPC request or notification"}
	}
	return nil
}

// quoteID returns body with a request's id as a string of its JSON. It leaves any other
// message as it is, for the library to take or refuse.
func quoteID(body []byte) []byte {
	var members map[string]json.RawMessage
	if json.Unmarshal(body, &members) != nil || members["method"] == nil {
		return body
	}
	id := members["id"]
	isStringOrNumber := len(id) > 0 && strings.IndexByte(`"-0123456789`, id[0]) >= 0
	if !isStringOrNumber {
		return body
	}
	members["id"], _ = json.Marshal(string(id)) // neither can fail on what was just read
	quoted, _ := json.Marshal(members)
	return quoted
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
