package records

import (
	"fmt"
	"slices"
	"strings"

	"github.com/aego-tools/aego/simulate/trace/internal/column"
	"github.com/aego-tools/aego/simulate/trace/internal/jsonwalk"
	"github.com/aego-tools/aego/simulate/trace/internal/number"
	"github.com/aego-tools/aego/simulate/trace/internal/scan"
)

// An objectParser makes a record of one JSON value. An object's keys are its labels.
type objectParser struct {
	j      *jsonwalk.Reader
	labels labels
	path   []byte // the keys that lead to the current value, with dots between them
}

func newObjectParser(j *jsonwalk.Reader) objectParser { return objectParser{j: j, labels: labels{}} }

// parse reads the next value into r, which is empty.
func (p *objectParser) parse(r *Record) error {
	p.path = p.path[:0]
	if p.j.Peek() == '[' { // a row without headings
		return p.j.Items(func() error { return p.readValue(r, 0) })
	}
	return p.readValue(r, 0)
}

// mostDepth is how deep in objects a value is looked for.
const mostDepth = 8

func (p *objectParser) readValue(r *Record, depth int) error {
	switch kind := p.j.Peek(); {
	case kind == '[':
		return p.skipList(r)
	case kind != '{':
		return p.readScalar(r, kind)
	case depth == mostDepth:
		return p.j.Skip()
	}
	outer := len(p.path)
	first := len(r.Fields)
	err := p.j.Members(func(key []byte) error {
		p.path = p.path[:outer]
		if outer > 0 {
			p.path = append(p.path, '.')
		}
		p.path = append(p.path, key...)
		return p.readValue(r, depth+1)
	})
	p.path = p.path[:outer]
	p.joinDuration(r, first)
	return err
}

// joinDuration makes one field of the object whose fields start at first, if it
// is a duration as Rust and Protocol Buffers write one: {"secs":0,"nanos":16700000}.
func (p *objectParser) joinDuration(r *Record, first int) {
	parts := r.Fields[first:]
	if len(parts) != 2 || column.UnitIn(lastKey(parts[0].Label)) != number.Seconds || lastKey(parts[1].Label) != "nanos" {
		return
	}
	const nanosecondDigits = 9
	text := fmt.Appendf(nil, "%s.%0*ss", parts[0].Value, nanosecondDigits, parts[1].Value)
	r.Fields = r.Fields[:first]
	r.add(p.labels.get(p.path, scanText), text)
}

func scanText(text string) string { return scan.Text([]byte(text)) }

func (p *objectParser) skipList(r *Record) error {
	length := 0
	err := p.j.Items(func() error {
		length++
		return p.j.Skip()
	})
	r.LongestList = max(r.LongestList, length)
	return err
}

func (p *objectParser) readScalar(r *Record, kind byte) error {
	value, err := p.j.Scalar()
	if err != nil || len(r.Fields) == mostFields {
		return err
	}
	if kind == 'n' { // null
		value = nil
	}
	value = r.keep(value)
	label := p.labels.get(p.path, scanText)
	if kind == '"' && r.Message == nil && isMessageKey(label) {
		r.setMessage(value)
	}
	r.add(label, value)
	return nil
}

func lastKey(path string) string { return path[strings.LastIndexByte(path, '.')+1:] }

// shortNames returns paths such as `frame.dt` as their last keys, where those tell them apart and mean the same.
func shortNames(paths []string) []string {
	uses := map[string]int{}
	for _, path := range paths {
		uses[lastKey(path)]++
	}
	names := make([]string, len(paths))
	for i, path := range paths {
		names[i] = path
		if uses[lastKey(path)] == 1 && !isQualified(path) {
			names[i] = lastKey(path)
		}
	}
	return names
}

// isQualified reports whether a path is such as `physics.dt`.
func isQualified(path string) bool {
	keys := strings.Split(strings.ToLower(path), ".")
	return slices.ContainsFunc(keys[:len(keys)-1], func(key string) bool { return slices.Contains(qualifiers, key) })
}
