package trace

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
)

// A table is delimited text with a known layout, read row by row.
type table struct {
	*input
	layout
	*scanner
	sample      [][]string // the first rows
	sampleLines []int64
	width       int // the fewest cells that a whole row has
	// fewest is the cells below which a row aligned with spaces has a gap, so that
	// its cells cannot be told apart.
	fewest  int
	tidy    bool // the frame time is the last cell of every sampled row, between commas
	counted bool // the first column is a frame counter
	skipped skippedRows
}

func (in *input) newTable(l layout) *table {
	t := &table{input: in, layout: l, width: len(l.columns), scanner: newScanner(in.reader(), l.sep, 256<<10)}
	t.skipLines(l.skip)
	head := newScanner(bytes.NewReader(in.head), l.sep, len(in.head)+1)
	for head.skipLines(l.skip); len(t.sample) < sampleRows && head.next() && (in.whole || !head.open); {
		if head.isEmpty() {
			continue
		}
		row := make([]string, min(head.count, len(l.columns)+1))
		for i := range row {
			row[i] = text(trim(head.cell(i)))
		}
		t.sampleLines = append(t.sampleLines, head.line)
		if t.sample = append(t.sample, row); !head.open || len(t.sample) == 1 {
			t.width = min(t.width, head.count)
		}
	}
	if l.sep == sepSpaces && len(t.sample) > 0 {
		counts := make([]int, len(t.sample))
		for i, row := range t.sample {
			counts[i] = len(row)
		}
		slices.Sort(counts)
		t.fewest = min(counts[len(counts)/2], l.required())
	}
	return t
}

// isShort reports whether the current row lacks cells that it cannot be read without.
func (t *table) isShort() bool { return t.open && t.count < t.width || t.count < t.fewest }

// isEmpty reports whether the row's cells hold nothing.
func (s *scanner) isEmpty() bool {
	for _, c := range s.cells(0, s.count) {
		if c != s.sep && c > ' ' && c != 0x1A { // 0x1A ends a file of DOS
			return false
		}
	}
	return true
}

// sampled returns the sample's cells of a column, without the missing ones.
func (t *table) sampled(index int) []string {
	var cells []string
	for _, row := range t.sample {
		if index < len(row) && !isMissing([]byte(row[index])) {
			cells = append(cells, row[index])
		}
	}
	return cells
}

func (t *table) columnName(index int) string {
	if index < len(t.columns) && t.columns[index] != "" {
		return t.columns[index]
	}
	return "column " + strconv.Itoa(index+1)
}

func (t *table) listColumns() string {
	const shown = 40
	var names []string
	for i := range min(len(t.columns), shown) {
		names = append(names, t.columnName(i))
	}
	if len(t.columns) > shown {
		names = append(names, fmt.Sprintf("and %d more", len(t.columns)-shown))
	}
	return strings.Join(names, ", ")
}

// choose returns the column of Options.Column or, without that, the first of
// the folded names that is there.
func (t *table) choose(names ...string) (int, error) {
	want := t.opts.Column
	index := indexOf(t.columns, names...)
	if want != "" {
		if index = slices.Index(t.columns, want); index < 0 && fold(want) != "" {
			index = indexOf(t.columns, fold(want))
		}
		if n, err := strconv.Atoi(strings.TrimPrefix(want, "column ")); index < 0 && err == nil && n <= len(t.columns) {
			index = max(n, 0) - 1
		}
	}
	switch {
	case index >= 0:
		return index, nil
	case want != "":
		return 0, t.errorf(t.header, "there is no column %q; the columns are %s", want, t.listColumns())
	}
	return 0, t.errorf(t.header, "cannot tell which column holds the frame times; choose one with --column: %s", t.listColumns())
}

// failure returns the error that ended the rows, if any did.
func (t *table) failure() error {
	switch {
	case errors.Is(t.err, errLongLine), errors.Is(t.err, errOpenQuote):
		return t.errorf(t.line, "%v", t.err)
	case t.err != nil:
		return t.readError(t.err)
	}
	return nil
}

// skippedRows counts rows without a frame time.
type skippedRows struct{ count, firstLine int64 }

func (s *skippedRows) add(line int64) { s.merge(skippedRows{1, line}) }

func (s *skippedRows) merge(other skippedRows) {
	if s.count == 0 || other.count > 0 && other.firstLine < s.firstLine {
		s.firstLine = other.firstLine
	}
	s.count += other.count
}

func (t *table) noteSkipped() {
	if s := t.skipped; s.count == 1 {
		t.warnings = append(t.warnings, fmt.Sprintf("skipped 1 row that has no frame time or is cut short, on line %d", s.firstLine))
	} else if s.count > 1 {
		t.warnings = append(t.warnings, fmt.Sprintf("skipped %d rows that have no frame time or are cut short, the first on line %d", s.count, s.firstLine))
	}
}

// finish returns why the rows ended: io.EOF if all is well.
func (t *table) finish() error {
	t.noteSkipped()
	return cmp.Or(t.failure(), io.EOF)
}

// stream makes the trace yield c. If beside is not nil, it sees each row first,
// and may return errNoFrame to pass over the row or io.EOF to end the table.
func (t *table) stream(c *column, beside func(*Batch) error) {
	t.info.Column, t.info.Unit, t.info.Cumulative = c.name, c.unit.String(), c.cumulative
	t.fill = func(b *Batch) error {
		for len(b.Walls) < batchSize && len(b.Controls) < batchSize/8 {
			if !t.next() {
				return t.finish()
			}
			wall, err := 0.0, error(nil)
			if beside != nil {
				err = beside(b)
			}
			if err == nil {
				wall, err = t.frameTime(c)
			}
			switch {
			case err == nil && beside == nil && c.isDirect():
				b.Walls = t.usualRows(c, append(b.Walls, wall))
			case err == nil:
				b.Walls = append(b.Walls, wall)
			case errors.Is(err, io.EOF):
				return t.finish()
			case !errors.Is(err, errNoFrame):
				return err
			}
		}
		return nil
	}
}

// captureTable returns the table under a capture tool's header.
func (in *input) captureTable(is func([]string) bool, expected string) (*table, error) {
	l, ok := in.findHeader(is)
	if !ok {
		return nil, in.errorf(0, "this is no %s: expected a header with %s; leave out --trace-format to have the format detected", in.info.Title(), expected)
	}
	return in.newTable(l), nil
}
