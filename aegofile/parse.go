package aegofile

import (
	"cmp"
	"errors"
	"slices"
)

// The limits of [Parse].
const (
	MaxSize        = 1 << 20 // bytes
	MaxDepth       = 64      // levels of blocks, lists and maps
	MaxDiagnostics = 1000
)

// The errors of [Parse].
var (
	ErrTooLarge = errors.New("the file is larger than the limit of 1 MiB; a project file is about 1 KiB, so check that this is the right file")
	ErrTooDeep  = errors.New("the file nests deeper than the limit of 64 levels; look for a run of unclosed brackets")
)

// Parse reads src. Mistakes in it are the file's Diagnostics, in source order;
// the only errors are [ErrTooLarge] and [ErrTooDeep].
func Parse(src []byte) (*File, error) {
	if len(src) > MaxSize {
		return nil, ErrTooLarge
	}
	f := &File{Source: src}
	if text, problem, ok := decodeUTF16(src); ok {
		f.Source, f.Transcoded, f.Diagnostics = text, true, []Diagnostic{problem}
	}
	text := string(f.Source)
	ts := lex(text)
	if tooDeep(ts) {
		return nil, ErrTooDeep
	}

	// Recovery takes hints from line breaks, which mean nothing to the engine.
	// So a text is first read without them, and a valid one is never second-guessed.
	var p *parser
	if !slices.ContainsFunc(ts, token.isMistake) {
		p = newParser(&reporter{File: f, src: text, exact: true}, ts)
		f.Root = p.file()
	}
	if p == nil || p.stopped {
		f.Root = nil // lets go of the first tree
		r := &reporter{File: f, src: text}
		p = newParser(r, mend(r, ts))
		f.Root = p.file()
	}
	if p.tooDeep {
		return nil, ErrTooDeep
	}
	for _, d := range p.found {
		if f.Transcoded {
			d.Fix = nil
		}
		f.Diagnostics = append(f.Diagnostics, d)
	}
	slices.SortStableFunc(f.Diagnostics, func(a, b Diagnostic) int { return cmp.Compare(a.Range.Start, b.Range.Start) })
	f.Diagnostics = f.Diagnostics[:min(len(f.Diagnostics), MaxDiagnostics)]
	return f, nil
}

// ParseValue reads text as one value, as it would stand after `name=`.
func ParseValue(text string) (*Value, bool) {
	f, err := Parse([]byte("x{x=" + text + "\n}"))
	if err != nil || len(f.Diagnostics) > 0 || len(f.Root.Fields) != 1 || len(f.Root.Blocks) > 0 {
		return nil, false
	}
	return f.Root.Fields[0].Value, true
}

// tooDeep runs before the grammar, which recurses without a limit.
func tooDeep(ts tokens) bool {
	depth := 0
	for _, t := range ts {
		switch {
		case t.isOpener() || t.kind == tokLBracket:
			if depth++; depth > MaxDepth {
				return true
			}
		case t.isCloser() || t.kind == tokRBracket:
			depth = max(depth-1, 0)
		}
	}
	return false
}

// A reporter collects the diagnostics of one reading of a text.
type reporter struct {
	*File
	src     string
	found   []Diagnostic
	exact   bool // stop at the first error
	stopped bool
}

func (r *reporter) text(at Range) string { return r.src[at.Start:at.End] }

func (r *reporter) quote(at Range) string { return Excerpt(r.text(at)) }

func (r *reporter) report(d Diagnostic) {
	if len(r.found) < MaxDiagnostics {
		r.found = append(r.found, d)
	}
	r.stopped = r.stopped || r.exact && d.Severity == Error
}

func (r *reporter) fail(rule Rule, at Range, message, help string, fix *Fix) {
	d := rule.At(at, message, help)
	d.Fix = fix
	r.report(d)
}

// full reports whether further diagnostics would be thrown away.
func (r *reporter) full() bool { return len(r.found) >= MaxDiagnostics }
