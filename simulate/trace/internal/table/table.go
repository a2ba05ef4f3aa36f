// Package table finds the table in a text file, and reads frame times from its rows.
package table

import (
	"bytes"
	"errors"
	"io"

	"github.com/aego-tools/aego/simulate/trace/internal/column"
	"github.com/aego-tools/aego/simulate/trace/internal/input"
	"github.com/aego-tools/aego/simulate/trace/internal/number"
	"github.com/aego-tools/aego/simulate/trace/internal/scan"
)

const bufferSize = 256 << 10

// A Table is rows of cells under known headings. Sample changes where the table
// follows another header.
type Table struct {
	Sample *column.Sample
	Rows   *scan.Rows
	// RowsGrow is set if the tool adds columns as it goes, without naming them.
	RowsGrow bool

	layout  Layout
	scanner *scan.Scanner // nil if the rows are not delimited text
	widths  []int         // of the sample's rows
	fit     fit
	// sawForeign is set once a row has had another separator in it. Each row is then looked at by itself.
	sawForeign bool
}

// New returns the table of a file of delimited text, before its first row.
func New(f *input.File, l Layout) *Table {
	t := &Table{layout: l}
	t.scanner, t.Rows = l.open(f.Reader(), bufferSize)
	t.sampleText(f.Head, f.Whole)
	return t
}

// Of returns the table of rows that another reader has cut into cells. The head
// is the same rows, as far as the head of the file has them.
func Of(headings []string, head, all scan.Source, isWhole bool) *Table {
	t := &Table{layout: Layout{Sep: scan.NoSeparator, Headings: headings}, Rows: scan.NewRows(all)}
	t.takeSample(scan.NewRows(head), isWhole)
	return t
}

func (l *Layout) open(r io.Reader, size int) (*scan.Scanner, *scan.Rows) {
	scanner := scan.NewScanner(r, l.Sep, size)
	scanner.SkipLines(l.Skip)
	rows := scan.NewRows(scanner)
	if l.IsComment != nil {
		scanner.IsComment = l.IsComment
		rows.IsComment = l.IsComment
	}
	return scanner, rows
}

func (t *Table) sampleText(text []byte, isWhole bool) {
	_, rows := t.layout.open(bytes.NewReader(text), len(text)+1)
	t.takeSample(rows, isWhole)
}

// takeSample reads the first rows, up to another capture's header.
func (t *Table) takeSample(head *scan.Rows, isWhole bool) {
	l := &t.layout
	s := &column.Sample{Headings: l.Headings, Units: l.Units, HeaderLine: l.HeaderLine}
	t.Sample = s
	t.widths = nil
	wholeWidth := len(l.Headings)
	for len(s.Rows) < input.SampleRows && head.Next() && (isWhole || !head.IsOpen()) {
		if next, isHeader := l.headerAt(head); isHeader {
			if len(s.Rows) >= fewRows || !l.isSameAs(next) {
				break
			}
			continue
		}
		if isEmpty(head, l.Sep) {
			continue
		}
		cells := make([]string, min(head.Count(), len(l.Headings)))
		for i := range cells {
			cells[i] = scan.Text(number.Trim(head.Cell(i)))
		}
		s.Rows = append(s.Rows, column.Row{Line: head.Line(), Cells: cells})
		t.widths = append(t.widths, head.Count())
		if !head.IsOpen() || len(s.Rows) == 1 {
			wholeWidth = min(wholeWidth, filledWidth(head))
		}
	}
	s.IsWhole = isWhole && len(s.Rows) < input.SampleRows
	t.fit = fit{wholeWidth: wholeWidth}
	if l.Sep == scan.Spaces {
		t.fit.alignedWidth = min(t.medianWidth(1), l.required())
	}
}

// filledWidth counts a row's cells, but for the empty ones at its end.
func filledWidth(rows *scan.Rows) int {
	width := rows.Count()
	for width > 0 && len(number.Trim(rows.Cell(width-1))) == 0 {
		width--
	}
	return width
}

// Skim shows take the numbers that a skimmer finds in up to that many lines after the current
// row, which must be usual. It then passes over as many lines as take returns.
func (t *Table) Skim(k *scan.Skimmer, most int, take func(numbers []float64) int) {
	if t.scanner != nil {
		k.Pass(t.scanner, take(k.Look(t.scanner, t.Rows, most)))
	}
}

// StopSkimming ends the reading ahead that Skim may have begun. No more rows may be read.
func (t *Table) StopSkimming() {
	if t.scanner != nil {
		t.scanner.Stop()
	}
}

// Separator returns what stands between cells.
func (t *Table) Separator() byte { return t.layout.Sep }

// IsEmpty reports whether the current row's cells hold nothing.
func (t *Table) IsEmpty() bool { return isEmpty(t.Rows, t.layout.Sep) }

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
	if err := t.Rows.Err(); !errors.Is(err, io.EOF) {
		return input.ReadError(err)
	}
	return io.EOF
}
