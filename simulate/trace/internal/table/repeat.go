package table

import (
	"bytes"
	"slices"
	"strings"

	"github.com/aego-tools/aego/simulate/trace/internal/column"
	"github.com/aego-tools/aego/simulate/trace/internal/input"
	"github.com/aego-tools/aego/simulate/trace/internal/number"
	"github.com/aego-tools/aego/simulate/trace/internal/scan"
)

// A header among the rows is where another capture was appended, or where a log repeats it.

// fewRows are too few to judge a column by, if an earlier capture has shown how to read it.
const fewRows = 30

// followingSize is how much text after a header is sampled.
const followingSize = 64 << 10

// headerAt returns the layout under the current row, if that is a header.
func (l *Layout) headerAt(rows *scan.Rows) (Layout, bool) {
	if l.IsHeader == nil {
		return Layout{}, false
	}
	for i := range rows.Count() { // this spares nearly every row the work below
		if cell := number.Trim(rows.Cell(i)); len(cell) > 0 && number.IsDigit(cell[0]) && number.Is(string(cell)) {
			return Layout{}, false
		}
	}
	next := Layout{Sep: l.Sep, HeaderLine: rows.Line(), IsComment: l.IsComment, IsHeader: l.IsHeader}
	for i := range rows.Count() {
		next.Headings = append(next.Headings, scan.Text(number.Trim(rows.Cell(i))))
	}
	if l.isSameAs(next) {
		return next, true
	}
	line := input.Line{Text: scan.Text(rows.Cells(0, rows.Count()))}
	for _, sep := range []byte(scan.Delimiters) {
		if rows.Count() == 1 && line.Has(sep) {
			next.Sep = sep
			next.Headings = line.Cells(sep)
		}
	}
	return next, !line.IsData() && l.IsHeader(next.Headings)
}

// isSameAs also holds for the header's line of units, which is repeated with it,
// and for a header that spaces have cut into its words.
func (l *Layout) isSameAs(next Layout) bool {
	folded := func(cells []string) []string {
		var words []string
		for _, cell := range cells {
			words = append(words, column.Fold(cell))
		}
		if l.Sep == scan.Spaces {
			return []string{strings.Join(words, "")}
		}
		return words
	}
	found := folded(next.Headings)
	isUnits := l.Units != nil && slices.Equal(found, folded(l.Units))
	return l.HeaderLine > 0 && next.Sep == l.Sep && (isUnits || slices.Equal(found, folded(l.Headings)))
}

// A Header is what [Table.FollowHeader] found.
type Header int

const (
	// NoHeader means that the row is one of the table's.
	NoHeader Header = iota
	// SameHeader means that the columns go on as they were.
	SameHeader
	// NewHeader means that the table has a new Sample, from which its columns must be chosen again.
	NewHeader
)

// FollowHeader moves on under the current row, if that is a header. It is quick
// for a row with a number at that index.
func (t *Table) FollowHeader(index int) Header {
	if cell := t.Rows.Cell(index); len(cell) > 0 && number.IsDigit(cell[0]) {
		return NoHeader
	}
	return t.followHeader()
}

func (t *Table) followHeader() Header {
	next, isHeader := t.layout.headerAt(t.Rows)
	if !isHeader {
		return NoHeader
	}
	isSame := t.layout.isSameAs(next)
	if isSame {
		next.Headings = t.layout.Headings
		next.Units = t.layout.Units
	}
	t.scanner.Resume(t.Rows, next.Sep)
	// A live log must not be held up each time that it repeats its header.
	following, isWhole := t.scanner.Following(followingSize, !isSame)
	if isSame && !next.hasManyRows(following) {
		return SameHeader
	}
	t.layout = next
	t.sampleText(following, isWhole)
	return NewHeader
}

// hasManyRows reports whether more than a few rows come before the next header.
func (l *Layout) hasManyRows(text []byte) bool {
	const enough = 4 << 10
	_, rows := l.open(bytes.NewReader(text), enough)
	for range fewRows {
		if !rows.Next() {
			return false
		}
		if _, isHeader := l.headerAt(rows); isHeader {
			return false
		}
	}
	return true
}

// HasFewRows reports whether the sample is too small to overrule an earlier one.
func (t *Table) HasFewRows() bool { return len(t.Sample.Rows) < fewRows }
