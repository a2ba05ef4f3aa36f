package table

import (
	"github.com/aego-tools/aego/simulate/trace/internal/input"
	"github.com/aego-tools/aego/simulate/trace/internal/scan"
)

// A Layout is where a table starts and how it is cut.
type Layout struct {
	Sep        byte
	Headings   []string // empty ones if there is no header
	Units      []string // from a line below the header
	HeaderLine int64    // 0 if there is none
	Skip       int64    // lines before the first row
	// IsComment, if set, tells the lines that are no rows, in place of `#` and `//`.
	IsComment func(line []byte) bool
	// IsHeader tells the header of another capture, whose columns may differ.
	IsHeader func(cells []string) bool
}

func layoutUnder(header input.Line, sep byte) Layout {
	return Layout{Sep: sep, Headings: header.Cells(sep), HeaderLine: header.Number, Skip: header.Number}
}

// toolHeaderLines is how far down a capture tool may put its header, not counting comments.
const toolHeaderLines = 12

// FindHeader returns the layout under the first line whose cells satisfy isHeader.
// Capture tools write their headers plainly, near the top.
func FindHeader(f *input.File, isHeader func(cells []string) bool) (Layout, bool) {
	tried := 0
	for _, line := range f.Lines {
		if line.Comment {
			continue
		}
		for _, sep := range []byte(scan.Delimiters + string(scan.NoSeparator)) {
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
