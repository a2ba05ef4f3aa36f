// Package table finds the table in a text file, and reads frame times from its rows.
package table

import (
	"bytes"
	"errors"
	"io"
	"slices"

	"github.com/aego-tools/aego/simulate/trace/internal/column"
	"github.com/aego-tools/aego/simulate/trace/internal/fault"
	"github.com/aego-tools/aego/simulate/trace/internal/input"
	"github.com/aego-tools/aego/simulate/trace/internal/number"
	"github.com/aego-tools/aego/simulate/trace/internal/scan"
)

const bufferSize = 256 << 10

// A Table is delimited text with a known layout, read row by row.
type Table struct {
	Sample *column.Sample
	Rows   *scan.Rows

	sep byte
	// wholeWidth is the fewest cells of a sampled row. A last line with fewer was cut short.
	wholeWidth int
	// alignedWidth is the cells below which a row aligned with spaces has a gap, so
	// that its cells cannot be told apart. It is 0 for other separators.
	alignedWidth int
	// timeIsLastCell is set if commas separate cells, and no sampled row has one after the frame time.
	timeIsLastCell bool
	// opensWithCounter is set if the first column numbers the frames.
	opensWithCounter bool
}

// New returns the table of a file, before its first row.
func New(f *input.File, l Layout) *Table {
	t := &Table{
		Sample:     &column.Sample{Headings: l.Headings, Units: l.Units, HeaderLine: l.HeaderLine},
		Rows:       l.rows(f.Reader(), bufferSize, l.FreeText),
		sep:        l.Sep,
		wholeWidth: len(l.Headings),
	}
	t.takeSample(l.rows(bytes.NewReader(f.Head), len(f.Head)+1, false), f.Whole)
	if l.Sep == scan.Spaces {
		t.alignedWidth = min(medianWidth(t.Sample.Rows), l.required())
	}
	return t
}

func (l *Layout) rows(r io.Reader, size int, keepComments bool) *scan.Rows {
	scanner := scan.NewScanner(r, l.Sep, size)
	scanner.KeepComments = keepComments
	scanner.SkipLines(l.Skip)
	rows := scan.NewRows(scanner)
	rows.KeepComments = keepComments
	return rows
}

func (t *Table) takeSample(head *scan.Rows, isWholeFile bool) {
	s := t.Sample
	for len(s.Rows) < input.SampleRows && head.Next() && (isWholeFile || !head.IsOpen()) {
		if isEmpty(head, t.sep) {
			continue
		}
		// One cell past the headings is enough to show that a row is too long.
		cells := make([]string, min(head.Count(), len(s.Headings)+1))
		for i := range cells {
			cells[i] = scan.Text(number.Trim(head.Cell(i)))
		}
		s.Rows = append(s.Rows, column.Row{Line: head.Line(), Cells: cells})
		if !head.IsOpen() || len(s.Rows) == 1 {
			t.wholeWidth = min(t.wholeWidth, head.Count())
		}
	}
	s.IsWhole = isWholeFile && len(s.Rows) < input.SampleRows
}

func medianWidth(rows []column.Row) int {
	if len(rows) == 0 {
		return 0
	}
	widths := make([]int, len(rows))
	for i, row := range rows {
		widths[i] = len(row.Cells)
	}
	slices.Sort(widths)
	return widths[len(widths)/2]
}

// Separator returns what stands between cells.
func (t *Table) Separator() byte { return t.sep }

// IsShort reports whether the current row lacks cells that it cannot be read without.
func (t *Table) IsShort() bool {
	return t.Rows.IsOpen() && t.Rows.Count() < t.wholeWidth || t.Rows.Count() < t.alignedWidth
}

// IsEmpty reports whether the current row's cells hold nothing.
func (t *Table) IsEmpty() bool { return isEmpty(t.Rows, t.sep) }

func isEmpty(rows *scan.Rows, sep byte) bool {
	for _, c := range rows.Cells(0, rows.Count()) {
		if c != sep && c > ' ' { // control codes are nothing, such as the 0x1A that ends a file of DOS
			return false
		}
	}
	return true
}

// End returns why the rows ended: io.EOF if all is well.
func (t *Table) End() error {
	err := t.Rows.Err()
	var worded *fault.Error
	if errors.Is(err, io.EOF) || errors.As(err, &worded) {
		return err
	}
	return input.ReadError(err)
}
