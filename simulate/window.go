package simulate

import (
	"fmt"

	"github.com/aego-tools/aego/simulate/clock"
	"github.com/aego-tools/aego/simulate/internal/measured"
	"github.com/aego-tools/aego/simulate/trace"
)

// A window is the part of a trace that a run replays: from Config.Skip to
// Config.Until, without its stalls.
type window struct {
	// traceTime is the end of the last frame by the trace alone, so that a step
	// cost does not move Until. It is kept only if there is one.
	traceTime             float64
	hasStarted            bool
	start, end            float64
	firstFrame, lastFrame int64 // that were replayed
	stalls                Frames
	stallTime             float64
}

// timeSlack lets a frame start "at" a time that the sum of its predecessors misses by rounding.
const timeSlack = 1e-9

// isSkipping reports whether the next frame is one that Config.Skip leaves out.
func (r *Run) isSkipping() bool { return r.elapsed+timeSlack < r.config.Skip }

// isPastEnd reports whether the next frame is one that Config.Until leaves out.
func (r *Run) isPastEnd() bool {
	return r.config.Until > 0 && r.window.traceTime+timeSlack >= r.config.Until
}

func (r *Run) isStall(wall float64) bool { return r.config.Stall > 0 && wall >= r.config.Stall }

// advance takes frames between which the trace has no event.
func (r *Run) advance(walls []float64) error {
	for len(walls) > 0 {
		if r.isSkipping() || r.isPastEnd() || r.isStall(walls[0]) {
			r.leaveOut(walls[0])
			walls = walls[1:]
			continue
		}
		if !r.window.hasStarted {
			r.window.hasStarted = true
			r.window.start = r.elapsed
			r.window.firstFrame = r.frame + 1
		}
		n := r.takePlayable(walls)
		if err := r.play(walls[:n]); err != nil {
			return err
		}
		r.window.end = r.elapsed
		r.window.lastFrame = r.frame
		walls = walls[n:]
	}
	return nil
}

// takePlayable returns how many of the next frames come before one that is left out.
func (r *Run) takePlayable(walls []float64) int {
	if r.config.Until == 0 && r.config.Stall == 0 {
		return len(walls)
	}
	for i, wall := range walls {
		if r.isPastEnd() || r.isStall(wall) {
			return i
		}
		r.window.traceTime += wall
	}
	return len(walls)
}

// leaveOut passes over the next frame. It keeps its number and its time, so the rest keep theirs.
func (r *Run) leaveOut(wall float64) {
	r.frame++
	switch {
	case r.isSkipping():
		if r.timeline.isDue(r.frame, r.elapsed) {
			r.applyCues(true)
		}
	case !r.isPastEnd():
		r.applyCues(false)
		r.window.stalls.add(r.frame, r.elapsed)
		r.window.stallTime += wall
		if r.OnStall != nil {
			r.OnStall(r.elapsed, wall)
		}
	}
	r.elapsed += wall
	r.window.traceTime += wall
}

func (r *Run) whyNoFrames(info trace.Info) error {
	switch {
	case r.window.stalls.Count > 0:
		return fmt.Errorf("--stall leaves no frames: each one of %s is at least %s long; give a longer duration", info.Name, clock.FormatDuration(r.config.Stall))
	case r.isPastEnd() && !r.isSkipping():
		return fmt.Errorf("--skip and --until leave no frames: none of %s starts between them; move them further apart", info.Name)
	}
	return fmt.Errorf("--skip leaves no frames: %s is only %s long", info.Name, clock.FormatDuration(r.elapsed))
}

func isJustPastRefresh(work, rate float64) bool {
	const just = 0.05 // of a refresh
	refreshes := float64(work * rate)
	waited := float64(measured.UntilRefresh(work, rate)*rate) - refreshes
	return refreshes > 1 && waited > 1-just
}

// doubtRefresh warns if the trace seems to hold the wait for vsync already.
func (r *Run) doubtRefresh() []string {
	const many = 5 // one in so many
	if r.narrowMisses*many < r.tally.frames {
		return nil
	}
	return []string{fmt.Sprintf("%d frames are just over a whole number of refreshes, and --refresh makes each wait for one more; "+
		"if the trace was recorded with vsync on, leave --refresh out", r.narrowMisses)}
}

// unappliedCues warns of the cues that come after the last frame.
func (r *Run) unappliedCues() []string {
	var warnings []string
	for _, cue := range r.timeline.pending() {
		warnings = append(warnings, fmt.Sprintf("the event %q is past the end of the replay (frame %d, %s), and was not applied",
			cue.Text, r.window.lastFrame, clock.FormatDuration(r.window.end)))
	}
	return warnings
}
