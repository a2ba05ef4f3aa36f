package clock

// A stage is the Aego clock with systems, scripts and coroutines on it. A clock
// without a cast is not wrapped, and pays nothing for them.
type stage struct {
	*aego
	scheduler
	cast  Cast
	cells []Cell
}

func newStage(c *aego, cast Cast) *stage {
	return &stage{aego: c, cast: cast, scheduler: newScheduler(cast.Coroutines)}
}

func (s *stage) Columns() []Column {
	var columns []Column
	for _, x := range s.cast.Systems {
		columns = append(columns, Column{x.Name, "runs", Count}, Column{x.Name, "dt", Seconds})
	}
	for _, x := range s.cast.Scripts {
		columns = append(columns, Column{x.Name, "runs", Count}, Column{x.Name, "dt", Seconds}, Column{x.Name, "fixed_runs", Count})
	}
	for _, x := range s.cast.Coroutines {
		columns = append(columns, Column{x.Name, "woke", Words})
	}
	return columns
}

func (s *stage) Advance(frame int64, wall float64) *Row {
	r := s.aego.Advance(frame, wall)
	s.cells = s.cells[:0]
	for _, x := range s.cast.Systems {
		switch {
		case x.Phase == "fixed" && x.Pause == "whenPaused":
			s.ran(0, 0)
		case x.Phase == "fixed":
			s.ran(float64(r.Steps), s.h)
		default:
			s.ran(flag(x.Phase != "update" || updates(x.Pause, r)), r.GameDt)
		}
	}
	for _, x := range s.cast.Scripts {
		dt := r.RealDt
		if x.Pause == "normal" {
			dt = r.GameDt
		}
		s.ran(flag(updates(x.Pause, r)), toFloat32(dt))
		s.cells = append(s.cells, Cell{Number: float64(r.Steps)})
	}
	s.cells = s.schedule(r, s.cells)
	r.Extra = s.cells
	return r
}

// ran adds the cells for how often something ran and the delta that it got.
func (s *stage) ran(runs, dt float64) {
	if runs == 0 {
		dt = 0
	}
	s.cells = append(s.cells, Cell{Number: runs}, Cell{Number: dt})
}

// updates reports whether an Update with that pause mode runs in the frame.
func updates(pause string, r *Row) bool {
	return pause == "always" || r.Update == (pause == "normal")
}

func toFloat32(x float64) float64 { return float64(float32(x)) }
