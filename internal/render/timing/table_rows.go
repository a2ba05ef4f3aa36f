package timing

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/aego-tools/aego/internal/words"

	"github.com/aego-tools/aego/simulate/clock"
)

// An excerpt keeps the worst frames of a stream, each with its neighbours, in
// memory that does not grow with the stream.
//
// A frame is troubled if a limit took something from it. An unbroken run of
// troubled frames is a burst. A burst takes one window, around its worst frame,
// so that a slow stretch cannot crowd out the other hitches.
type excerpt struct {
	maxWindows int
	neighbours int // on each side of a window's centre

	recent []clock.Row // a ring of the last rows: the newest, and the neighbours before it
	seen   int         // rows so far

	windows []*Window
	newest  *Window  // the window that was centred last
	inBurst bool     // every frame since the centre of newest has been troubled
	mildest severity // of the windows; a frame must be worse to take one over
}

// A Window is a frame with its neighbours.
type Window struct {
	Rows     []clock.Row
	centre   int64 // the frame's number
	severity severity
}

// Centre returns the row that the window is about.
func (w *Window) Centre() *clock.Row {
	i := slices.IndexFunc(w.Rows, func(row clock.Row) bool { return row.Frame == w.centre })
	return &w.Rows[i]
}

// A severity ranks a frame. Troubled frames rank above the rest, then those
// that lost more time, then the longer.
type severity struct {
	troubled bool
	lost     float64 // in whole microseconds, so that rounding errors do not decide
	length   float64
}

func severityOf(row *clock.Row) severity {
	return severity{troubled: row.Troubled(), lost: math.Round(row.Lost * 1e6), length: row.WallDt}
}

func (a severity) worseThan(b severity) bool {
	if a.troubled != b.troubled {
		return a.troubled
	}
	if a.lost != b.lost {
		return a.lost > b.lost
	}
	return a.length > b.length
}

// newExcerpt returns an excerpt of up to that many frames, with that many
// neighbours on each side.
func newExcerpt(frames, neighbours int) *excerpt {
	return &excerpt{maxWindows: frames, neighbours: neighbours, recent: make([]clock.Row, neighbours+1)}
}

// Add takes the next row of the stream. It copies what it keeps.
func (e *excerpt) Add(row *clock.Row) {
	row.CopyTo(&e.recent[e.seen%len(e.recent)])
	e.seen++
	rank := severityOf(row)
	e.inBurst = e.inBurst && rank.troubled
	isNeighbour := e.newest != nil && row.Frame <= e.newest.centre+int64(e.neighbours)
	switch {
	case (isNeighbour || e.inBurst) && rank.worseThan(e.newest.severity):
		e.centreOn(e.newest, row)
	case isNeighbour:
		e.newest.Rows = appendCopy(e.newest.Rows, row)
	case e.inBurst:
		// The burst has its window already.
	case len(e.windows) < e.maxWindows:
		window := &Window{}
		e.windows = append(e.windows, window)
		e.centreOn(window, row)
	case rank.worseThan(e.mildest):
		e.centreOn(e.mildestWindow(), row)
	}
}

// centreOn moves a window to the newest row.
func (e *excerpt) centreOn(w *Window, row *clock.Row) {
	w.centre = row.Frame
	w.severity = severityOf(row)
	w.Rows = w.Rows[:0]
	for i := max(e.seen-len(e.recent), 0); i < e.seen; i++ {
		w.Rows = appendCopy(w.Rows, &e.recent[i%len(e.recent)])
	}
	e.newest = w
	e.mildest = e.mildestWindow().severity
	e.inBurst = w.severity.troubled
}

// mildestWindow returns the window to give up next. Of equals that is the
// latest, since the first of a kind is the one to show.
func (e *excerpt) mildestWindow() *Window {
	mildest := e.windows[0]
	for _, w := range e.windows {
		isLaterEqual := w.severity == mildest.severity && w.centre > mildest.centre
		if mildest.severity.worseThan(w.severity) || isLaterEqual {
			mildest = w
		}
	}
	return mildest
}

// Hitches returns the windows of troubled frames, in frame order.
func (e *excerpt) Hitches() []*Window {
	return slices.DeleteFunc(e.inFrameOrder(), func(w *Window) bool { return !w.severity.troubled })
}

// Longest returns the window with the longest centre, the first of equals.
// The excerpt must have taken a row.
func (e *excerpt) Longest() *Window {
	return slices.MaxFunc(e.inFrameOrder(), func(a, b *Window) int {
		return cmp.Compare(a.severity.length, b.severity.length)
	})
}

func (e *excerpt) inFrameOrder() []*Window {
	windows := slices.Clone(e.windows)
	slices.SortFunc(windows, func(a, b *Window) int { return cmp.Compare(a.centre, b.centre) })
	return windows
}

// mergeRows returns the rows of all the lists in frame order. Of a frame that several
// have, it takes the row of the first.
func mergeRows(lists ...[]clock.Row) []clock.Row {
	rows := slices.Concat(lists...)
	slices.SortStableFunc(rows, func(a, b clock.Row) int { return cmp.Compare(a.Frame, b.Frame) })
	return slices.CompactFunc(rows, func(a, b clock.Row) bool { return a.Frame == b.Frame })
}

// appendCopy appends a deep copy of row, which its clock is about to overwrite.
func appendCopy(rows []clock.Row, row *clock.Row) []clock.Row {
	// Unlike append, this keeps the slices of a row that was here before, for reuse.
	rows = slices.Grow(rows, 1)
	rows = rows[:len(rows)+1]
	row.CopyTo(&rows[len(rows)-1])
	return rows
}

const (
	wokeField  = "woke"  // the yields of a coroutine that ended in a frame
	stateField = "state" // a machine's active state
)

// eventRows keeps the first rows in which an event applies, a coroutine wakes or a machine changes state.
type eventRows struct {
	rows  []clock.Row
	count int64 // of all such rows, kept or not

	maxRows int
	// These two go by index into a row's Extra.
	wakeCells []int
	states    map[int]string // as of the last row
}

// newEventRows keeps up to maxRows rows, whose Extra is described by extra.
func newEventRows(maxRows int, extra []clock.Column) *eventRows {
	e := &eventRows{maxRows: maxRows, states: map[int]string{}}
	for i, column := range extra {
		switch column.Field {
		case wokeField:
			e.wakeCells = append(e.wakeCells, i)
		case stateField:
			e.states[i] = ""
		}
	}
	return e
}

// add takes the next row. It copies what it keeps.
func (e *eventRows) add(row *clock.Row) {
	woke := func(cell int) bool { return row.Extra[cell].Text != "" }
	hasChanged := false
	for cell, before := range e.states {
		e.states[cell] = row.Extra[cell].Text
		hasChanged = hasChanged || before != "" && before != row.Extra[cell].Text
	}
	if len(row.Events) == 0 && !hasChanged && !slices.ContainsFunc(e.wakeCells, woke) {
		return
	}
	e.count++
	if len(e.rows) < e.maxRows {
		e.rows = appendCopy(e.rows, row)
	}
}

// describe says, for a caption, which rows were kept.
func (e *eventRows) describe() string {
	if e.count > int64(len(e.rows)) {
		return fmt.Sprintf("the first %d of the %s with an event, a wake or a change of state", len(e.rows), words.Grouped(e.count))
	}
	return "those with an event, a wake or a change of state"
}
