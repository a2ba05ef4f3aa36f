// Package rowview holds how rows are shown to people:
// which columns to show, which frames of a long run, and the words for
// what happened in a frame. It also draws a run's shape in text.
package timing

import (
	"slices"
	"strconv"

	"github.com/aego-tools/aego/simulate/clock"
)

// A Column is one of a table that people read.
type Column struct {
	Group    Group
	Title    string
	Priority Priority
	Cell     func(*clock.Row) string
}

// A Group is the heading that neighbouring columns share. The zero value is none.
type Group struct {
	Name  string
	Short string // for columns that are narrower than Name; may be empty
}

var (
	deltas     = Group{Name: "this frame, ms", Short: "ms"}
	totals     = Group{Name: "since start, s", Short: "s"}
	fixedSteps = Group{Name: "fixed steps", Short: "steps"}
)

// A Priority decides which columns give way when a table is too wide: the lowest first.
type Priority int

const (
	realTimePriority Priority = iota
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
	castPriority
	enginePriority

	// Essential columns stay, however wide the table is.
	Essential
)

// A number reads one value of a row.
type number func(*clock.Row) float64

// rowNumbers reads the numbers that every model has, by their names in CSV.
var rowNumbers = map[string]number{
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

// Columns returns the columns that matter for a clock. Times stand under the
// engine's own headings if it has any. extra describes the Extra of the rows.
// If timed, each frame's place in the trace follows its number.
func Columns(headings []clock.Heading, limits clock.Limits, extra []clock.Column, timed bool) []Column {
	times := timeColumns()
	startTitle := "time"
	if len(headings) > 0 {
		times = engineColumns(headings, extra)
		startTitle = "at" // an engine may have a clock of its own named time
	}
	place := []Column{{Title: "frame", Priority: Essential, Cell: frameCell}}
	if timed {
		place = append(place, Column{Title: startTitle, Priority: Essential, Cell: startCell})
		// The wall total would say much the same, in room that a long trace's numbers need.
		times = slices.DeleteFunc(times, func(c Column) bool { return c.Priority == wallTimePriority })
	}
	return slices.Concat(place, times, stepColumns(limits), castColumns(extra))
}

// CastColumns returns the frame's number, and the columns of a scenario's members.
func CastColumns(extra []clock.Column) []Column {
	return append([]Column{{Title: "frame", Cell: frameCell}}, castColumns(extra)...)
}

func timeColumns() []Column {
	return []Column{
		{Group: deltas, Title: "wall", Priority: Essential, Cell: inMilliseconds(wallDt)},
		{Group: deltas, Title: "real", Priority: realDtPriority, Cell: inMilliseconds(realDt)},
		{Group: deltas, Title: "game", Priority: gameDtPriority, Cell: inMilliseconds(gameDt)},
		{Group: totals, Title: "wall", Priority: wallTimePriority, Cell: inSeconds(wallTime)},
		{Group: totals, Title: "real", Priority: realTimePriority, Cell: inSeconds(realTime)},
		{Group: totals, Title: "game", Priority: gameTimePriority, Cell: inSeconds(gameTime)},
	}
}

// engineColumns leaves out a heading that names no number. A test holds every
// model to having none such.
func engineColumns(headings []clock.Heading, extra []clock.Column) []Column {
	var columns []Column
	for _, heading := range headings {
		if value := numberNamed(heading.Column, extra); value != nil {
			columns = append(columns, Column{Title: heading.Title, Priority: enginePriority, Cell: inSeconds(value)})
		}
	}
	return columns
}

// numberNamed returns the number with that name in CSV, or nil.
func numberNamed(name string, extra []clock.Column) number {
	for i, column := range extra {
		if column.Name() == name {
			return func(r *clock.Row) float64 { return r.Extra[i].Number }
		}
	}
	return rowNumbers[name]
}

const stepsTitle = "run"

func stepColumns(limits clock.Limits) []Column {
	run := Column{Group: fixedSteps, Title: stepsTitle, Priority: Essential, Cell: stepsCell}
	dropped := Column{Group: fixedSteps, Title: "dropped", Priority: droppedPriority, Cell: droppedCell}
	alpha := Column{Group: fixedSteps, Title: "alpha", Priority: alphaPriority, Cell: alphaCell}
	if limits.MaxSteps == 0 { // with no cap, no tick is ever dropped
		return []Column{run, alpha}
	}
	return []Column{run, dropped, alpha}
}

func frameCell(r *clock.Row) string   { return strconv.FormatInt(r.Frame, 10) }
func startCell(r *clock.Row) string   { return clock.FormatTime(r.Start) }
func stepsCell(r *clock.Row) string   { return strconv.FormatInt(r.Steps, 10) }
func droppedCell(r *clock.Row) string { return strconv.FormatInt(r.Dropped, 10) }
func alphaCell(r *clock.Row) string   { return withDecimals(r.Alpha, 2) }

func inMilliseconds(value number) func(*clock.Row) string {
	return func(r *clock.Row) string { return milliseconds(value(r)) }
}

func inSeconds(value number) func(*clock.Row) string {
	return func(r *clock.Row) string { return withDecimals(value(r), 3) }
}

func milliseconds(seconds float64) string { return withDecimals(seconds*1e3, 1) }

func withDecimals(x float64, decimals int) string { return strconv.FormatFloat(x, 'f', decimals, 64) }
