package timing

import (
	"slices"

	"github.com/aego-tools/aego/simulate/clock"
)

const (
	wokeField  = "woke"  // the yields of a coroutine that ended in a frame
	stateField = "state" // a machine's active state
)

// Happenings keeps the first rows in which an event applies, a coroutine wakes or a machine changes state.
type Happenings struct {
	Rows  []clock.Row
	Count int64 // of all such rows, kept or not

	maxRows int
	// These are by indexes into a row's Extra.
	wakeCells []int
	states    map[int]string // as of the last row
}

// NewHappenings keeps up to maxRows rows, whose Extra is described by extra.
func NewHappenings(maxRows int, extra []clock.Column) *Happenings {
	h := &Happenings{maxRows: maxRows, states: map[int]string{}}
	for i, column := range extra {
		switch column.Field {
		case wokeField:
			h.wakeCells = append(h.wakeCells, i)
		case stateField:
			h.states[i] = ""
		}
	}
	return h
}

// Add takes the next row of the stream. It copies what it keeps.
func (h *Happenings) Add(row *clock.Row) {
	woke := func(cell int) bool { return row.Extra[cell].Text != "" }
	hasChanged := false
	for cell, before := range h.states {
		h.states[cell] = row.Extra[cell].Text
		hasChanged = hasChanged || before != "" && before != row.Extra[cell].Text
	}
	if len(row.Events) == 0 && !hasChanged && !slices.ContainsFunc(h.wakeCells, woke) {
		return
	}
	h.Count++
	if len(h.Rows) < h.maxRows {
		h.Rows = AppendRow(h.Rows, row)
	}
}
