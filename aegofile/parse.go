package aegofile

import (
	"cmp"
	"errors"
	"slices"

	"github.com/aego-tools/aego/internal/words"
)

// The limits of [Parse].
const (
	MaxSize        = 1 << 20 // bytes
	MaxDepth       = 64      // levels of blocks, lists and maps
	MaxDiagnostics = 1000
)

// The errors of [Parse].
var (
	ErrTooLarge = errors.New("the file is larger than the limit of 1 MiB; " +
		"a project file is about 1 KiB, so check that this is the right file")
	ErrTooDeep = errors.New("the file nests deeper than the limit of 64 levels; look for a run of unclosed brackets")
)

// Parse reads src. Mistakes in it are the file's Diagnostics, in source order;
// the only errors are [ErrTooLarge] and [ErrTooDeep].
func Parse(src []byte) (*File, error) {
	if len(src) > MaxSize {
		return nil, ErrTooLarge
	}
	f := &File{Source: src}
	if text, ok := decodeUTF16(src); ok {
		f.Source = text
		f.Transcoded = true
		f.Diagnostics = []Diagnostic{utf16Diagnostic(src, text)}
	}
	found, err := f.readTree()
	if err != nil {
		return nil, err
	}
	for _, d := range found {
		if f.Transcoded {
			d.Fix = nil // its offsets are not those of the input
		}
		f.Diagnostics = append(f.Diagnostics, d)
	}
	slices.SortStableFunc(f.Diagnostics, func(a, b Diagnostic) int { return cmp.Compare(a.Range.Start, b.Range.Start) })
	f.Diagnostics = f.Diagnostics[:min(len(f.Diagnostics), MaxDiagnostics)]
	return f, nil
}

// readTree sets f.Root from f.Source, and returns the mistakes that it met.
//
// Recovery takes hints from line breaks, which mean nothing to the engine. So a
// text is first read strictly, without them, so that a guess never spoils a valid text.
func (f *File) readTree() ([]Diagnostic, error) {
	text := string(f.Source)
	tokens := lex(text)
	if nestsTooDeep(tokens) {
		return nil, ErrTooDeep
	}
	if !slices.ContainsFunc(tokens, token.isMistake) {
		strict := &reporter{file: f, src: text, strict: true}
		root, err := newParser(strict, tokens).parse()
		if !strict.stopped {
			f.Root = root
			return strict.found, err
		}
	}
	lenient := &reporter{file: f, src: text}
	root, err := newParser(lenient, repair(lenient, tokens)).parse()
	f.Root = root
	return lenient.found, err
}

// ParseValue reads text as one value, as it would stand after `name=`.
func ParseValue(text string) (*Value, bool) {
	f, err := Parse([]byte("x{x=" + text + "\n}"))
	if err != nil || len(f.Diagnostics) > 0 {
		return nil, false
	}
	if len(f.Root.Fields) != 1 || len(f.Root.Blocks) > 0 { // more entries follow the value
		return nil, false
	}
	return f.Root.Fields[0].Value, true
}

// nestsTooDeep runs before the parser, which recurses into lists and maps without a limit.
func nestsTooDeep(tokens tokenList) bool {
	depth := 0
	for _, t := range tokens {
		switch {
		case t.isOpener() || t.kind == tokenLBracket:
			depth++
		case t.isCloser() || t.kind == tokenRBracket:
			depth = max(depth-1, 0)
		}
		if depth > MaxDepth {
			return true
		}
	}
	return false
}

// A reporter collects the diagnostics of one reading of a text.
type reporter struct {
	file    *File
	src     string // file.Source, which the tree's strings are slices of
	found   []Diagnostic
	strict  bool // take no hints from the layout, and stop at the first error
	stopped bool
}

func (r *reporter) report(d Diagnostic) {
	if !r.full() {
		r.found = append(r.found, d)
	}
	if r.strict && d.Severity == Error {
		r.stopped = true
	}
}

// full reports whether further diagnostics would be thrown away. A check whose
// message or fix is costly to make asks this first.
func (r *reporter) full() bool { return len(r.found) >= MaxDiagnostics }

func (r *reporter) text(t token) string { return r.src[t.Start:t.End] }

func (r *reporter) textAt(at Range) string { return r.src[at.Start:at.End] }

func (r *reporter) excerpt(t token) string { return words.Excerpt(r.text(t)) }
