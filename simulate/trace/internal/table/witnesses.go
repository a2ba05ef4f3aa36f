package table

import (
	"github.com/aego-tools/aego/simulate/trace/internal/column"
	"github.com/aego-tools/aego/simulate/trace/internal/doubt"
	"github.com/aego-tools/aego/simulate/trace/internal/number"
	"github.com/aego-tools/aego/simulate/trace/internal/scan"
)

// Witnesses reads the clocks and the counter that stand beside a table's frames.
type Witnesses struct {
	rows     *scan.Rows
	clocks   []*column.Clock
	counter  int // its column, or -1
	twins    []*column.Column
	evidence doubt.Evidence

	row   int64   // rows so far
	total float64 // the sum of their frames
}

// rowsInFull is how many rows are all looked at. Past them, a look at one row of
// each block tells nearly as much, and costs nearly nothing.
const rowsInFull = 10_000

// Witnesses returns those of the table's sample. everyFrame says how to make the
// tool record every frame, and may be empty.
func (t *Table) Witnesses(frames *column.Column, everyFrame string) *Witnesses {
	w := &Witnesses{rows: t.Rows, clocks: t.Sample.Clocks(frames), counter: t.Sample.Counter(frames)}
	w.evidence.EveryFrame = everyFrame
	for _, c := range w.clocks {
		w.evidence.Clocks = append(w.evidence.Clocks, &doubt.Clock{
			Name:           c.Name,
			Unit:           c.Unit,
			MayBeScaled:    c.MayBeScaled,
			MayBeDurations: c.MayBeDurations,
			BesideRates:    frames.Unit == number.PerSecond,
		})
	}
	if w.counter >= 0 {
		w.evidence.Counter = &doubt.Counter{Name: t.Sample.Name(w.counter)}
	}
	const fewestInSample = 5 // fewer could be frames in flight, say
	if n := t.Sample.FramesPerRow(frames); n >= fewestInSample {
		w.evidence.Seen = []doubt.Doubt{doubt.New(doubt.Sampled,
			"this log is sampled: by its count of frames, a row stands for about %.0f, so it misses most hitches; record a row for every frame", n)}
	}
	return w
}

// Compare holds the frames against their twins. If there are any, every row must be seen.
func (w *Witnesses) Compare(frames *column.Column, twins []*column.Column) {
	w.twins = twins
	for _, twin := range twins {
		w.evidence.Twins = append(w.evidence.Twins, &doubt.Twin{Name: twin.Name, FramesName: frames.Name})
	}
}

// IgnoreCounter lets the counter have gaps.
func (w *Witnesses) IgnoreCounter() {
	w.counter = -1
	w.evidence.Counter = nil
}

// Any reports whether there is a clock or a counter.
func (w *Witnesses) Any() bool { return len(w.clocks) > 0 || w.counter >= 0 }

// MayPass reports whether rows may go by unseen.
func (w *Witnesses) MayPass() bool { return len(w.twins) == 0 && (w.row >= rowsInFull || !w.Any()) }

// SeeFrame reads the current row, which gave a frame of wall seconds.
func (w *Witnesses) SeeFrame(wall float64) {
	w.total += wall
	if w.rows.IsOpen() && w.isCut() {
		return
	}
	w.row++
	for i, twin := range w.twins {
		length, _ := twin.Read(w.rows.Cell(twin.Index), w.rows.Line()) // a bad cell of its is 0, and no evidence
		w.evidence.Twins[i].See(wall, length)
	}
	if n, ok := w.count(); ok {
		if w.evidence.Counter.Falls(n) {
			w.Restart()
		}
		w.evidence.Counter.See(n, w.row)
	}
	for i, c := range w.clocks {
		if reading, ok := c.Read(w.rows.Cell(c.Index)); ok {
			w.evidence.Clocks[i].See(reading, wall, w.total)
		}
	}
}

// isCut reports whether the current row ends in a witness's cell, whose last digits may be missing.
func (w *Witnesses) isCut() bool {
	last := w.rows.Count() - 1
	for _, c := range w.clocks {
		if c.Index == last {
			return true
		}
	}
	return w.counter == last
}

// SeeRowWithoutFrame reads the counter of the current row. A row that has no
// number either, such as a note, is none of those that the counter counts.
func (w *Witnesses) SeeRowWithoutFrame() {
	if n, ok := w.count(); ok && !w.rows.IsOpen() {
		w.row++
		w.evidence.Counter.See(n, w.row)
	}
}

func (w *Witnesses) count() (int64, bool) {
	cell := w.rows.Cell(w.counter)
	if len(cell) == 0 {
		return 0, false
	}
	return column.ParseCount(cell)
}

// Pass counts the frames of rows that went by unseen.
func (w *Witnesses) Pass(walls []float64) {
	w.row += int64(len(walls))
	if len(w.clocks) == 0 {
		return
	}
	for _, wall := range walls {
		w.total += wall
	}
}

// Restart says that a header or another session has come, after which a clock may jump.
func (w *Witnesses) Restart() {
	for _, c := range w.evidence.Clocks {
		c.Restart()
	}
	if w.counter >= 0 {
		w.evidence.Counter.SeeHeader()
	}
}

// Weigh returns the doubts about the rows so far.
func (w *Witnesses) Weigh() []doubt.Doubt { return w.evidence.Weigh() }
