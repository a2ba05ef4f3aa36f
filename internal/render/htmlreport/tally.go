package htmlreport

import (
	"fmt"
	"slices"
	"strings"
)

// A tally collects what lanes have, so that the page says each thing once.
type tally[T comparable] struct {
	order []T
	lanes map[T][]string
}

// A tallied is one thing of a tally.
type tallied[T comparable] struct {
	Value T
	Lanes string // those that have it, as in "[1] [3]"; empty if all do
}

// add notes that the lane with that index has value.
func (t *tally[T]) add(value T, lane int) {
	if t.lanes == nil {
		t.lanes = map[T][]string{}
	}
	if t.lanes[value] == nil {
		t.order = append(t.order, value)
	}
	t.lanes[value] = slices.Compact(append(t.lanes[value], fmt.Sprintf("[%d]", lane+1)))
}

// Entries returns each thing in the order in which it was first added. It takes the count of all lanes.
func (t tally[T]) Entries(lanes int) []tallied[T] {
	entries := make([]tallied[T], len(t.order))
	for i, value := range t.order {
		entries[i].Value = value
		if len(t.lanes[value]) < lanes {
			entries[i].Lanes = strings.Join(t.lanes[value], " ")
		}
	}
	return entries
}
