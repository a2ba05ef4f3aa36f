// Package episode finds, in one pass and in flat memory, the stretches of a replay
// that a player would notice.
//
// A [Tracker] holds each frame against its neighbours, which takes nine frames of
// hindsight. The few that stand out go to a grouper, which makes episodes of them.
package episode

import (
	"github.com/aego-tools/aego/simulate/clock"
	"github.com/aego-tools/aego/simulate/trace"
)

// The kinds of episode.
const (
	Slow    = "slow"
	Spiral  = "spiral"
	Hitch   = "hitch"
	Stutter = "stutter"
	LowFPS  = "low-fps"
)

// A Frame is what the tracker needs of a row. Times are seconds.
type Frame struct {
	Number int64
	Start  float64
	Wall   float64
	Own    float64 // Wall without the time of its fixed steps, where that is known
	Idle   float64 // the part of Own that is a wait for the display
	Pace   float64 // the time scale; 0 while paused
	// FullSpeed is the longest frame that keeps the simulation at full speed.
	FullSpeed float64
	Lost      float64
	Steps     int64
	Paused    bool
	IsCut     bool // by the delta limit
}

// End returns when the frame ended.
func (f *Frame) End() float64 { return f.Start + f.Wall }

// An Episode is frames of one kind, each starting less than 2 s after the last one ended.
type Episode struct {
	Kind        string
	First, Last Frame
	Worst       Frame      // the longest
	Shortest    float64    // the length of the shortest
	Typical     float64    // the typical length at Worst
	TypicalOwn  float64    // the same without fixed steps, if Worst is a jolt with steps whose time is known
	Load        trace.Load // of Worst
	Sums
	// Period is the time between its spikes, if five or more recur evenly; else 0.
	Period float64
	// Rows are the worst frame and its neighbours, for the costliest episodes of a tracker that was given a way to get them.
	Rows []clock.Row
}

// Sums are the totals of some frames.
type Sums struct {
	Frames    int64
	Steps     int64
	CutFrames int64
	Wall, Own float64
	Owed      float64 // the simulation time that they should have run
	Lost      float64
	// Cost is the time that they cost the player: see [mark.cost].
	Cost     float64
	MostPace float64
	// MostWork is what frames need beside their steps, where that is heaviest: see [Sustained].
	// MostInducedWork is the same for the frames that only their steps made slow.
	MostWork, MostInducedWork float64
}

func (s *Sums) add(other Sums) {
	s.Frames += other.Frames
	s.Steps += other.Steps
	s.CutFrames += other.CutFrames
	s.Wall += other.Wall
	s.Own += other.Own
	s.Owed += other.Owed
	s.Lost += other.Lost
	s.Cost += other.Cost
	s.MostPace = max(s.MostPace, other.MostPace)
	s.MostWork = max(s.MostWork, other.MostWork)
	s.MostInducedWork = max(s.MostInducedWork, other.MostInducedWork)
}

// A Total sums up all the episodes of one kind, however many there were.
type Total struct {
	Sums
	Episodes    int64
	First, Last Frame
	Costliest   Episode
	Longest     Episode // the one with the longest frame
	// Span is the time from each one's start to its end, the frames between theirs included.
	Span float64
	// SpannedFrames counts the frames in Span.
	SpannedFrames int64
	Listed        []int64 // the numbers of the first few frames
	// Period is the time between the episodes, if five or more recur evenly; else 0.
	Period float64

	starts recurrence
}

// MostListed is how many frames a finding lists.
const MostListed = 20

func (t *Total) add(e *Episode, listed []int64) {
	if t.Episodes == 0 {
		t.First = e.First
	}
	if t.Episodes == 0 || e.Cost > t.Costliest.Cost+costSlack {
		t.Costliest = *e
	}
	if t.Episodes == 0 || e.Worst.Wall > t.Longest.Worst.Wall+costSlack {
		t.Longest = *e
	}
	t.Span += e.Last.End() - e.First.Start
	t.SpannedFrames += e.Last.Number - e.First.Number + 1
	t.Episodes++
	t.Last = e.Last
	t.Sums.add(e.Sums)
	t.Listed = append(t.Listed, listed[:min(len(listed), MostListed-len(t.Listed))]...)
	t.starts.add(e.First.Start)
	t.Period = t.starts.period()
}

// costSlack keeps rounding from deciding between episodes that are alike; the first is then the worst.
const costSlack = 1e-7
