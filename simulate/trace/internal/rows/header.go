package rows

import (
	"slices"
	"strings"

	"github.com/aego-tools/aego/simulate/trace/internal/cell"
)

// A Layout is where a table starts and how it is cut.
type Layout struct {
	Sep        byte
	Headings   []string // empty ones if there is no header
	Units      []string // from a line below the header
	HeaderLine int64    // 0 if there is none
	Skip       int64    // lines before the first row
	// RowsGrow is set if the tool adds columns as it goes, without naming them.
	RowsGrow bool
	// IsComment, if set, tells whether a text opens with a line that is no row, in place of [IsComment].
	IsComment func(text []byte) bool
	// IsHeader tells the header of another capture, whose columns may differ.
	IsHeader func(cells []string) bool
}

func layoutUnder(header Line, sep byte) Layout {
	return Layout{Sep: sep, Headings: header.Cells(sep), HeaderLine: header.Number, Skip: header.Number}
}

// toolHeaderLines is how far down a capture tool may put its header, not counting comments.
const toolHeaderLines = 12

// FindHeader returns the layout under the first line whose cells satisfy isHeader.
// Capture tools write their headers plainly, near the top.
func FindHeader(f *File, isHeader func(cells []string) bool) (Layout, bool) {
	tried := 0
	for _, line := range f.Lines {
		if line.Comment {
			continue
		}
		for _, sep := range []byte(Delimiters + string(noSeparator)) {
			if line.Has(sep) && isHeader(line.Cells(sep)) {
				l := layoutUnder(line, sep)
				l.IsHeader = isHeader
				return l, true
			}
		}
		tried++
		if tried == toolHeaderLines {
			break
		}
	}
	return Layout{}, false
}

func (l *Layout) isComment(text []byte) bool {
	if l.IsComment != nil {
		return l.IsComment(text)
	}
	return IsComment(text)
}

// headerIn tells whether a row is a header: another capture's, whose layout it returns, or the table's own again.
func (l *Layout) headerIn(row []byte, cells [][]byte) (other *Layout, isRepeated bool) {
	for _, text := range cells { // this spares nearly every row the work below
		if len(text) > 0 && cell.IsDigit(text[0]) && cell.Is(string(text)) {
			return nil, false
		}
	}
	if isEmptyRow(cells) {
		return nil, false
	}
	next := Layout{Sep: l.Sep, Headings: textsOf(cells), RowsGrow: l.RowsGrow, IsComment: l.IsComment, IsHeader: l.IsHeader}
	if l.HeaderLine > 0 && (l.isSame(next.Headings, l.Headings) || l.Units != nil && l.isSame(next.Headings, l.Units)) {
		return nil, true
	}
	line := Line{Text: cell.Text(cell.Trim(row))}
	for _, sep := range []byte(Delimiters) {
		if len(cells) == 1 && line.Has(sep) {
			next.Sep = sep
			next.Headings = line.Cells(sep)
		}
	}
	if line.IsData() || !l.IsHeader(next.Headings) {
		return nil, false
	}
	return new(next), false
}

// isSame compares two lines of headings. Spaces may have cut one of them into its words.
func (l *Layout) isSame(a, b []string) bool {
	if l.Sep == Spaces {
		return cell.Fold(strings.Join(a, "")) == cell.Fold(strings.Join(b, ""))
	}
	return slices.EqualFunc(a, b, func(x, y string) bool { return cell.Fold(x) == cell.Fold(y) })
}
