package render

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/aego-tools/aego/simulate/clock"
)

// A column is one of a table that people read.
type column struct {
	group, title string
	shortGroup   string // for a group whose columns are narrower than its name
	name         string // in CSV
	cell         func(*clock.Row) string
	// worth decides which columns give way when the table is too wide: the lowest.
	worth int

	// Set by a grid.
	width   int
	heading string // of the group that it starts
}

const (
	droppedWorth = 15
	essential    = 100
)

func fixed(x float64, decimals int) string { return strconv.FormatFloat(x, 'f', decimals, 64) }

// tableColumns returns the columns that matter for a run, under plain headings
// or under the engine's own.
func tableColumns(r Replay) []column {
	const deltas, totals, steps = "this frame, ms", "since start, s", "fixed steps"
	times := []struct {
		column
		value func(*clock.Row) float64
	}{
		{column{group: deltas, title: "wall", name: "wall_dt", worth: essential}, func(r *clock.Row) float64 { return r.WallDt }},
		{column{group: deltas, title: "real", name: "real_dt", worth: 14}, func(r *clock.Row) float64 { return r.RealDt }},
		{column{group: deltas, title: "game", name: "game_dt", worth: 40}, func(r *clock.Row) float64 { return r.GameDt }},
		{column{group: totals, title: "wall", name: "wall_time", worth: 11}, func(r *clock.Row) float64 { return r.WallTime }},
		{column{group: totals, title: "real", name: "real_time", worth: 10}, func(r *clock.Row) float64 { return r.RealTime }},
		{column{group: totals, title: "game", name: "game_time", worth: 12}, func(r *clock.Row) float64 { return r.GameTime }},
	}
	columns := []column{{title: "frame", worth: essential, cell: func(r *clock.Row) string { return strconv.FormatInt(r.Frame, 10) }}}
	values := map[string]func(*clock.Row) float64{}
	headings := r.Run.Config().Model.Headings
	for _, t := range times {
		values[t.name] = t.value
		if t.cell = func(r *clock.Row) string { return fixed(t.value(r), 3) }; t.group == deltas {
			t.cell = func(r *clock.Row) string { return fixed(t.value(r)*1e3, 1) }
		}
		if headings == nil {
			columns = append(columns, t.column)
		}
	}
	var cast []column
	for i, c := range r.Run.Columns() {
		if values[c.Name()] = func(r *clock.Row) float64 { return r.Extra[i].Number }; c.Owner != "" && c.Field != "runs" {
			cast = append(cast, castColumn(c, i))
		}
	}
	for _, h := range headings {
		columns = append(columns, column{title: h.Title, worth: essential, cell: func(r *clock.Row) string { return fixed(values[h.Column](r), 3) }})
	}
	columns = append(columns, column{group: steps, title: "run", worth: essential, cell: func(r *clock.Row) string { return strconv.FormatInt(r.Steps, 10) }})
	if r.Run.Limits().MaxSteps > 0 {
		columns = append(columns, column{group: steps, title: "dropped", worth: droppedWorth, cell: func(r *clock.Row) string { return strconv.FormatInt(r.Dropped, 10) }})
	}
	columns = append(columns, column{group: steps, title: "alpha", worth: 13, cell: func(r *clock.Row) string { return fixed(r.Alpha, 2) }})
	for i, c := range columns {
		columns[i].shortGroup = map[string]string{deltas: "ms", totals: "s", steps: "steps"}[c.group]
	}
	return slices.Concat(columns, cast)
}

// nothing fills a cell in which nothing happened, so that the rest stand out.
const nothing = "·"

// castColumn shows the cell at index i. A delta stands for its count of runs
// too, which is the cell before it: "16.7", "2×16.7" or nothing.
func castColumn(c clock.Column, i int) column {
	out := column{
		group: shorten(Clean(c.Owner), 20), title: cmp.Or(map[string]string{"dt": "ms", "fixed_runs": "fixed"}[c.Field], c.Field),
		worth: cmp.Or(map[string]int{"timer": 23, "fixed_runs": 22, "paused": 21, "credit": 20}[c.Field], 50),
	}
	out.cell = func(r *clock.Row) string {
		switch cell := r.Extra[i]; {
		case cell.Text != "":
			return shorten(cell.Text, 40)
		case c.Kind == clock.Amount:
			return fixed(cell.Number, 2)
		case c.Kind == clock.Seconds && r.Extra[i-1].Number > 1:
			return fixed(r.Extra[i-1].Number, 0) + "×" + fixed(cell.Number*1e3, 1)
		case c.Kind == clock.Seconds && r.Extra[i-1].Number == 1:
			return fixed(cell.Number*1e3, 1)
		case cell.Number == 0 && c.Field != "age":
			return nothing
		case c.Kind == clock.Flag:
			return "yes"
		default:
			return significant(cell.Number, 6)
		}
	}
	return out
}
