package clock

// An aegoWithCast is the Aego clock with systems, scripts and coroutines on it. A clock
// without a cast is not wrapped, and pays nothing for them.
type aegoWithCast struct {
	*aego
	scheduler scheduler
	cast      Cast
	cells     []Cell // of the current row, in the order of Columns
}

func newAegoWithCast(c *aego, cast Cast) *aegoWithCast {
	return &aegoWithCast{aego: c, cast: cast, scheduler: newScheduler(cast.Coroutines)}
}

func (c *aegoWithCast) Columns() []Column { return memberColumns(c.cast) }

func (c *aegoWithCast) Wakes() []Wake { return c.scheduler.wakes() }

// memberColumns describes the cells of systems, scripts and coroutines, on any clock.
func memberColumns(cast Cast) []Column {
	var columns []Column
	add := func(owner, field string, kind Kind) {
		columns = append(columns, Column{Owner: owner, Field: field, Kind: kind})
	}
	for _, system := range cast.Systems {
		add(system.Name, "runs", Count)
		add(system.Name, "dt", Seconds)
	}
	for _, script := range cast.Scripts {
		add(script.Name, "runs", Count)
		add(script.Name, "dt", Seconds)
		add(script.Name, "fixed_runs", Count)
	}
	for _, coroutine := range cast.Coroutines {
		add(coroutine.Name, "woke", Words)
	}
	return columns
}

func (c *aegoWithCast) Advance(frame int64, wall float64) *Row {
	r := c.aego.Advance(frame, wall)
	c.cells = c.cells[:0]
	for _, system := range c.cast.Systems {
		c.runSystem(system, r)
	}
	for _, script := range c.cast.Scripts {
		c.runScript(script, r)
	}
	c.cells = c.scheduler.runFrame(r, c.cells)
	r.Extra = c.cells
	return r
}

func (c *aegoWithCast) runSystem(system System, r *Row) {
	switch {
	case system.Phase == phaseUpdate:
		c.addRuns(oneIf(updateRuns(system.Pause, r)), r.GameDt)
	case system.Phase != phaseFixed: // input and render
		c.addRuns(1, r.GameDt)
	case system.Pause == pauseWhenPaused:
		c.addRuns(0, 0)
	default:
		c.addRuns(float64(r.Steps), c.step)
	}
}

func (c *aegoWithCast) runScript(script Script, r *Row) {
	dt := r.RealDt
	if script.Pause == pauseNormal {
		dt = r.GameDt
	}
	c.addRuns(oneIf(updateRuns(script.Pause, r)), toFloat32(dt))
	c.cells = append(c.cells, Cell{Number: float64(r.Steps)}) // FixedUpdate follows the steps in every mode
}

func (c *aegoWithCast) addRuns(runs, dt float64) { c.cells = appendRuns(c.cells, runs, dt) }

// appendRuns adds the cells for how often something ran and the delta that it got.
func appendRuns(cells []Cell, runs, dt float64) []Cell {
	if runs == 0 {
		dt = 0
	}
	return append(cells, Cell{Number: runs}, Cell{Number: dt})
}

// updateRuns reports whether an Update with that pause mode runs in the frame.
func updateRuns(pause string, r *Row) bool {
	switch pause {
	case pauseAlways:
		return true
	case pauseNormal:
		return r.Update
	default:
		return !r.Update
	}
}

// toFloat32 rounds x as the engine does when it hands a delta to a script.
func toFloat32(x float64) float64 { return float64(float32(x)) }
