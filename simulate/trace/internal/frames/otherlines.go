package frames

import "github.com/aego-tools/aego/simulate/trace/internal/rows"

// A heldLine is a line of another shape that has the next frame's number and a length. It is
// that frame, unless a line of the usual shape turns out to have the same number.
type heldLine struct {
	isSet  bool
	row    rows.Row
	cells  []rows.Cell
	number int64
	line   int64
}

// readOtherLine takes a line of a log that has another shape than the frames.
func (r *Reader) readOtherLine(row *rows.Row, cells []rows.Cell, line int64) error {
	a := r.stream.account
	if row.Kind == rows.OtherFrames {
		a.doubtLine(line, "around line %d, lines of another shape seem to hold frames too, and were left out; "+
			"log every frame in one way, or split the file there")
	}
	number, hasNumber := r.plan.numberIn(cells)
	isNumbered := hasNumber && cells[r.plan.counterSlot].State == rows.Number
	hasLength := cells[0].State == rows.Number && !r.plan.length.cumulative
	if row.Kind == rows.OtherFrames || !isNumbered || !hasLength {
		r.passOver(row, cells, line)
		return nil
	}
	if r.held.isSet && number == r.held.number+1 {
		if err := r.takeHeld(); err != nil {
			return err
		}
	}
	mayBeNext := a.counter.rows == 0 || a.counter.isNext(number)
	isBetter := !r.held.isSet || row.Kind == rows.LabelledLine && r.held.row.Kind != rows.LabelledLine || number != r.held.number
	if !isBetter || !mayBeNext {
		r.passOver(row, cells, line)
		return nil
	}
	r.dropHeld()
	r.held = heldLine{isSet: true, row: *row, cells: append(r.held.cells[:0], cells...), number: number, line: line}
	for slot, c := range cells {
		if c.State != rows.Number { // its text would not outlast the block
			r.held.cells[slot] = rows.Cell{}
		}
	}
	return nil
}

// passOver counts a line that is no frame, and notes the length that it has under the frames' label.
func (r *Reader) passOver(row *rows.Row, cells []rows.Cell, line int64) {
	r.otherLines.add(lineCount{1, line})
	if row.Kind != rows.LabelledLine || r.plan.length.cumulative {
		return
	}
	a := r.stream.account
	if length, _ := r.plan.length.read(cells[0]); length > a.longestInOthers {
		a.longestInOthers = length
		a.otherLine = line
	}
}

// settleHeld decides on the held line, now that a row of the usual shape has come.
func (r *Reader) settleHeld(cells []rows.Cell) error {
	number, ok := r.plan.numberIn(cells)
	isFirst := r.stream.account.counter.rows == 0
	if !ok || number == r.held.number || isFirst && number != r.held.number+1 {
		r.dropHeld()
		return nil
	}
	return r.takeHeld()
}

// releaseHeld decides on a line that is still held at the end of the file.
func (r *Reader) releaseHeld() error {
	if r.held.isSet && r.stream.account.counter.isNext(r.held.number) {
		return r.takeHeld()
	}
	r.dropHeld()
	return nil
}

func (r *Reader) takeHeld() error {
	r.held.isSet = false
	return r.readFrames(r.block.RunOf(r.held.row, r.held.cells, r.held.line), 0)
}

func (r *Reader) dropHeld() {
	if r.held.isSet {
		r.held.isSet = false
		r.passOver(&r.held.row, r.held.cells, r.held.line)
	}
}
