package rows

import (
	"bytes"
	"slices"
)

// delimited is the [Table] of text whose cells are separated by a character or by spaces.
type delimited struct {
	*lineReader
	layout Layout
	sample *Sample
	widths []int   // of the sample's rows
	ahead  *Layout // another header, which ended the last block
	// firstRow is the sample's first, as it was written.
	firstRow string
	// wholeWidth is the fewest cells of a sampled row, without the empty ones at its end.
	wholeWidth int
}

// Delimited returns the table of a file that has that layout.
func Delimited(f *File, l Layout) Table {
	t := &delimited{lineReader: newLineReader(f, l.Skip), layout: l}
	t.takeSample(afterLines(f.Head, l.Skip), f.Whole)
	return t
}

func (t *delimited) Sample() *Sample { return t.sample }

// takeSample reads the first rows of text, up to another capture's header.
func (t *delimited) takeSample(text []byte, isAll bool) {
	l := &t.layout
	s := &Sample{Headings: l.Headings, Units: l.Units, HeaderLine: l.HeaderLine}
	t.sample = s
	t.widths = nil
	t.wholeWidth = len(l.Headings)
	isOpen := isAll && !bytes.HasSuffix(text, []byte("\n"))
	if isOpen {
		text = append(slices.Clip(text), '\n')
	}
	text = text[:bytes.LastIndexByte(text, '\n')+1]
	var cells [][]byte
	for len(text) > 0 && len(s.Rows) < SampleRows {
		if l.isComment(text) {
			text = afterLines(text, 1)
			continue
		}
		var length int
		cells, length = splitRow(cells[:0], text, l.Sep)
		if length < 0 {
			break
		}
		row := text[:length]
		text = text[length:]
		other, isRepeated := l.headerIn(row, cells)
		if other != nil || isRepeated && len(s.Rows) >= FewRows {
			break
		}
		if isRepeated || isEmptyRow(cells) {
			continue
		}
		if len(s.Rows) == 0 {
			t.firstRow = string(row)
		}
		if mayBeCut := isOpen && len(text) == 0; !mayBeCut || len(s.Rows) == 0 {
			t.wholeWidth = min(t.wholeWidth, filledWidth(cells))
		}
		s.Rows = append(s.Rows, textsOf(cells[:min(len(cells), len(l.Headings))]))
		t.widths = append(t.widths, len(cells))
	}
	s.IsWhole = isAll && len(s.Rows) < SampleRows
}

// filledWidth counts a row's cells, but for the empty ones at its end.
func filledWidth(cells [][]byte) int {
	width := len(cells)
	for width > 0 && len(cells[width-1]) == 0 {
		width--
	}
	return width
}

func (t *delimited) Select(columns []Column) {
	t.cutter = newRowCutter(t.layout, columns, t.fitFor(columns[0].Index))
}

func (t *delimited) Next() (*Block, error) {
	if t.ahead != nil {
		t.layout = *t.ahead
		t.layout.HeaderLine = t.line - 1
		t.ahead = nil
		t.takeSample(t.peek())
		return nil, ErrNewHeader
	}
	b, err := t.next()
	if err == nil {
		t.ahead = b.header
	}
	return b, err
}
