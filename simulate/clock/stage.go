package clock

// A stage is the Aego clock with systems, scripts and coroutines on it. A clock
// without a cast is not wrapped, and pays nothing for them.
type stage struct {
	*aego
	scheduler scheduler
	cast      Cast
	cells     []Cell // of the current row, in the order of Columns
}

func newStage(c *aego, cast Cast) *stage {
	return &stage{aego: c, cast: cast, scheduler: newScheduler(cast.Coroutines)}
}

func (s *stage) Columns() []Column { return memberColumns(s.cast) }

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

func (s *stage) Advance(frame int64, wall float64) *Row {
	r := s.aego.Advance(frame, wall)
	s.cells = s.cells[:0]
	for _, system := range s.cast.Systems {
		s.runSystem(system, r)
	}
	for _, script := range s.cast.Scripts {
		s.runScript(script, r)
	}
	s.cells = s.scheduler.runFrame(r, s.cells)
	r.Extra = s.cells
	return r
}

func (s *stage) runSystem(system System, r *Row) {
	switch {
	case system.Phase == phaseUpdate:
		s.addRuns(oneIf(updateRuns(system.Pause, r)), r.GameDt)
	case system.Phase != phaseFixed: // input and render
		s.addRuns(1, r.GameDt)
	case system.Pause == pauseWhenPaused:
		s.addRuns(0, 0)
	default:
		s.addRuns(float64(r.Steps), s.step)
	}
}

func (s *stage) runScript(script Script, r *Row) {
	dt := r.RealDt
	if script.Pause == pauseNormal {
		dt = r.GameDt
	}
	s.addRuns(oneIf(updateRuns(script.Pause, r)), toFloat32(dt))
	s.cells = append(s.cells, Cell{Number: float64(r.Steps)}) // FixedUpdate follows the steps in every mode
}

func (s *stage) addRuns(runs, dt float64) { s.cells = appendRuns(s.cells, runs, dt) }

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
