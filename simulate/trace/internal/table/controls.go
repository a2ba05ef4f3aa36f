package table

import (
	"github.com/aego-tools/aego/simulate/trace/internal/column"
	"github.com/aego-tools/aego/simulate/trace/internal/number"
	"github.com/aego-tools/aego/simulate/trace/internal/scan"
)

// Controls reads the optional columns: a row's events, time scale and pause.
type Controls struct {
	table                *Table
	event, scale, paused int // -1 where absent
	scaleStyle           number.Style
	// frame is the column of frame numbers in a replay's own CSV, or -1.
	frame     int
	lastFrame int64
	// engineFrame is the column of the engine's numbers in such a file, or -1.
	engineFrame     int
	lastEngineFrame int64
	// eventTexts spares an allocation for each row that repeats an earlier one's events.
	eventTexts map[string]string
}

const mostEventTexts = 1024

// Controls returns the reader of the table's optional columns, or nil if it has none.
func (t *Table) Controls(frames *column.Column) *Controls {
	c := &Controls{
		table:       t,
		event:       column.Index(t.Sample.Headings, column.EventNames...),
		scale:       column.Index(t.Sample.Headings, column.ScaleNames...),
		paused:      column.Index(t.Sample.Headings, column.PausedNames...),
		frame:       -1,
		engineFrame: -1,
		eventTexts:  map[string]string{},
	}
	if column.Fold(frames.Name) == "walldt" && column.Index(t.Sample.Headings, "walltime") >= 0 {
		c.frame = column.Index(t.Sample.Headings, "frame")
		c.engineFrame = column.Index(t.Sample.Headings, "engineframe")
	}
	if max(c.event, c.scale, c.paused, c.frame) < 0 {
		return nil
	}
	if c.scale >= 0 {
		c.scaleStyle = t.Sample.Style(c.scale)
	}
	return c
}

// NumbersFrames reports whether the table is a replay's own CSV, whose frames keep their numbers.
func (c *Controls) NumbersFrames() bool { return c.frame >= 0 }

// FrameAfterGap returns the current row's frame number, if frames were left out before it. Otherwise it returns 0.
func (c *Controls) FrameAfterGap() int64 {
	if c.frame < 0 {
		return 0
	}
	expected := c.lastFrame + 1
	c.lastFrame, _ = column.ParseCount(c.table.Rows.Cell(c.frame))
	if c.lastFrame > expected {
		return c.lastFrame
	}
	return 0
}

// Ending returns the current row's game delta and the steps that it owed, if the row
// begins a run of the engine's frames in a replay's own CSV.
func (c *Controls) Ending() (gameDt, owed float64, ok bool) {
	if c.engineFrame < 0 {
		return 0, 0, false
	}
	last := c.lastEngineFrame
	c.lastEngineFrame, _ = column.ParseCount(c.table.Rows.Cell(c.engineFrame))
	if last > 0 && c.lastEngineFrame == last+1 {
		return 0, 0, false
	}
	ok = true
	read := func(folded string) float64 {
		index := column.Index(c.table.Sample.Headings, folded)
		if index < 0 {
			ok = false
			return 0
		}
		q, isNumber := c.table.Sample.Style(index).Parse(c.table.Rows.Cell(index))
		ok = ok && isNumber
		return q.Float()
	}
	gameDt = read("gamedt")
	owed = read("steps") + read("dropped") + read("alpha")
	return gameDt, owed, ok
}

// Events returns the current row's events, separated by spaces.
func (c *Controls) Events() string {
	rows := c.table.Rows
	cell := rows.Cell(c.event)
	isLastColumn := c.event == len(c.table.Sample.Headings)-1
	if cell != nil && isLastColumn && c.table.layout.Sep == scan.Spaces { // its spaces do not end the cell
		cell = rows.Cells(c.event, rows.Count())
	}
	if number.IsMissing(cell) {
		return ""
	}
	events, ok := c.eventTexts[string(cell)]
	if !ok {
		if len(c.eventTexts) >= mostEventTexts {
			clear(c.eventTexts)
		}
		events = scan.Text(cell)
		c.eventTexts[string(cell)] = events
	}
	return events
}

// Scale returns the current row's time scale, if it gives one.
func (c *Controls) Scale() (scale float64, given bool, err error) {
	cell := c.table.Rows.Cell(c.scale)
	if number.IsMissing(cell) {
		return 0, false, nil
	}
	q, ok := c.scaleStyle.Parse(cell)
	switch {
	case !ok || q.Unit != number.NoUnit:
		return 0, false, c.badCell(c.scale, "a time scale, such as 0.5")
	case q.Negative:
		return -q.Float(), true, nil
	}
	return q.Float(), true, nil
}

var (
	trueWords  = []string{"true", "1", "yes", "y", "on", "1.0"}
	falseWords = []string{"false", "0", "no", "n", "off", "0.0"}
)

// Paused returns the current row's pause, if it gives one.
func (c *Controls) Paused() (paused, given bool, err error) {
	cell := number.Trim(c.table.Rows.Cell(c.paused))
	switch {
	case number.IsMissing(cell):
		return false, false, nil
	case isOneOf(cell, falseWords):
		return false, true, nil
	case isOneOf(cell, trueWords):
		return true, true, nil
	}
	return false, false, c.badCell(c.paused, "true or false")
}

func (c *Controls) badCell(index int, expected string) error {
	rows := c.table.Rows
	return column.BadCell(rows.Line(), c.table.Sample.Name(index), rows.Cell(index), expected)
}
