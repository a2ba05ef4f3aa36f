package simulate

import "github.com/aego-tools/aego/simulate/clock"

// The kinds of [Episode]. [FindingKinds] documents them.
const (
	Hitch   = "hitch"
	Stutter = "stutter"
	Slow    = "slow"
	Spiral  = "spiral"
	LowFPS  = "low-fps"
)

// An Episode is frames of one kind that a player would notice, each starting less
// than 2 s after the last one ended. Times are seconds, from the trace's start.
type Episode struct {
	Kind                  string
	FirstFrame, LastFrame int64
	Frames                int64 // how many of those between belong to it
	Start, End            float64

	// The longest frame.
	WorstFrame          int64
	WorstStart, WorstDt float64
	// ShortestDt is the length of the shortest frame that belongs to it.
	ShortestDt float64

	LostTime float64
	// FPS is the rate of the frames that belong to it.
	FPS float64
	// Speed is the share of their simulation time that those frames ran: 1 at full speed.
	Speed float64
	// Period is the time between its spikes, if five or more, and three quarters of all, recur evenly; else 0.
	Period float64
	// Cost is the time that it cost the player, by which episodes are ranked. A frame costs its length
	// beyond a typical one or one at 25 fps; or, if that is more, its lost time, or half its length
	// beyond one at a target that it is well under.
	Cost float64
	// StepCost is what a fixed step cost in its frames, as given or measured; 0 if that is not known.
	StepCost float64
	// Rows are the worst frame with two neighbours on each side. They are kept only
	// with [Run.KeepRows], and only for the costliest 20 episodes.
	Rows []clock.Row

	// The engine's numbers for FirstFrame, LastFrame and WorstFrame, if the trace is Profiled.
	FirstEngineFrame, LastEngineFrame, WorstEngineFrame int64
	// Cause is nil if the capture knows nothing of the worst frame.
	Cause *Cause

	worst   mark // all that is known of the longest frame
	sums    frameSums
	lasting float64 // the time that FPS is taken over
	target  float64 // the frame rate that it fell well under; else 0
}

// A span is the frames from one to another, with the start of the first and the end of the last.
type span struct {
	firstFrame, lastFrame int64
	start, end            float64
}

func (e *Episode) span() span {
	return span{firstFrame: e.FirstFrame, lastFrame: e.LastFrame, start: e.Start, end: e.End}
}

// frameSums are the totals of some frames. Times are seconds.
type frameSums struct {
	frames    int64
	steps     int64
	cutFrames int64 // cut by the delta limit
	wall      float64
	base      float64 // wall without the time of fixed steps
	owed      float64 // the simulation time that they should have run
	lost      float64
	cost      float64 // see [Episode.Cost]
	maxPace   float64
	// maxWork is the [sustainedWork] of the frames, without their steps.
	// maxSpiralWork is the same for just the frames that their steps made slow.
	maxWork, maxSpiralWork float64
}

func (s *frameSums) add(other frameSums) {
	s.frames += other.frames
	s.steps += other.steps
	s.cutFrames += other.cutFrames
	s.wall += other.wall
	s.base += other.base
	s.owed += other.owed
	s.lost += other.lost
	s.cost += other.cost
	s.maxPace = max(s.maxPace, other.maxPace)
	s.maxWork = max(s.maxWork, other.maxWork)
	s.maxSpiralWork = max(s.maxSpiralWork, other.maxSpiralWork)
}

// An episodeTotal sums up all the episodes of one kind, however many there were.
type episodeTotal struct {
	frameSums
	span           // from the first episode to the last
	episodes       int64
	costliest      Episode
	longest        Episode // the one with the longest frame
	lasting        float64 // the sum of theirs
	listed         []int64 // the numbers of the first few frames
	starts, spikes recurrence
}

// costSlack keeps rounding from deciding between episodes that are alike; the first is then the worst.
const costSlack = 1e-7

func (t *episodeTotal) add(g *group) {
	e := &g.Episode
	if t.episodes == 0 {
		t.span = e.span()
	}
	if t.episodes == 0 || e.Cost > t.costliest.Cost+costSlack {
		t.costliest = *e
	}
	if t.episodes == 0 || e.WorstDt > t.longest.WorstDt+costSlack {
		t.longest = *e
	}
	t.episodes++
	t.lastFrame = e.LastFrame
	t.end = e.End
	t.lasting += e.lasting
	t.frameSums.add(g.sums)
	t.listed = append(t.listed, g.listed[:min(len(g.listed), listedFrames-len(t.listed))]...)
	t.starts.add(e.Start)
}

// period returns how often some short episodes, or their spikes, recur; or 0 if not evenly.
// isExact is set if every frame of theirs keeps to it.
func (t *episodeTotal) period() (seconds float64, isExact bool) {
	seconds, moments := t.spikes.period()
	if seconds > 0 {
		return seconds, moments == t.frames
	}
	// Spikes that come in bursts are uneven, but the bursts may not be. Chance alone spaces long episodes alike.
	seconds, moments = t.starts.period()
	if moments < t.episodes || t.costliest.End-t.costliest.Start > seconds/4 {
		return 0, false
	}
	return seconds, moments == t.frames
}

func (t *episodeTotal) fps() float64 { return float64(t.frames) / t.wall }

// stepShare returns the part of the episodes' time that their fixed steps took.
func (t *episodeTotal) stepShare() float64 { return 1 - t.base/t.wall }

func (t *episodeTotal) isMostlySteps() bool { return t.stepShare() >= 0.5 }
