package timing

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/aego-tools/aego/internal/words"
	"github.com/aego-tools/aego/simulate/clock"
)

// longestRows keeps the longest frame of a replay, with its neighbours. Of equals it keeps the first.
type longestRows struct {
	rows   []clock.Row
	frame  int64 // the number of the longest
	length float64

	recent [shownNeighbours + 1]clock.Row // a ring of the latest rows
	seen   int                            // rows so far
}

// add takes the next row. It copies what it keeps.
func (l *longestRows) add(row *clock.Row) {
	row.CopyTo(&l.recent[l.seen%len(l.recent)])
	l.seen++
	switch {
	case l.seen == 1 || row.WallDt > l.length:
		l.frame = row.Frame
		l.length = row.WallDt
		l.rows = l.rows[:0]
		for i := max(l.seen-len(l.recent), 0); i < l.seen; i++ {
			l.rows = appendCopy(l.rows, &l.recent[i%len(l.recent)])
		}
	case row.Frame <= l.frame+shownNeighbours:
		l.rows = appendCopy(l.rows, row)
	}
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
