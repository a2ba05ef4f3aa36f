package simulate

import "github.com/aego-tools/aego/simulate/clock"

// detectors gather, row by row and in constant memory, the evidence for findings.
type detectors struct {
	limits          clock.Limits
	halfStepSquared float64

	burst                 overload // the overloaded frames in a row that the stream is in
	hitches, slow, spiral overload // the bursts that have ended, by their kind

	running  int64  // frames at full speed or faster
	stepless Frames // those of them that ran no step

	// Of the frames at scale 1 that are within half a step of a step's length:
	nearStep                 int64
	offsetSum, offsetSquares float64 // the sums of their difference from a step, and of its square
	missed, doubled          Frames  // those that ran no step, and those that ran two
	flips                    Frames  // the missed ones that a doubled one follows
	lastMissed               int64
}

// An overload totals the frames that lost time to the delta limit or the step cap.
type overload struct {
	frames    Frames // those that lost time
	bursts    int64  // runs of them
	wall      float64
	steps     int64
	lost, cut float64 // all the time lost; the part that the delta limit cut off
	dropped   int64
	pace      float64 // the highest
	worst     worstFrame

	// induced counts the frames that would keep up but for the cost of the steps before them.
	induced int64
	// The summed length of those frames once it has stopped growing, with and without that cost.
	settledWall, settledOwn float64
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

const (
	// longBurst is the number of frames from which a burst is a slow stretch or a spiral, not a hitch.
	longBurst = 10
	// rampFrames is how many frames of a spiral may still be growing.
	rampFrames = 2
	// shortestWall is what a frame of no length adds to a burst, so that the burst counts as begun.
	shortestWall = 1e-12
)

func newDetectors(l clock.Limits) detectors {
	return detectors{limits: l, halfStepSquared: l.Step * l.Step / 4}
}

// add takes a row. Of its wall time, stepsCost was the cost of the last frame's steps.
func (d *detectors) add(r *clock.Row, stepsCost float64) {
	switch {
	case r.Pace == 0:
		return
	case r.Lost > 0 || r.Dropped > 0 || stepsCost > 0 && d.isAtCap(r):
		d.addOverloaded(r, stepsCost)
	case d.burst.wall > 0:
		d.endBurst()
	}
	if r.Pace < 1 {
		return
	}
	d.running++
	offset := r.WallDt - d.limits.Step
	square := float64(offset * offset)
	isNearStep := square < d.halfStepSquared && r.Pace == 1
	if isNearStep {
		d.nearStep++
		d.offsetSum += offset
		d.offsetSquares += square
	}
	if r.Steps != 1 {
		d.addUneven(r, isNearStep)
	}
}

// isAtCap reports whether the frame caught up with all the steps that it may run.
func (d *detectors) isAtCap(r *clock.Row) bool { return r.Steps == d.limits.MaxSteps && r.Steps > 1 }

func (d *detectors) addUneven(r *clock.Row, isNearStep bool) {
	if r.Steps == 0 {
		d.stepless.add(r.Frame)
	}
	if !isNearStep {
		return
	}
	switch r.Steps {
	case 0:
		d.missed.add(r.Frame)
		d.lastMissed = r.Frame
	case 2:
		d.doubled.add(r.Frame)
		if d.lastMissed > 0 && d.lastMissed == r.Frame-1 {
			d.flips.add(d.lastMissed)
		}
	}
}

func (d *detectors) addOverloaded(r *clock.Row, stepsCost float64) {
	burst := &d.burst
	burst.wall += max(r.WallDt, shortestWall)
	burst.steps += r.Steps
	burst.pace = max(burst.pace, r.Pace)
	own := r.WallDt - stepsCost
	if stepsCost > 0 && own*d.limits.LowestFullSpeed(r.Pace) <= 1 {
		burst.induced++
		if burst.induced > rampFrames {
			burst.settledWall += r.WallDt
			burst.settledOwn += own
		}
	}
	if r.Lost == 0 && r.Dropped == 0 {
		return
	}
	burst.frames.add(r.Frame)
	burst.lost += r.Lost
	burst.dropped += r.Dropped
	if d.limits.ScaledDelta {
		burst.cut += r.Clamped
	} else {
		burst.cut += float64(r.Clamped * r.Pace)
	}
	burst.worst.consider(worstFrame{frame: r.Frame, wall: r.WallDt, own: own, pace: r.Pace})
}

// endBurst adds the current burst to the total of its kind.
func (d *detectors) endBurst() {
	burst := &d.burst
	switch {
	case burst.frames.Count == 0: // at the cap, but nothing was lost
	case burst.induced >= longBurst:
		burst.induced -= rampFrames // which leaves the settled ones
		d.spiral.absorb(burst)
	case burst.frames.Count >= longBurst:
		d.slow.absorb(burst)
	default:
		d.hitches.absorb(burst)
	}
	d.burst = overload{frames: Frames{First: burst.frames.First[:0]}}
}

func (o *overload) absorb(burst *overload) {
	o.frames.extend(burst.frames)
	o.bursts++
	o.wall += burst.wall
	o.steps += burst.steps
	o.pace = max(o.pace, burst.pace)
	o.lost += burst.lost
	o.cut += burst.cut
	o.dropped += burst.dropped
	o.induced += burst.induced
	o.settledWall += burst.settledWall
	o.settledOwn += burst.settledOwn
	o.worst.consider(burst.worst)
}
