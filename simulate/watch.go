package simulate

import "github.com/aego-tools/aego/simulate/clock"

// A watch gathers, row by row and in constant memory, the evidence for findings.
type watch struct {
	limits    clock.Limits
	halfStep2 float64 // the square of half a step

	open                  strain // the run of strained frames that the stream is in
	hitches, slow, spiral strain

	running  int64 // frames at full speed or faster
	stepless Frames

	// Of the frames at scale 1 that are about one step long:
	level           int64
	offset, offset2 float64   // the sums of their difference from a step, and of its square
	uneven          [2]Frames // those that ran no step, and those that ran two
	flips           Frames    // those with no step that one with two follows
	lastEmpty       int64     // the last one with no step
}

// A strain sums up frames that a limit holds back.
type strain struct {
	frames    Frames // those that lost time
	bursts    int64  // runs of them
	wall      float64
	steps     int64
	lost, cut float64 // all the time lost; the part that the delta limit cut off
	dropped   int64
	pace      float64
	worst     worstFrame

	// Of the frames that only the cost of the steps before them has strained:
	induced          int64
	settled, ownWork float64 // their summed length, with and without that cost, once it stops growing
}

// A worstFrame is the frame that asked to simulate the most.
type worstFrame struct {
	frame     int64
	wall, own float64 // with and without the cost of the steps before it
	pace      float64
}

func (w *worstFrame) consider(f worstFrame) {
	if w.frame == 0 || f.own*f.pace > w.own*w.pace {
		*w = f
	}
}

func newWatch(l clock.Limits) watch { return watch{limits: l, halfStep2: l.Step * l.Step / 4} }

// longRun is the run of strained frames from which a hitch is a slow stretch.
const longRun = 10

// rampFrames is how many frames of a spiral may still be growing.
const rampFrames = 2

// add takes a row, of whose wall time debt was the cost of the last frame's steps.
func (w *watch) add(r *clock.Row, debt float64) {
	switch {
	case r.Pace == 0:
		return
	case r.Lost > 0 || r.Dropped > 0 || debt > 0 && r.Steps == w.limits.MaxSteps && r.Steps > 1:
		w.strained(r, debt)
	case w.open.wall > 0:
		w.closeRun()
	}
	if r.Pace < 1 {
		return
	}
	w.running++
	offset := r.WallDt - w.limits.Step
	square := float64(offset * offset)
	level := square < w.halfStep2 && r.Pace == 1
	if level {
		w.level++
		w.offset += offset
		w.offset2 += square
	}
	if r.Steps != 1 {
		w.unevenFrame(r, level)
	}
}

func (w *watch) unevenFrame(r *clock.Row, level bool) {
	if r.Steps == 0 {
		w.stepless.add(r.Frame)
	}
	switch {
	case !level:
	case r.Steps == 0:
		w.uneven[0].add(r.Frame)
		w.lastEmpty = r.Frame
	case r.Steps == 2:
		if w.uneven[1].add(r.Frame); w.lastEmpty > 0 && w.lastEmpty == r.Frame-1 {
			w.flips.add(w.lastEmpty)
		}
	}
}

func (w *watch) strained(r *clock.Row, debt float64) {
	s, l := &w.open, w.limits
	s.wall += max(r.WallDt, 1e-12)
	s.steps += r.Steps
	s.pace = max(s.pace, r.Pace)
	if own := r.WallDt - debt; debt > 0 && own*l.LowestFullSpeed(r.Pace) <= 1 {
		if s.induced++; s.induced > rampFrames {
			s.settled, s.ownWork = s.settled+r.WallDt, s.ownWork+own
		}
	}
	if r.Lost == 0 && r.Dropped == 0 {
		return
	}
	s.frames.add(r.Frame)
	s.lost, s.dropped = s.lost+r.Lost, s.dropped+r.Dropped
	if l.ScaledDelta {
		s.cut += r.Clamped
	} else {
		s.cut += float64(r.Clamped * r.Pace)
	}
	s.worst.consider(worstFrame{r.Frame, r.WallDt, r.WallDt - debt, r.Pace})
}

func (w *watch) closeRun() {
	switch run := &w.open; {
	case run.frames.Count == 0:
	case run.induced >= longRun:
		run.induced -= rampFrames
		w.spiral.absorb(run)
	case run.frames.Count >= longRun:
		w.slow.absorb(run)
	default:
		w.hitches.absorb(run)
	}
	w.open = strain{frames: Frames{First: w.open.frames.First[:0]}}
}

func (s *strain) absorb(run *strain) {
	s.frames.extend(run.frames)
	s.bursts++
	s.wall, s.steps, s.pace = s.wall+run.wall, s.steps+run.steps, max(s.pace, run.pace)
	s.lost, s.cut, s.dropped = s.lost+run.lost, s.cut+run.cut, s.dropped+run.dropped
	s.induced, s.settled, s.ownWork = s.induced+run.induced, s.settled+run.settled, s.ownWork+run.ownWork
	s.worst.consider(run.worst)
}
