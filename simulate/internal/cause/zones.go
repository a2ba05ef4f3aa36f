// Package cause says what a capture knows about a long frame, and makes no guess.
package cause

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/aego-tools/aego/internal/words"
	"github.com/aego-tools/aego/simulate/clock"
	"github.com/aego-tools/aego/simulate/trace"
)

// A Cause has no Name if nothing stands out.
type Cause struct {
	Name   string
	Time   float64
	Detail string
	Zones  []Zone
}

// A Zone is one zone's time in the frame, and its median in shorter frames.
type Zone struct {
	Name        string
	Time, Usual float64
	HasUsual    bool
}

func (z Zone) over() float64 { return z.Time - z.Usual }

// outside names the time of a frame that no zone covers.
const outside = "outside any zone"

// A Frame is one of a profile's, to be explained.
type Frame struct {
	Profile *trace.Profile
	Walls   []float64 // of all its frames, as they were recorded
	Index   int
	// StepShare is the replayed steps' time over the recorded steps'.
	StepShare float64
	// BlamesSteps is set in a spiral, where fixed steps are known to be in question.
	BlamesSteps bool
}

// A baseline is what is usual in the frames that are much shorter than one.
type baseline struct {
	isKnown bool
	wall    float64
	times   map[string][]float64
}

// baselineOf goes by the shorter frames near f. In a slow stretch that fills most
// of a trace, the median of all would make the slow zone look usual.
func baselineOf(f Frame) baseline {
	const reach, shorter, fewest = 240, 1.4, 3
	b := baseline{times: map[string][]float64{}}
	var walls []float64
	for i := max(f.Index-reach, 0); i <= min(f.Index+reach, len(f.Walls)-1); i++ {
		other := &f.Profile.Frames[i]
		if f.Walls[i] > f.Walls[f.Index]/shorter || len(other.Zones) == 0 {
			continue
		}
		walls = append(walls, f.Walls[i])
		b.times[outside] = append(b.times[outside], other.Outside)
		for _, z := range other.Zones {
			b.times[z.Name] = append(b.times[z.Name], z.Time)
		}
	}
	if len(walls) < fewest {
		return baseline{}
	}
	b.isKnown = true
	b.wall = median(walls)
	return b
}

// median is the lower one, or 0 of none. It sorts its argument.
func median(times []float64) float64 {
	if len(times) == 0 {
		return 0
	}
	slices.Sort(times)
	return times[(len(times)-1)/2]
}

// furthestOver returns the few zones of f that are noticeably over their usual time.
func furthestOver(f Frame, usual baseline) []Zone {
	const few, noticeable = 4, 1e-3
	frame := &f.Profile.Frames[f.Index]
	var zones []Zone
	for _, z := range append(slices.Clone(frame.Zones), trace.Zone{Name: outside, Time: frame.Outside}) {
		if z.InStep {
			z.Time = float64(z.Time * f.StepShare)
		}
		zone := Zone{Name: z.Name, Time: z.Time, Usual: median(usual.times[z.Name]), HasUsual: usual.isKnown}
		if zone.over() >= noticeable {
			zones = append(zones, zone)
		}
	}
	slices.SortStableFunc(zones, func(a, b Zone) int { return cmp.Compare(b.over(), a.over()) })
	return zones[:min(len(zones), few)]
}

// OfZones returns nil if the trace has nothing on the frame but its length.
func OfZones(f Frame) *Cause {
	frame := &f.Profile.Frames[f.Index]
	c := &Cause{}
	var sentences []string
	if len(frame.Zones) > 0 || frame.Wait > 0 {
		usual := baselineOf(f)
		c.Zones = furthestOver(f, usual)
		if len(c.Zones) > 0 && explains(c.Zones[0], f, usual) {
			c.Name = c.Zones[0].Name
			c.Time = c.Zones[0].Time
			sentences = append(sentences, describe(c.Zones[0]), describeSteps(f, c.Name), describeSpiral(f, c.Name))
		} else {
			sentences = append(sentences, describeNone(frame.Wait, f.Walls[f.Index]))
		}
	}
	if frame.Collections > 0 {
		sentences = append(sentences, words.Plural(frame.Collections, "GC cycle")+" ended in the frame.")
	}
	if sentences == nil {
		return nil
	}
	c.Detail = strings.Join(slices.DeleteFunc(sentences, func(s string) bool { return s == "" }), " ")
	return c
}

// explains reports whether a zone accounts for the frame's length. A little extra
// work can miss a refresh, but not if all the work would fit a usual frame.
func explains(z Zone, f Frame, usual baseline) bool {
	const nearlyFull, leastShare = 0.9, 0.1
	wall := f.Walls[f.Index]
	frame := &f.Profile.Frames[f.Index]
	work := wall - frame.Wait - frame.Rest
	return f.BlamesSteps || work > nearlyFull*usual.wall && z.over() >= leastShare*(wall-usual.wall)
}

func describe(z Zone) string {
	time := clock.FormatDuration(z.Time)
	switch {
	case z.Name == outside:
		return time + " of the frame lay outside any zone; asset loads and GC have none of their own."
	case !z.HasUsual:
		return fmt.Sprintf("%s of the frame was in %s.", time, z.Name)
	case z.Usual < 1e-6:
		return fmt.Sprintf("%s of the frame was in %s, which usually takes no time.", time, z.Name)
	}
	return fmt.Sprintf("%s of the frame was in %s, which usually takes %s.", time, z.Name, clock.FormatDuration(z.Usual))
}

// describeSteps keeps the time of several steps from being taken for that of one.
func describeSteps(f Frame, zone string) string {
	frame := &f.Profile.Frames[f.Index]
	isInStep := slices.ContainsFunc(frame.Zones, func(z trace.Zone) bool { return z.Name == zone && z.InStep })
	steps := int64(math.Round(float64(frame.Steps) * f.StepShare))
	if !isInStep || steps < 2 {
		return ""
	}
	return fmt.Sprintf("The frame ran %d steps.", steps)
}

// describeSpiral names the zone that makes a spiral's steps costly, where another made its worst frame.
func describeSpiral(f Frame, named string) string {
	var costliest trace.Zone
	for _, z := range f.Profile.Frames[f.Index].Zones {
		if z.InStep && z.Time > costliest.Time {
			costliest = z
		}
	}
	if !f.BlamesSteps || costliest.Name == "" || costliest.Name == named {
		return ""
	}
	return fmt.Sprintf("Its steps spent %s in %s.", clock.FormatDuration(costliest.Time*f.StepShare), costliest.Name)
}

func describeNone(wait, wall float64) string {
	if wait > wall/2 {
		return fmt.Sprintf("No zone stands out; %s of the frame was in engine.swap, waiting for the display.", clock.FormatDuration(wait))
	}
	return "No zone stands out."
}
