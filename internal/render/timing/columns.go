package timing

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/aego-tools/aego/internal/term"
	"github.com/aego-tools/aego/simulate/clock"
)

// A Column is a column of frames, with its cells written for people to read.
type Column struct {
	Group    columnGroup
	Title    string
	priority priority
	Cell     func(*clock.Row) string
}

// A columnGroup is the heading that neighbouring columns share. The zero value is none.
type columnGroup struct {
	Name  string
	Short string // for columns that are narrower than Name; may be empty
}

var (
	deltaGroup = columnGroup{Name: "this frame, ms", Short: "ms"}
	totalGroup = columnGroup{Name: "since start, s", Short: "s"}
	stepsGroup = columnGroup{Name: "fixed steps", Short: "steps"}
)

// A priority decides which columns give way when a table is too wide: the lowest first.
type priority int

const (
	realTimePriority priority = iota
	wallTimePriority
	gameTimePriority
	alphaPriority
	realDtPriority
	droppedPriority
	creditPriority
	pausedPriority
	fixedRunsPriority
	timerPriority
	gameDtPriority
	memberPriority
	enginePriority

	// essential columns stay, however wide the table is.
	essential
)

// A rowNumber reads one value of a row.
type rowNumber func(*clock.Row) float64

// rowNumbers reads the numbers that every model has, by their names in CSV.
var rowNumbers = map[string]rowNumber{
	"wall_dt":    wallDt,
	"real_dt":    realDt,
	"game_dt":    gameDt,
	"wall_time":  wallTime,
	"real_time":  realTime,
	"game_time":  gameTime,
	"frame":      func(r *clock.Row) float64 { return float64(r.Frame) },
	"steps":      func(r *clock.Row) float64 { return float64(r.Steps) },
	"tick":       func(r *clock.Row) float64 { return float64(r.Tick) },
	"dropped":    func(r *clock.Row) float64 { return float64(r.Dropped) },
	"fixed_time": func(r *clock.Row) float64 { return r.FixedTime },
	"alpha":      func(r *clock.Row) float64 { return r.Alpha },
	"scale":      func(r *clock.Row) float64 { return r.Scale },
}

func wallDt(r *clock.Row) float64   { return r.WallDt }
func realDt(r *clock.Row) float64   { return r.RealDt }
func gameDt(r *clock.Row) float64   { return r.GameDt }
func wallTime(r *clock.Row) float64 { return r.WallTime }
func realTime(r *clock.Row) float64 { return r.RealTime }
func gameTime(r *clock.Row) float64 { return r.GameTime }

// tableColumns returns the columns of the table. If timed, each frame's start follows its number.
func (s Setup) tableColumns(timed bool) []Column {
	model := s.Run.Config().Model
	columns := []Column{{Title: "frame", priority: essential, Cell: frameCell}}
	steps := stepsCell
	if s.Trace.Profiled {
		columns = append(columns, Column{Title: "engine", priority: essential, Cell: engineFrameCell})
		if model.IsDefault() { // another engine's clock is not meant to run the same steps
			steps = comparedStepsCell
		}
	}
	extra := s.Run.Columns()
	return slices.Concat(columns, timeColumns(model.Headings, extra, timed), stepColumns(s.Run.Limits(), steps), memberColumns(extra))
}

// ScenarioColumns returns the frame's number, and the columns of a scenario's members:
// its systems, scripts, coroutines and machines.
func ScenarioColumns(extra []clock.Column) []Column {
	return append([]Column{{Title: "frame", Cell: frameCell}}, memberColumns(extra)...)
}

// timeColumns returns the columns of deltas and totals, under the engine's own headings if it has any.
// extra describes the Extra of the rows.
func timeColumns(headings []clock.Heading, extra []clock.Column, timed bool) []Column {
	columns := defaultTimeColumns()
	start := Column{Title: "time", priority: essential, Cell: startCell}
	if len(headings) > 0 {
		columns = engineColumns(headings, extra)
		start.Title = "at" // an engine may have a clock of its own named time
	}
	if !timed {
		return columns
	}
	// The wall total would say much the same as the start, and a long trace's numbers need its room.
	columns = slices.DeleteFunc(columns, func(c Column) bool { return c.priority == wallTimePriority })
	return slices.Insert(columns, 0, start)
}

func defaultTimeColumns() []Column {
	return []Column{
		{Group: deltaGroup, Title: "wall", priority: essential, Cell: inMilliseconds(wallDt)},
		{Group: deltaGroup, Title: "real", priority: realDtPriority, Cell: inMilliseconds(realDt)},
		{Group: deltaGroup, Title: "game", priority: gameDtPriority, Cell: inMilliseconds(gameDt)},
		{Group: totalGroup, Title: "wall", priority: wallTimePriority, Cell: inSeconds(wallTime)},
		{Group: totalGroup, Title: "real", priority: realTimePriority, Cell: inSeconds(realTime)},
		{Group: totalGroup, Title: "game", priority: gameTimePriority, Cell: inSeconds(gameTime)},
	}
}

// engineColumns returns a column for each heading. It leaves out one that names no
// number of the row; a test checks that no model has such a heading.
func engineColumns(headings []clock.Heading, extra []clock.Column) []Column {
	var columns []Column
	for _, heading := range headings {
		if value := numberNamed(heading.Column, extra); value != nil {
			columns = append(columns, Column{Title: heading.Title, priority: enginePriority, Cell: inSeconds(value)})
		}
	}
	return columns
}

// numberNamed returns the number with that name in CSV, or nil.
func numberNamed(name string, extra []clock.Column) rowNumber {
	for i, column := range extra {
		if column.Name() == name {
			return func(r *clock.Row) float64 { return r.Extra[i].Number }
		}
	}
	return rowNumbers[name]
}

func stepColumns(limits clock.Limits, steps func(*clock.Row) string) []Column {
	run := Column{Group: stepsGroup, Title: "run", priority: essential, Cell: steps}
	dropped := Column{Group: stepsGroup, Title: "dropped", priority: droppedPriority, Cell: droppedCell}
	alpha := Column{Group: stepsGroup, Title: "alpha", priority: alphaPriority, Cell: alphaCell}
	if limits.MaxSteps == 0 { // with no cap, no tick is ever dropped
		return []Column{run, alpha}
	}
	return []Column{run, dropped, alpha}
}

func frameCell(r *clock.Row) string       { return strconv.FormatInt(r.Frame, 10) }
func engineFrameCell(r *clock.Row) string { return strconv.FormatInt(r.EngineFrame, 10) }
func startCell(r *clock.Row) string       { return clock.FormatTime(r.Start) }
func stepsCell(r *clock.Row) string       { return strconv.FormatInt(r.Steps, 10) }
func droppedCell(r *clock.Row) string     { return strconv.FormatInt(r.Dropped, 10) }
func alphaCell(r *clock.Row) string       { return withDecimals(r.Alpha, 2) }

// comparedStepsCell also shows the steps that the engine recorded, if they differ.
func comparedStepsCell(r *clock.Row) string {
	if r.RecordedSteps < 0 || r.RecordedSteps == r.Steps {
		return stepsCell(r)
	}
	return fmt.Sprintf("(was %d) %d", r.RecordedSteps, r.Steps)
}

func inMilliseconds(value rowNumber) func(*clock.Row) string {
	return func(r *clock.Row) string { return milliseconds(value(r)) }
}

func inSeconds(value rowNumber) func(*clock.Row) string {
	return func(r *clock.Row) string { return withDecimals(value(r), 3) }
}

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
func memberColumns(extra []clock.Column) []Column {
	var columns []Column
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
		columns = append(columns, Column{
			Group:    columnGroup{Name: term.Shorten(term.Clean(column.Owner), maxOwnerWidth)},
			Title:    format.title,
			priority: format.priority,
			Cell:     cell,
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
