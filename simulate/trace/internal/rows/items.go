package rows

import (
	"errors"
	"io"
	"time"
)

// An itemReader gives the records of a file that does not have one on each line: the items of JSON or of a list.
type itemReader interface {
	// next fills r, which is empty, and returns its line. At the end it returns io.EOF.
	next(r *record) (line int64, err error)
}

// itemTable is the [Table] of such records.
type itemTable struct {
	items   itemReader
	shape   *shape
	matcher *matcher
	record  record
	block   Block
	others  otherRun
	err     error // what follows the last block
}

// newItemTable takes the first records, which may end anywhere, and then all of them.
func newItemTable(head, all itemReader, asked string, isWhole bool) (*itemTable, error) {
	t := &itemTable{items: all}
	var records []*record
	for len(records) < SampleRows {
		t.record.reset()
		if _, err := head.next(&t.record); err != nil {
			break
		}
		records = append(records, t.record.clone())
	}
	t.shape = learn(records, asked, isWhole)
	if t.shape == nil {
		if _, err := all.next(&t.record); err != nil && !errors.Is(err, io.EOF) {
			return nil, ReadError(err)
		}
	}
	return t, t.shape.check()
}

func (t *itemTable) Sample() *Sample { return t.shape.sample }

func (t *itemTable) Select(columns []Column) { t.matcher = t.shape.matcher(columns) }

// WaitUntil implements [Table]. One line or one document is not written live.
func (t *itemTable) WaitUntil(time.Time) bool { return true }

func (t *itemTable) Next() (*Block, error) {
	const blockRows = 4096
	if t.err != nil {
		return nil, t.err
	}
	b := &t.block
	b.reset()
	for len(b.Rows) < blockRows && len(b.copies) < blockSize {
		t.record.reset()
		line, err := t.items.next(&t.record)
		if err != nil {
			t.err = endOrReadError(err)
			break
		}
		if len(b.Rows) == 0 {
			b.firstLine = line
		}
		b.lines = int32(line - b.firstLine)
		row, cells := b.addRow(len(t.matcher.columns))
		t.matcher.fill(b, row, cells, &t.record)
		if t.others.wantsLook(row) {
			t.others.look(row, &t.record)
		}
	}
	return b, nil
}

// jsonItems reads JSON whose records are the items of its arrays, or its values one after another.
type jsonItems struct {
	j *JSON
	// linesBefore is how many lines of the file precede the reader.
	linesBefore int64
	// onlyFirst leaves out all that follows the first array.
	onlyFirst bool
	// arraysAreRows makes each outermost array a record, and not its items.
	arraysAreRows bool

	inArray, isDone bool
}

func (v *jsonItems) next(r *record) (int64, error) {
	j := v.j
	for !v.isDone && (v.inArray || !j.AtEnd()) {
		kind := j.peek()
		opens := kind == '[' && !v.inArray && !v.arraysAreRows
		closes := kind == ']' && v.inArray
		if !opens && !closes {
			line, err := j.readRecord(r)
			return line + v.linesBefore, j.Explain(err)
		}
		if _, err := j.decoder.ReadToken(); err != nil {
			return 0, j.Explain(err)
		}
		v.inArray = opens
		v.isDone = closes && v.onlyFirst
	}
	return 0, io.EOF
}
