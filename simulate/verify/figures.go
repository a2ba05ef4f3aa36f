package verify

import (
	"slices"

	"github.com/aego-tools/aego/internal/tolerance"
)

// Figures are what a scenario is compared by: medians over its traces, and their stalls.
type Figures struct {
	Traces      int
	WallTime    float64
	LostShare   float64 // of the wall time
	StutterRate float64
	Low1FPS     float64
	Stalls      int64 // in all
}

// Figures sums up the traces that were judged. Its Traces is 0 if none was.
func (s *ScenarioResult) Figures() Figures {
	var each []Figures
	for _, t := range s.Traces {
		if t.Status != Unjudged {
			each = append(each, t.Figures())
		}
	}
	return combine(each)
}

// Figures returns those of the trace alone.
func (t TraceResult) Figures() Figures {
	got := t.Summary
	return figuresOfOne(got.LostTime, got.WallTime, got.StutterRate, got.Low1FPS, got.Stalls)
}

func figuresOfOne(lost, wall, stutterRate, low float64, stalls int64) Figures {
	f := Figures{Traces: 1, WallTime: wall, StutterRate: stutterRate, Low1FPS: low, Stalls: stalls}
	if wall > 0 {
		f.LostShare = lost / wall
	}
	return f
}

func combine(each []Figures) Figures {
	if len(each) == 0 {
		return Figures{}
	}
	all := Figures{
		Traces:      len(each),
		WallTime:    median(each, func(f Figures) float64 { return f.WallTime }),
		LostShare:   median(each, func(f Figures) float64 { return f.LostShare }),
		StutterRate: median(each, func(f Figures) float64 { return f.StutterRate }),
		Low1FPS:     median(each, func(f Figures) float64 { return f.Low1FPS }),
	}
	for _, f := range each {
		all.Stalls += f.Stalls
	}
	return all
}

func median(each []Figures, figure func(Figures) float64) float64 {
	values := make([]float64, len(each))
	for i, f := range each {
		values[i] = figure(f)
	}
	slices.Sort(values)
	return (values[(len(values)-1)/2] + values[len(values)/2]) / 2
}

// The names of the figures, in a [Change].
const (
	LostShare   = "lost_share"
	StutterRate = "stutter_rate"
	Low1FPS     = "low_1_fps"
	Stalls      = "stalls"
)

// A Change is one figure of a scenario, in the baseline and now.
type Change struct {
	Name          string
	Before, After float64
	OK            bool
}

// A figure may be worse by this much, however small it was: the noise between two captures.
const (
	lostShareFloor = 0.0005
	stutterFloor   = 1
	lowFloor       = 1
)

// stallsChange allows for traces that come and go with their own loading screens. Where the
// traces on both sides have gained stalls that the total hides, it gives the figures of just those.
func (s *ScenarioResult) stallsChange(before, after Figures) Change {
	var sharedBefore, sharedAfter int64
	hasNewTrace := false
	for _, t := range s.Traces {
		switch {
		case t.Status == Unjudged:
		case t.Before == nil:
			hasNewTrace = true
		default:
			sharedBefore += t.Before.Stalls
			sharedAfter += t.Summary.Stalls
		}
	}
	risesInTotal := after.Stalls > before.Stalls
	if sharedAfter > sharedBefore && !risesInTotal {
		return Change{Name: Stalls, Before: float64(sharedBefore), After: float64(sharedAfter)}
	}
	risesOnAverage := after.Stalls*int64(before.Traces) > before.Stalls*int64(after.Traces)
	isWorse := sharedAfter > sharedBefore || hasNewTrace && risesOnAverage
	return Change{Name: Stalls, Before: float64(before.Stalls), After: float64(after.Stalls), OK: !isWorse}
}

func (s *ScenarioResult) changes(before, after Figures, allowedShare float64) []Change {
	const higherIsWorse, lowerIsWorse = 1, -1
	change := func(name string, was, is, worse, floor float64) Change {
		allowed := max(float64(allowedShare*was), floor)
		return Change{Name: name, Before: was, After: is, OK: worse*(is-was) <= allowed*(1+tolerance.Slack)}
	}
	return []Change{
		change(LostShare, before.LostShare, after.LostShare, higherIsWorse, lostShareFloor),
		change(StutterRate, before.StutterRate, after.StutterRate, higherIsWorse, stutterFloor),
		change(Low1FPS, before.Low1FPS, after.Low1FPS, lowerIsWorse, lowFloor),
		s.stallsChange(before, after),
	}
}
