package simulate

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/aego-tools/aego/internal/words"
	"github.com/aego-tools/aego/simulate/clock"
	"github.com/aego-tools/aego/simulate/trace"
)

// A Cause is what a capture knows about a long frame.
type Cause struct {
	// Name is a zone of the engine's, "outside any zone", "cpu", "gpu", "game thread" or
	// "render thread". It is empty if nothing stands out.
	Name   string
	Time   float64 // Name's seconds in the frame
	Detail string  // the figures, in sentences
	// Zones are the few that were furthest over their usual time, furthest first.
	Zones []Zone
}

// A Zone is the seconds that the engine spent in one zone of a frame, and not in a zone inside it.
type Zone struct {
	Name string
	Time float64
	// Typical is its median in shorter frames. HasTypical is false if the trace has too few of those.
	Typical    float64
	HasTypical bool
}

func (z Zone) over() float64 { return z.Time - z.Typical }

// outsideZones names the time of a frame that no zone covers.
const outsideZones = "outside any zone"

// A zonedFrame is the frame of a profile that is to be explained.
type zonedFrame struct {
	profile *trace.Profile
	walls   []float64 // of all its frames, as they were recorded
	index   int
	// stepShare is the replayed steps' time over the recorded steps'.
	stepShare float64
	// blamesSteps is set in a spiral, where fixed steps are known to be the trouble.
	blamesSteps bool
}

// A zoneBaseline holds the zone times of the frames that are much shorter than the one to be explained.
type zoneBaseline struct {
	isKnown bool
	wall    float64
	times   map[string][]float64
}

// baselineOf takes the shorter frames near f. In a slow stretch that fills most
// of a trace, the median of all would make the slow zone look typical.
func baselineOf(f zonedFrame) zoneBaseline {
	const reach, shorter, fewest = 240, 1.4, 3
	b := zoneBaseline{times: map[string][]float64{}}
	var walls []float64
	for i := max(f.index-reach, 0); i <= min(f.index+reach, len(f.walls)-1); i++ {
		other := &f.profile.Frames[i]
		if f.walls[i] > f.walls[f.index]/shorter || len(other.Zones) == 0 {
			continue
		}
		walls = append(walls, f.walls[i])
		b.times[outsideZones] = append(b.times[outsideZones], other.Outside)
		for _, z := range other.Zones {
			b.times[z.Name] = append(b.times[z.Name], z.Time)
		}
	}
	if len(walls) < fewest {
		return zoneBaseline{}
	}
	b.isKnown = true
	b.wall = lowerMedian(walls)
	return b
}

// lowerMedian returns the lower of two middle values, or 0 if there are none. It sorts its argument.
func lowerMedian(times []float64) float64 {
	if len(times) == 0 {
		return 0
	}
	slices.Sort(times)
	return times[(len(times)-1)/2]
}

// furthestOver returns the few zones of f that are noticeably over their typical time.
func furthestOver(f zonedFrame, baseline zoneBaseline) []Zone {
	const few, noticeable = 4, 1e-3
	frame := &f.profile.Frames[f.index]
	var zones []Zone
	for _, z := range append(slices.Clone(frame.Zones), trace.Zone{Name: outsideZones, Time: frame.Outside}) {
		if z.InStep {
			z.Time = float64(z.Time * f.stepShare)
		}
		zone := Zone{Name: z.Name, Time: z.Time, Typical: lowerMedian(baseline.times[z.Name]), HasTypical: baseline.isKnown}
		if zone.over() >= noticeable {
			zones = append(zones, zone)
		}
	}
	slices.SortStableFunc(zones, func(a, b Zone) int { return cmp.Compare(b.over(), a.over()) })
	return zones[:min(len(zones), few)]
}

// causeOfZones returns nil if the trace has nothing on the frame but its length.
func causeOfZones(f zonedFrame) *Cause {
	frame := &f.profile.Frames[f.index]
	c := &Cause{}
	var parts []string
	if len(frame.Zones) > 0 || frame.Wait > 0 {
		baseline := baselineOf(f)
		c.Zones = furthestOver(f, baseline)
		if len(c.Zones) > 0 && explains(c.Zones[0], f, baseline) {
			c.Name = c.Zones[0].Name
			c.Time = c.Zones[0].Time
			parts = append(parts, describeZone(c.Zones[0]), describeSteps(f, c.Name), describeSpiral(f, c.Name))
		} else {
			parts = append(parts, describeNoZone(frame.Wait, f.walls[f.index]))
		}
	}
	if frame.Collections > 0 {
		parts = append(parts, words.Plural(frame.Collections, "GC cycle")+" ended in the frame.")
	}
	if parts == nil {
		return nil
	}
	c.Detail = sentences(parts...)
	return c
}

// explains reports whether a zone accounts for the frame's length. A little extra
// work can miss a refresh, but not if all the work would fit a typical frame.
func explains(z Zone, f zonedFrame, baseline zoneBaseline) bool {
	const nearlyFull, minShare = 0.9, 0.1
	wall := f.walls[f.index]
	frame := &f.profile.Frames[f.index]
	work := wall - frame.Wait - frame.Rest
	return f.blamesSteps || work > nearlyFull*baseline.wall && z.over() >= minShare*(wall-baseline.wall)
}

func describeZone(z Zone) string {
	time := clock.FormatDuration(z.Time)
	switch {
	case z.Name == outsideZones:
		return time + " of the frame lay outside any zone; asset loads and GC have none of their own."
	case !z.HasTypical:
		return fmt.Sprintf("%s of the frame was in %s.", time, z.Name)
	case z.Typical < 1e-6:
		return fmt.Sprintf("%s of the frame was in %s, which usually takes no time.", time, z.Name)
	}
	return fmt.Sprintf("%s of the frame was in %s, which usually takes %s.", time, z.Name, clock.FormatDuration(z.Typical))
}

// describeSteps says how many steps ran, so that a zone's time in several is not taken for its time in one.
func describeSteps(f zonedFrame, zone string) string {
	frame := &f.profile.Frames[f.index]
	isInStep := slices.ContainsFunc(frame.Zones, func(z trace.Zone) bool { return z.Name == zone && z.InStep })
	steps := int64(math.Round(float64(frame.Steps) * f.stepShare))
	if !isInStep || steps < 2 {
		return ""
	}
	return fmt.Sprintf("The frame ran %d steps.", steps)
}

// describeSpiral names the zone that makes a spiral's steps costly, where another made its worst frame.
func describeSpiral(f zonedFrame, named string) string {
	var costliest trace.Zone
	for _, z := range f.profile.Frames[f.index].Zones {
		if z.InStep && z.Time > costliest.Time {
			costliest = z
		}
	}
	if !f.blamesSteps || costliest.Name == "" || costliest.Name == named {
		return ""
	}
	return fmt.Sprintf("Its steps spent %s in %s.", clock.FormatDuration(costliest.Time*f.stepShare), costliest.Name)
}

func describeNoZone(wait, wall float64) string {
	if wait > wall/2 {
		return fmt.Sprintf("No zone stands out; %s of the frame was in engine.swap, waiting for the display.", clock.FormatDuration(wait))
	}
	return "No zone stands out."
}
