package simulate

import (
	"slices"

	"github.com/aego-tools/aego/simulate/trace"
)

// measuredCosts knows what a fixed step cost in each frame of a profile. Its methods take
// a frame by its index, unless they say otherwise.
type measuredCosts struct {
	profile *trace.Profile
	walls   []float64 // as recorded
	perStep []float64
	paced   float64 // the length to which a frame limiter holds frames; 0 if there is none
}

// CanMeasureCost reports whether a profile timed any fixed step, as [Config.MeasuredCost] needs. It may be nil.
func CanMeasureCost(p *trace.Profile) bool {
	return p != nil && slices.ContainsFunc(p.Frames, hasTimedSteps)
}

// measureCosts takes a profile and the lengths of its frames. It returns nil if the profile timed no step.
func measureCosts(p *trace.Profile, walls []float64) *measuredCosts {
	first := slices.IndexFunc(p.Frames, hasTimedSteps)
	if first < 0 {
		return nil
	}
	c := &measuredCosts{profile: p, walls: walls, paced: pacedLength(p, walls)}
	latest := p.Frames[first] // a frame without steps takes the cost of the last that had some
	for _, f := range p.Frames {
		if hasTimedSteps(f) {
			latest = f
		}
		c.perStep = append(c.perStep, latest.StepTime/float64(latest.Steps))
	}
	return c
}

// pacedLength returns the median length of the frames that waited for a frame limiter, or 0 if none did.
func pacedLength(p *trace.Profile, walls []float64) float64 {
	var lengths []float64
	for i, f := range p.Frames {
		if f.Rest > 0 {
			lengths = append(lengths, walls[i])
		}
	}
	if lengths == nil {
		return 0
	}
	slices.Sort(lengths)
	return lengths[len(lengths)/2]
}

func hasTimedSteps(f trace.ProfiledFrame) bool { return f.Steps > 0 && f.StepTime > 0 }

// median returns what a step cost in the frames numbered from first to last, as far as they exist.
func (c *measuredCosts) median(first, last int64) float64 {
	index := func(frame int64) int64 { return min(max(frame, 1), int64(len(c.perStep))) - 1 }
	return lowerMedian(slices.Clone(c.perStep[index(first) : index(last)+1]))
}

// stepTime returns how long that many steps take in a frame. For the recorded
// number it is the recorded time, exactly.
func (c *measuredCosts) stepTime(i int, steps int64) float64 {
	if f := &c.profile.Frames[i]; steps == f.Steps || !hasTimedSteps(*f) && f.Steps != 0 {
		return f.StepTime // steps that were not timed cannot be taken out
	}
	return float64(float64(steps) * c.perStep[i])
}

// work returns the length of a frame without its steps and its waits.
func (c *measuredCosts) work(i int) float64 {
	f := &c.profile.Frames[i]
	return max(c.walls[i]-f.StepTime-f.Wait-f.Rest, 0)
}

// length returns how long a frame would last if its steps took
// stepTime. It waits for refresh Hz or, if that is 0, for the display of the trace.
func (c *measuredCosts) length(i int, stepTime, refresh float64) float64 {
	f := &c.profile.Frames[i]
	work := c.work(i)
	wall := c.walls[i]
	shortest := min(wall, c.paced) // a frame limiter fills the time that cheaper steps free
	if f.Rest > 0 {
		shortest = wall
	}
	if refresh > 0 {
		return untilRefresh(max(work+stepTime, min(shortest, c.paced)), refresh)
	}
	// Adding only the difference keeps the trace's own noise, and any wait that vsync does not explain.
	shown := c.profile.Refresh
	change := untilRefresh(work+stepTime, shown) - untilRefresh(work+f.StepTime, shown)
	if change == 0 {
		return wall
	}
	return max(wall+change-f.Rest, work+stepTime, shortest)
}
