package rowview

import (
	"slices"

	"github.com/aego-tools/aego/simulate/clock"
)

// wokeField holds the yields of a coroutine that ended in a frame.
const wokeField = "woke"

// Happenings keeps the first rows in which an event applies or a coroutine wakes.
type Happenings struct {
	Rows  []clock.Row
	Count int64 // of all such rows, kept or not

	maxRows   int
	wakeCells []int // indexes into a row's Extra
}

// NewHappenings keeps up to maxRows rows, whose Extra is described by extra.
func NewHappenings(maxRows int, extra []clock.Column) *Happenings {
	h := &Happenings{maxRows: maxRows}
	for i, column := range extra {
		if column.Field == wokeField {
			h.wakeCells = append(h.wakeCells, i)
		}
	}
	return h
}

// Add takes the next row of the stream. It copies what it keeps.
func (h *Happenings) Add(row *clock.Row) {
	woke := func(cell int) bool { return row.Extra[cell].Text != "" }
	if len(row.Events) == 0 && !slices.ContainsFunc(h.wakeCells, woke) {
		return
	}
	h.Count++
	if len(h.Rows) < h.maxRows {
		h.Rows = AppendRow(h.Rows, row)
	}
}
