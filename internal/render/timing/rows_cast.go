package timing

import (
	"github.com/aego-tools/aego/internal/term"
	"github.com/aego-tools/aego/simulate/clock"
)

// A longer name of a member, or a longer text in a cell, is shortened.
const (
	maxOwnerWidth = 20
	maxTextWidth  = 40
)

// nothing fills a cell in which nothing happened, so that the rest stand out.
const nothing = "·"

// runsField counts a member's updates in a frame. It has no column of its own:
// the cell of the member's delta shows it.
const runsField = "runs"

// A fieldLook says how one field of a member of the cast is shown.
type fieldLook struct {
	title     string
	priority  Priority
	showsZero bool // zero is a value here, and not "nothing happened"
}

// lookOf gives a field that it does not know its own name as a title, so a
// model may add fields freely.
func lookOf(field string) fieldLook {
	look := fieldLook{title: field, priority: castPriority}
	switch field {
	case "dt":
		look.title = "ms"
	case "fixed_runs":
		look.title = "fixed"
		look.priority = fixedRunsPriority
	case "timer":
		look.priority = timerPriority
	case "paused":
		look.priority = pausedPriority
	case "credit":
		look.priority = creditPriority
	case "age":
		look.showsZero = true
	}
	return look
}

// castColumns returns the columns of a scenario's members, a group for each member.
func castColumns(extra []clock.Column) []Column {
	var columns []Column
	for i, column := range extra {
		if column.Owner == "" || column.Field == runsField {
			continue
		}
		look := lookOf(column.Field)
		cell := func(r *clock.Row) string { return valueCell(r.Extra[i], column.Kind, look) }
		if column.Kind == clock.Seconds {
			runs := runsOf(column.Owner, extra)
			cell = func(r *clock.Row) string { return deltaCell(r.Extra[i].Number, runs(r)) }
		}
		columns = append(columns, Column{
			Group:    Group{Name: term.Shorten(term.Clean(column.Owner), maxOwnerWidth)},
			Title:    look.title,
			Priority: look.priority,
			Cell:     cell,
		})
	}
	return columns
}

// runsOf reads how often a member ran. One that keeps no count runs once a frame.
func runsOf(owner string, extra []clock.Column) number {
	column := clock.Column{Owner: owner, Field: runsField}
	if runs := numberNamed(column.Name(), extra); runs != nil {
		return runs
	}
	return func(*clock.Row) float64 { return 1 }
}

// deltaCell shows a member's delta with its count of runs: "16.7", "2×16.7" or nothing.
func deltaCell(seconds, runs float64) string {
	switch {
	case runs > 1:
		return withDecimals(runs, 0) + "×" + milliseconds(seconds)
	case runs == 1:
		return milliseconds(seconds)
	}
	return nothing
}

func valueCell(cell clock.Cell, kind clock.Kind, look fieldLook) string {
	switch {
	case cell.Text != "":
		return term.Shorten(cell.Text, maxTextWidth)
	case kind == clock.Amount:
		return withDecimals(cell.Number, 2)
	case cell.Number == 0 && !look.showsZero:
		return nothing
	case kind == clock.Flag:
		return "yes"
	}
	return term.Significant(cell.Number, 6)
}
