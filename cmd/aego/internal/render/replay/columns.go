package replay

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/aego-tools/aego/cmd/aego/internal/render/terminal"
	"github.com/aego-tools/aego/simulate/clock"
)

// A column is one of a table that people read.
type column struct {
	Group, Title string
	shortGroup   string // for a group whose columns are narrower than its name
	name         string // in CSV
	Cell         func(*clock.Row) string
	// worth decides which columns give way when the table is too wide: the lowest.
	Worth int

	// Set by a grid.
	width   int
	heading string // of the group that it starts
}

const (
	DroppedWorth = 15
	essential    = 100
)

func fixed(x float64, decimals int) string { return strconv.FormatFloat(x, 'f', decimals, 64) }

// TableColumns returns the columns that matter for a run, under plain headings
// or under the engine's own.
func TableColumns(r Setup) []column {
	const deltas, totals, steps = "this frame, ms", "since start, s", "fixed steps"
	times := []struct {
		column
		value func(*clock.Row) float64
	}{
		{column{Group: deltas, Title: "wall", name: "wall_dt", Worth: essential}, func(r *clock.Row) float64 { return r.WallDt }},
		{column{Group: deltas, Title: "real", name: "real_dt", Worth: 14}, func(r *clock.Row) float64 { return r.RealDt }},
		{column{Group: deltas, Title: "game", name: "game_dt", Worth: 40}, func(r *clock.Row) float64 { return r.GameDt }},
		{column{Group: totals, Title: "wall", name: "wall_time", Worth: 11}, func(r *clock.Row) float64 { return r.WallTime }},
		{column{Group: totals, Title: "real", name: "real_time", Worth: 10}, func(r *clock.Row) float64 { return r.RealTime }},
		{column{Group: totals, Title: "game", name: "game_time", Worth: 12}, func(r *clock.Row) float64 { return r.GameTime }},
	}
	columns := []column{{Title: "frame", Worth: essential, Cell: func(r *clock.Row) string { return strconv.FormatInt(r.Frame, 10) }}}
	values := map[string]func(*clock.Row) float64{}
	headings := r.Run.Config().Model.Headings
	for _, t := range times {
		values[t.name] = t.value
		if t.Cell = func(r *clock.Row) string { return fixed(t.value(r), 3) }; t.Group == deltas {
			t.Cell = func(r *clock.Row) string { return fixed(t.value(r)*1e3, 1) }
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
		columns = append(columns, column{Title: h.Title, Worth: essential, Cell: func(r *clock.Row) string { return fixed(values[h.Column](r), 3) }})
	}
	columns = append(columns, column{Group: steps, Title: "run", Worth: essential, Cell: func(r *clock.Row) string { return strconv.FormatInt(r.Steps, 10) }})
	if r.Run.Limits().MaxSteps > 0 {
		columns = append(columns, column{Group: steps, Title: "dropped", Worth: DroppedWorth, Cell: func(r *clock.Row) string { return strconv.FormatInt(r.Dropped, 10) }})
	}
	columns = append(columns, column{Group: steps, Title: "alpha", Worth: 13, Cell: func(r *clock.Row) string { return fixed(r.Alpha, 2) }})
	for i, c := range columns {
		columns[i].shortGroup = map[string]string{deltas: "ms", totals: "s", steps: "steps"}[c.Group]
	}
	return slices.Concat(columns, cast)
}

// nothing fills a cell in which nothing happened, so that the rest stand out.
const nothing = "·"

// castColumn shows the cell at index i. A delta stands for its count of runs
// too, which is the cell before it: "16.7", "2×16.7" or nothing.
func castColumn(c clock.Column, i int) column {
	out := column{
		Group: terminal.Shorten(terminal.Clean(c.Owner), 20), Title: cmp.Or(map[string]string{"dt": "ms", "fixed_runs": "fixed"}[c.Field], c.Field),
		Worth: cmp.Or(map[string]int{"timer": 23, "fixed_runs": 22, "paused": 21, "credit": 20}[c.Field], 50),
	}
	out.Cell = func(r *clock.Row) string {
		switch cell := r.Extra[i]; {
		case cell.Text != "":
			return terminal.Shorten(cell.Text, 40)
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
			return terminal.Significant(cell.Number, 6)
		}
	}
	return out
}
