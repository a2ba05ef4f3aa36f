package simulate

import (
	"fmt"

	"github.com/aego-tools/aego/internal/tolerance"
	"github.com/aego-tools/aego/simulate/clock"
	"github.com/aego-tools/aego/simulate/trace"
)

// A window follows what a run leaves out of a trace: the frames before Config.Skip,
// those from Config.Until on, and the stalls.
type window struct {
	// traceTime is the end of the last frame by the trace alone, so that a step cost does not move Until.
	traceTime float64
	stalls    Frames
	stallTime float64
}

// isSkipping reports whether the next frame is one that Config.Skip leaves out.
func (r *Run) isSkipping() bool { return r.elapsed+tolerance.Slack < r.config.Skip }

// isPastEnd reports whether the next frame is one that Config.Until leaves out.
func (r *Run) isPastEnd() bool {
	return r.config.Until > 0 && r.window.traceTime+tolerance.Slack >= r.config.Until
}

// hasSkipped reports whether a doubt is about a frame that Config.Skip left out.
func (r *Run) hasSkipped(d trace.Doubt) bool { return d.Frame > 0 && d.Frame < r.tally.first.frame }

func (r *Run) isStall(wall float64) bool { return r.config.Stall > 0 && wall >= r.config.Stall }

// traceTimeOf returns what a frame counts towards Skip and Until. They take the same frames in every headless run.
func (r *Run) traceTimeOf(wall float64) float64 {
	if r.isHeadless {
		return 1.0 / trace.HeadlessRate
	}
	return wall
}

// leaveOut passes over the current frame. It keeps its number and its time, so the rest keep theirs.
func (r *Run) leaveOut(wall float64) {
	counted := r.traceTimeOf(wall)
	switch {
	case r.isSkipping():
		wall = counted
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
	default:
		wall = counted
	}
	r.elapsed += wall
	r.window.traceTime += counted
}

func (r *Run) whyNoFrames(info trace.Info) error {
	switch {
	case r.window.stalls.Count > 0:
		return fmt.Errorf("--stall leaves no frames: each one of %s is at least %s long; give a longer duration",
			info.Name, clock.FormatDuration(r.config.Stall))
	case r.isPastEnd() && !r.isSkipping():
		return fmt.Errorf("--skip and --until leave no frames: none of %s starts between them; move them further apart", info.Name)
	}
	return fmt.Errorf("--skip leaves no frames: %s is only %s long", info.Name, clock.FormatDuration(r.elapsed))
}

// unappliedCues warns of the cues that come after the last frame.
func (r *Run) unappliedCues(end float64) []string {
	var warnings []string
	for _, cue := range r.timeline.pending() {
		warnings = append(warnings, fmt.Sprintf("the event %q is past the end of the replay (frame %d, %s), and was not applied",
			cue.Text, r.tally.lastRow.Frame, clock.FormatDuration(end)))
	}
	return warnings
}
