package trace

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
)

func (in *input) isJSON() bool {
	start := bytes.TrimLeft(in.head, " \t\r\n")
	if len(start) == 0 || start[0] != '[' {
		return len(start) > 0 && start[0] == '{'
	}
	start = bytes.TrimLeft(start[1:], " \t\r\n")
	return len(start) == 0 || start[0] == '{' || start[0] == ']'
}

// A jsonReader walks a JSON file of any size, one value at a time.
type jsonReader struct {
	*json.Decoder
	in    *input
	guard *jsonGuard
}

func (in *input) newJSONReader() *jsonReader {
	guard := &jsonGuard{r: in.reader()}
	j := &jsonReader{json.NewDecoder(guard), in, guard}
	j.UseNumber()
	return j
}

// opens reads the next token, and reports whether it is that bracket. Any other value is skipped.
func (j *jsonReader) opens(bracket json.Delim) (bool, error) {
	token, err := j.Token()
	if err != nil || token == bracket {
		return err == nil, err
	}
	for depth := 0; err == nil; token, err = j.Token() {
		switch token {
		case json.Delim('{'), json.Delim('['):
			depth++
		case json.Delim('}'), json.Delim(']'):
			depth--
		}
		if depth == 0 {
			break
		}
	}
	return false, err
}

// member calls read at the value of each member of the next object that has
// that name, and skips the rest.
func (j *jsonReader) member(name string, read func() error) error {
	return j.each('{', func() error {
		key, err := j.Token()
		if err != nil {
			return err
		}
		if key, _ := key.(string); fold(key) == fold(name) {
			return read()
		}
		_, err = j.opens(0)
		return err
	})
}

// each calls read for every entry of the next value, if that opens with the bracket.
func (j *jsonReader) each(bracket json.Delim, read func() error) error {
	ok, err := j.opens(bracket)
	for ok && err == nil && j.More() {
		err = read()
	}
	if ok && err == nil {
		_, err = j.Token()
	}
	return err
}

func (j *jsonReader) line() int64 {
	unread, _ := io.ReadAll(j.Buffered()) // from memory
	return j.guard.lines - int64(bytes.Count(unread, []byte("\n"))) + 1
}

// explain turns an error of the decoder into one for a user.
func (j *jsonReader) explain(err error) error {
	var ours *Error
	switch {
	case err == nil || errors.As(err, &ours):
		return err
	case j.guard.err != nil && !errors.Is(j.guard.err, errLongString):
		return j.in.readError(j.guard.err)
	case isCutShort(err):
		return j.in.errorf(j.line(), "the JSON ends too soon; save the capture again")
	}
	return j.in.errorf(j.line(), "this is not the JSON that was expected: %v", err)
}

func isCutShort(err error) bool {
	var syntax *json.SyntaxError
	return errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) || errors.As(err, &syntax) && syntax.Error() == "unexpected end of JSON input"
}

var errLongString = errors.New("a string is longer than the limit of 16 MiB")

// A jsonGuard counts lines, and stops a string that the decoder would hold whole.
type jsonGuard struct {
	r               io.Reader
	lines           int64
	length          int
	inside, escaped bool
	err             error
}

func (g *jsonGuard) Read(p []byte) (int, error) {
	if g.err != nil {
		return 0, g.err
	}
	n, err := g.r.Read(p[:min(len(p), 64<<10)])
	g.lines += int64(bytes.Count(p[:n], []byte("\n")))
	for _, c := range p[:n] {
		if g.length++; c == '"' && !g.escaped || !g.inside && c == ',' {
			g.inside, g.length = g.inside != (c == '"'), 0
		}
		if g.escaped = c == '\\' && !g.escaped; g.length > maxLine {
			err = errLongString
		}
	}
	if !errors.Is(err, io.EOF) {
		g.err = err
	}
	return n, err
}
