package rows

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/buger/jsonparser"

	"github.com/aego-tools/aego/simulate/trace/internal/cell"
)

var errBadJSON = errors.New("not one whole JSON value")

// mostDepth is how deep in objects a value is looked for.
const mostDepth = 8

// readJSON makes an empty record of one JSON value, whose text it refers to. An object's keys are its labels.
func (r *record) readJSON(text []byte) error {
	switch text[0] {
	case '{':
		return r.readObject(text, nil, 0)
	case '[': // a row without headings
		var failure error
		_, err := jsonparser.ArrayEach(text, func(item []byte, kind jsonparser.ValueType, _ int, _ error) {
			failure = cmp.Or(failure, r.readValue(item, kind, nil, 0))
		})
		return cmp.Or(err, failure)
	case '"':
		return r.readValue(text[1:len(text)-1], jsonparser.String, nil, 0)
	case 'n':
		return r.readValue(text, jsonparser.Null, nil, 0)
	}
	r.addValue(nil, text)
	return nil
}

// readObject takes the keys that lead to the object, with dots between them.
func (r *record) readObject(text, path []byte, depth int) error {
	first := len(r.fields)
	end := len("{")
	hasEscapes := bytes.IndexByte(text, '\\') >= 0
	err := jsonparser.ObjectEach(text, func(key, value []byte, kind jsonparser.ValueType, valueEnd int) error {
		end = valueEnd
		if len(path) > 0 || hasEscapes { // an unescaped key lies in a buffer that the next one reuses
			key = r.pathTo(path, key)
		}
		return r.readValue(value, kind, key, depth+1)
	})
	if err == nil && string(cell.Trim(text[end:])) != "}" {
		return errBadJSON
	}
	joinDuration(r, path, first)
	return err
}

func (r *record) pathTo(path, key []byte) []byte {
	start := len(r.copies)
	if len(path) > 0 && start < maxLine {
		r.copies = append(r.copies, path...)
		r.copies = append(r.copies, '.')
	}
	r.copies = append(r.copies, key...)
	return r.copies[start:]
}

func (r *record) readValue(value []byte, kind jsonparser.ValueType, path []byte, depth int) error {
	switch {
	case kind == jsonparser.Object && depth < mostDepth:
		return r.readObject(value, path, depth)
	case kind == jsonparser.Object:
	case kind == jsonparser.Array:
		length := 0
		_, err := jsonparser.ArrayEach(value, func([]byte, jsonparser.ValueType, int, error) { length++ })
		r.longestList = max(r.longestList, length)
		return err
	case kind == jsonparser.Number && !isJSONNumber(value): // the parser takes anything up to a comma
		return errBadJSON
	case kind == jsonparser.Null:
		r.addValue(path, nil)
	case kind == jsonparser.String && len(r.words) == 0 && len(value) > 0 && isMessageKey(path):
		r.addValue(path, value)
		r.fields[len(r.fields)-1].isMessage = len(r.fields) < mostFields
		r.addMessage(value)
	default:
		r.addValue(path, value)
	}
	return nil
}

func isJSONNumber(text []byte) bool {
	for _, c := range text {
		if !cell.IsDigit(c) && c != '.' && c != '-' && c != '+' && c != 'e' && c != 'E' {
			return false
		}
	}
	return true
}

func (r *record) addValue(path, value []byte) {
	if len(r.fields) < mostFields {
		r.fields = append(r.fields, field{})
		f := &r.fields[len(r.fields)-1]
		f.key = path
		f.value = value
	}
}

// joinDuration makes one field of the object whose fields start at first, if it
// is a duration as Rust and Protocol Buffers write one: {"secs":0,"nanos":16700000}.
func joinDuration(r *record, path []byte, first int) {
	parts := r.fields[first:]
	if len(parts) != 2 || !bytes.HasSuffix(parts[1].key, []byte("nanos")) || cell.UnitIn(lastKey(string(parts[0].key))) != cell.Seconds {
		return
	}
	const nanosecondDigits = 9
	text := fmt.Appendf(nil, "%s.%0*ss", parts[0].value, nanosecondDigits, parts[1].value)
	r.fields = append(r.fields[:first], field{key: path, value: text})
}

func lastKey(path string) string { return path[strings.LastIndexByte(path, '.')+1:] }

// shortName returns a path such as `frame.dt` as its last key, unless the rest qualifies that, as in `physics.dt`.
func shortName(path string) string {
	keys := strings.Split(path, ".")
	if slices.ContainsFunc(keys[:len(keys)-1], func(key string) bool { return isQualifier([]byte(key)) }) {
		return path
	}
	return lastKey(path)
}

// shortNames shortens the paths that their last keys tell apart.
func shortNames(paths []string) []string {
	uses := map[string]int{}
	for _, path := range paths {
		uses[lastKey(path)]++
	}
	names := slices.Clone(paths)
	for i, path := range paths {
		if uses[lastKey(path)] == 1 {
			names[i] = shortName(path)
		}
	}
	return names
}
