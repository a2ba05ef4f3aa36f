package timing

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/aego-tools/aego/simulate/clock"
)

// A tableColumn is a column of frames, with its cells written for people to read.
type tableColumn struct {
	group    columnGroup
	title    string
	priority priority
	cell     cellWriter
}

// A cellWriter appends a row's cell. A table may have millions, so the common ones allocate nothing.
type cellWriter func(out []byte, r *clock.Row) []byte

// A columnGroup is the heading that neighbouring columns share. The zero value is none.
type columnGroup struct {
	name  string
	short string // for columns that are narrower than Name; may be empty
}

var (
	deltaGroup = columnGroup{name: "this frame, ms", short: "ms"}
	totalGroup = columnGroup{name: "since start, s", short: "s"}
	stepsGroup = columnGroup{name: "fixed steps", short: "steps"}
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
func (s Setup) tableColumns(timed bool) []tableColumn {
	model := s.Run.Config().Model
	columns := []tableColumn{{title: "frame", priority: essential, cell: frameCell}}
	steps := stepsCell
	if s.Trace.Profiled {
		columns = append(columns, tableColumn{title: "engine", priority: essential, cell: engineFrameCell})
		if model.IsDefault() { // another engine's clock is not meant to run the same steps
			steps = comparedStepsCell
		}
	}
	extra := s.Run.Columns()
	return slices.Concat(columns, timeColumns(model.Headings, extra, timed), stepColumns(s.Run.Limits(), steps), memberColumns(extra))
}

// timeColumns returns the columns of deltas and totals, under the engine's own headings if it has any.
// extra describes the Extra of the rows.
func timeColumns(headings []clock.Heading, extra []clock.Column, timed bool) []tableColumn {
	columns := defaultTimeColumns()
	start := tableColumn{title: "time", priority: essential, cell: startCell}
	if len(headings) > 0 {
		columns = engineColumns(headings, extra)
		start.title = "at" // an engine may have a clock of its own named time
	}
	if !timed {
		return columns
	}
	// The wall total would say much the same as the start, and a long trace's numbers need its room.
	columns = slices.DeleteFunc(columns, func(c tableColumn) bool { return c.priority == wallTimePriority })
	return slices.Insert(columns, 0, start)
}

func defaultTimeColumns() []tableColumn {
	return []tableColumn{
		{group: deltaGroup, title: "wall", priority: essential, cell: inMilliseconds(wallDt)},
		{group: deltaGroup, title: "real", priority: realDtPriority, cell: inMilliseconds(realDt)},
		{group: deltaGroup, title: "game", priority: gameDtPriority, cell: inMilliseconds(gameDt)},
		{group: totalGroup, title: "wall", priority: wallTimePriority, cell: inSeconds(wallTime)},
		{group: totalGroup, title: "real", priority: realTimePriority, cell: inSeconds(realTime)},
		{group: totalGroup, title: "game", priority: gameTimePriority, cell: inSeconds(gameTime)},
	}
}

// engineColumns returns a column for each heading. It leaves out one that names no
// number of the row; a test checks that no model has such a heading.
func engineColumns(headings []clock.Heading, extra []clock.Column) []tableColumn {
	var columns []tableColumn
	for _, heading := range headings {
		if value := numberNamed(heading.Column, extra); value != nil {
			columns = append(columns, tableColumn{title: heading.Title, priority: enginePriority, cell: inSeconds(value)})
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

func stepColumns(limits clock.Limits, steps cellWriter) []tableColumn {
	run := tableColumn{group: stepsGroup, title: "run", priority: essential, cell: steps}
	dropped := tableColumn{group: stepsGroup, title: "dropped", priority: droppedPriority, cell: droppedCell}
	alpha := tableColumn{group: stepsGroup, title: "alpha", priority: alphaPriority, cell: alphaCell}
	if limits.MaxSteps == 0 { // with no cap, no tick is ever dropped
		return []tableColumn{run, alpha}
	}
	return []tableColumn{run, dropped, alpha}
}

func frameCell(out []byte, r *clock.Row) []byte   { return strconv.AppendInt(out, r.Frame, 10) }
func startCell(out []byte, r *clock.Row) []byte   { return clock.AppendTime(out, r.Start) }
func stepsCell(out []byte, r *clock.Row) []byte   { return strconv.AppendInt(out, r.Steps, 10) }
func droppedCell(out []byte, r *clock.Row) []byte { return strconv.AppendInt(out, r.Dropped, 10) }
func alphaCell(out []byte, r *clock.Row) []byte   { return appendDecimals(out, r.Alpha, 2) }

func engineFrameCell(out []byte, r *clock.Row) []byte {
	return strconv.AppendInt(out, r.EngineFrame, 10)
}

// comparedStepsCell also shows the steps that the engine recorded, if they differ.
func comparedStepsCell(out []byte, r *clock.Row) []byte {
	if r.RecordedSteps >= 0 && r.RecordedSteps != r.Steps {
		out = fmt.Appendf(out, "(was %d) ", r.RecordedSteps)
	}
	return stepsCell(out, r)
}

func inMilliseconds(value rowNumber) cellWriter {
	return func(out []byte, r *clock.Row) []byte { return appendDecimals(out, value(r)*1e3, 1) }
}

func inSeconds(value rowNumber) cellWriter {
	return func(out []byte, r *clock.Row) []byte { return appendDecimals(out, value(r), 3) }
}
