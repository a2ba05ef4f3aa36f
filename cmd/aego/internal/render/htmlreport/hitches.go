package htmlreport

import (
	"fmt"
	"strings"

	"github.com/aego-tools/aego/cmd/aego/internal/render/internal/rowview"
	"github.com/aego-tools/aego/cmd/aego/internal/render/terminal"
	"github.com/aego-tools/aego/simulate"
	"github.com/aego-tools/aego/simulate/clock"
)

const (
	maxCloseUps       = 20
	closeUpNeighbours = 3 // on each side of the hitch
	maxColumns        = 24
	maxNoteWidth      = 80
)

// hitchTables shows the worst hitches close up, in a table each.
type hitchTables struct {
	Groups      []columnGroup
	Columns     []rowview.Column
	CloseUps    []closeUp
	MoreHitches bool // there may be more than are shown
}

// A columnGroup is a heading over Span columns.
type columnGroup struct {
	Name string
	Span int
}

// A closeUp is a hitch with its neighbours.
type closeUp struct {
	Frame string
	Text  string // what the limits did to it
	Rows  []closeUpRow
}

type closeUpRow struct {
	Cells    []cell
	Note     string
	Width    float64 // of its bar, in percent of the hitch's
	Troubled bool
}

type cell struct {
	Text    string
	IsMinor bool
}

func newHitchTables(hitches []*rowview.Window, columns []rowview.Column, limits clock.Limits, result simulate.Result) hitchTables {
	columns = columns[:min(len(columns), maxColumns)]
	tables := hitchTables{Groups: groupsOf(columns), Columns: columns, MoreHitches: len(hitches) == maxCloseUps}
	for _, window := range hitches {
		hitch := window.Centre()
		table := closeUp{Frame: terminal.Grouped(hitch.Frame), Text: rowview.Explain(hitch, limits)}
		if result.Trace.Profiled {
			table.Frame += fmt.Sprintf(" (engine frame %d)", hitch.EngineFrame)
		}
		if result.Summary.Timed {
			table.Frame += ", at " + clock.FormatTime(hitch.Start)
		}
		for i := range window.Rows {
			table.Rows = append(table.Rows, newCloseUpRow(&window.Rows[i], hitch, columns))
		}
		tables.CloseUps = append(tables.CloseUps, table)
	}
	return tables
}

func groupsOf(columns []rowview.Column) []columnGroup {
	var groups []columnGroup
	for i, column := range columns {
		if i == 0 || column.Group != columns[i-1].Group {
			groups = append(groups, columnGroup{Name: column.Group.Name})
		}
		groups[len(groups)-1].Span++
	}
	return groups
}

func newCloseUpRow(row, hitch *clock.Row, columns []rowview.Column) closeUpRow {
	const nanosecond = 1e-9 // stands in for a hitch of no length, which cannot be divided by
	note := strings.TrimSpace(rowview.Trouble(row) + " " + rowview.Controls(row))
	out := closeUpRow{
		Note:     terminal.Shorten(terminal.Clean(note), maxNoteWidth),
		Width:    barWidth(row.WallDt, max(hitch.WallDt, nanosecond)),
		Troubled: row.Troubled(),
	}
	for _, column := range columns {
		out.Cells = append(out.Cells, cell{Text: column.Cell(row), IsMinor: column.IsMinor()})
	}
	return out
}
