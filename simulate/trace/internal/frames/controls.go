package frames

import (
	"fmt"

	"github.com/aego-tools/aego/simulate/trace/internal/cell"
	"github.com/aego-tools/aego/simulate/trace/internal/rows"
)

// controls are the optional columns: a row's events, time scale and pause. Each slot is -1 where its column is absent.
type controls struct {
	scale, paused                    *column
	eventSlot, scaleSlot, pausedSlot int
	// haveActed is set once a row has had an event, a scale other than 1 or a pause.
	haveActed bool
	// events spares an allocation for each row that repeats an earlier one's.
	events map[string]string

	// Only a replay's own CSV has the rest.
	frameSlot, engineFrameSlot, beganRunningSlot int
	lastFrame, lastEngineFrame                   int64
	wasPaused                                    bool
	// endingSlots are those of game_dt, and of the figures that add up to the steps that a frame owed.
	endingSlots []int
}

// findControls returns nil if the table has none.
func (p *plan) findControls() *controls {
	s := p.sample
	c := &controls{scale: s.named(cell.ScaleNames...), paused: s.named(cell.PausedNames...), frameSlot: -1, engineFrameSlot: -1, beganRunningSlot: -1, events: map[string]string{}}
	c.eventSlot = p.slotOf(s.named(cell.EventNames...), rows.Words)
	c.scaleSlot = p.slotOf(c.scale, rows.Numbers)
	c.pausedSlot = p.slotOf(c.paused, rows.Words)
	if p.isReplay() {
		c.frameSlot = p.slotOf(s.named("frame"), rows.FrameNumbers)
		c.engineFrameSlot = p.slotOf(s.named("engineframe"), rows.FrameNumbers)
		c.beganRunningSlot = p.slotOf(s.named("beganrunning"), rows.Words)
	}
	if c.engineFrameSlot >= 0 {
		for _, name := range []string{"gamedt", "steps", "dropped", "alpha"} {
			c.endingSlots = append(c.endingSlots, p.slotOf(s.named(name), rows.Numbers))
		}
	}
	if max(c.eventSlot, c.scaleSlot, c.pausedSlot, c.frameSlot) < 0 {
		return nil
	}
	return c
}

// cellAt returns a missing cell for the slot -1.
func cellAt(cells []rows.Cell, slot int) rows.Cell {
	if slot < 0 {
		return rows.Cell{}
	}
	return cells[slot]
}

// readControls adds what a row says beside its frame time, if anything.
func (r *Reader) readControls(cells []rows.Cell, line int64) error {
	c := r.plan.controls
	control := Control{
		Index:  len(r.batch.Walls),
		Line:   line,
		Events: c.eventsIn(r.block.Text(cellAt(cells, c.eventSlot))),
		Frame:  c.frameAfterGap(cells),
		Ended:  c.ending(cells),
	}
	if scale := cellAt(cells, c.scaleSlot); scale.State != rows.Missing {
		if scale.State == rows.Text || scale.Unit != cell.NoUnit {
			return r.badCell(line, c.scale, scale, "a time scale, such as 0.5")
		}
		control.HasScale = true
		control.Scale = scale.Decimal().Float()
		if scale.State == rows.Negative { // which the clock refuses in its own words
			control.Scale = -control.Scale
		}
	}
	if paused := cellAt(cells, c.pausedSlot); !cell.IsMissing(r.block.Text(paused)) {
		control.Paused, control.HasPaused = parseBool(r.block.Text(paused))
		if !control.HasPaused {
			return r.badCell(line, c.paused, paused, "true or false")
		}
	}
	control.BeganRunning, _ = parseBool(r.block.Text(cellAt(cells, c.beganRunningSlot)))
	if c.engineFrameSlot >= 0 { // in the engine's trace, that is so of the first row of each pause
		control.BeganRunning = control.Paused && !c.wasPaused
	}
	c.wasPaused = control.Paused
	a := r.stream.account
	isScaled := control.HasScale && control.Scale != 1
	a.isScaled = a.isScaled || isScaled
	c.haveActed = c.haveActed || control.Events != "" || control.Paused || isScaled
	if control.Frame > 0 {
		a.restartClocks()
	}
	if control != (Control{Index: control.Index, Line: line}) {
		r.batch.Controls = append(r.batch.Controls, control)
	}
	return nil
}

func (c *controls) eventsIn(text []byte) string {
	const mostRemembered = 1024
	if cell.IsMissing(text) {
		return ""
	}
	events, ok := c.events[string(text)]
	if !ok {
		if len(c.events) == mostRemembered {
			clear(c.events)
		}
		events = cell.Text(cell.Trim(text))
		c.events[string(text)] = events
	}
	return events
}

func parseBool(text []byte) (value, ok bool) {
	var buf [8]byte
	switch string(cell.Lower(buf[:0], cell.Trim(text))) {
	case "true", "1", "yes", "y", "on", "1.0":
		return true, true
	case "false", "0", "no", "n", "off", "0.0":
		return false, true
	}
	return false, false
}

// frameAfterGap returns a row's frame number, if a replay left frames out before it. Otherwise it returns 0.
func (c *controls) frameAfterGap(cells []rows.Cell) int64 {
	expected := c.lastFrame + 1
	c.lastFrame, _ = cellAt(cells, c.frameSlot).Count()
	if c.lastFrame > expected {
		return c.lastFrame
	}
	return 0
}

// ending returns how a row's frame ended, if it begins a run of the engine's frames in a replay's own CSV.
func (c *controls) ending(cells []rows.Cell) *Ending {
	last := c.lastEngineFrame
	c.lastEngineFrame, _ = cellAt(cells, c.engineFrameSlot).Count()
	if c.engineFrameSlot < 0 || last > 0 && c.lastEngineFrame == last+1 {
		return nil
	}
	var figures []float64
	for _, slot := range c.endingSlots {
		if !cellAt(cells, slot).HasNumber() {
			return nil
		}
		figures = append(figures, cells[slot].Decimal().Float())
	}
	return &Ending{GameDt: figures[0], Owed: figures[1] + figures[2] + figures[3]}
}

// isScaledDelta reports whether the column is Unity's delta, which follows the time scale.
func (l *lengthColumn) isScaledDelta() bool { return l.name.Base == "deltatime" }

func (l *lengthColumn) scaledMessage() string {
	return fmt.Sprintf("%q is scaled already, so the time scale beside it scales it a second time; record unscaledDeltaTime instead", l.title())
}
