package timing

import (
	"strings"

	"github.com/aego-tools/aego/internal/term"
	"github.com/aego-tools/aego/simulate/clock"
)

// A scenario member's name, and the text in a cell, are shortened to these widths.
const (
	maxOwnerWidth = 20
	maxTextWidth  = 40
)

// emptyCell fills a cell in which nothing happened, so that the rest stand out.
const emptyCell = "·"

// runsField counts a member's updates in a frame. It has no column of its own:
// the cell of the member's delta shows it.
const runsField = "runs"

// A fieldFormat says how one field of a scenario member is shown.
type fieldFormat struct {
	title     string
	priority  priority
	showsZero bool // zero is a value here, and not "nothing happened"
}

// formatOf returns how a field is shown. An unknown field is titled by its name, so a
// model may add fields freely.
func formatOf(field string) fieldFormat {
	format := fieldFormat{title: field, priority: memberPriority}
	switch field {
	case "dt":
		format.title = "ms"
	case "fixed_runs":
		format.title = "fixed"
		format.priority = fixedRunsPriority
	case "timer":
		format.priority = timerPriority
	case "paused":
		format.priority = pausedPriority
	case "credit":
		format.priority = creditPriority
	case "age":
		format.showsZero = true
	}
	return format
}

// memberColumns returns the columns of a scenario's members, a group for each member.
func memberColumns(extra []clock.Column) []tableColumn {
	var columns []tableColumn
	for i, column := range extra {
		if column.Owner == "" || column.Field == runsField {
			continue
		}
		format := formatOf(column.Field)
		cell := func(r *clock.Row) string { return valueCell(r.Extra[i], column.Kind, format) }
		if column.Kind == clock.Seconds {
			runs := runsOf(column.Owner, extra)
			cell = func(r *clock.Row) string { return deltaCell(r.Extra[i].Number, runs(r)) }
		}
		columns = append(columns, tableColumn{
			group:    columnGroup{name: term.Shorten(term.Clean(column.Owner), maxOwnerWidth)},
			title:    format.title,
			priority: format.priority,
			cell:     func(out []byte, r *clock.Row) []byte { return append(out, cell(r)...) },
		})
	}
	return columns
}

// runsOf reads how often a member ran in a frame. A member with no such column runs once a frame.
func runsOf(owner string, extra []clock.Column) rowNumber {
	column := clock.Column{Owner: owner, Field: runsField}
	if runs := numberNamed(column.Name(), extra); runs != nil {
		return runs
	}
	return func(*clock.Row) float64 { return 1 }
}

// deltaCell shows a member's delta with its count of runs: "16.7", "2×16.7" or an empty cell.
func deltaCell(seconds, runs float64) string {
	switch {
	case runs > 1:
		return withDecimals(runs, 0) + "×" + milliseconds(seconds)
	case runs == 1:
		return milliseconds(seconds)
	}
	return emptyCell
}

func valueCell(cell clock.Cell, kind clock.Kind, format fieldFormat) string {
	switch {
	case cell.Text != "":
		return term.Shorten(cell.Text, maxTextWidth)
	case kind == clock.Amount:
		return withDecimals(cell.Number, 2)
	case cell.Number == 0 && !format.showsZero:
		return emptyCell
	case kind == clock.Flag:
		return "yes"
	}
	return Significant(cell.Number, 6)
}

// ListMembers lists what a scenario's members did in these rows. Its members are
// its systems, scripts, coroutines and machines.
func (s Setup) ListMembers(rows []clock.Row) List {
	const maxColumns = 24
	columns := append([]tableColumn{{title: "frame", cell: frameCell}}, memberColumns(s.Run.Columns())...)
	columns = columns[:min(len(columns), maxColumns)]
	list := List{Titles: convert(columns, func(c tableColumn) string { return strings.TrimSpace(c.group.name + " " + c.title) })}
	for i := range rows {
		list.Rows = append(list.Rows, convert(columns, func(c tableColumn) string { return term.Clean(string(c.cell(nil, &rows[i]))) }))
	}
	return list
}
