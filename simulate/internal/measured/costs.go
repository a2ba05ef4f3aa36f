// Package measured applies what the engine's own trace knows to a replay: what its
// steps cost, and where its accumulator stood.
package measured

import (
	"math"
	"slices"

	"github.com/aego-tools/aego/simulate/trace"
)

// Costs knows what a fixed step cost in each frame of a profile.
type Costs struct {
	profile *trace.Profile
	perStep []float64
	paced   float64 // the length to which a frame limiter holds frames; 0 if none shows
}

// CostsOf takes a profile and the lengths of its frames. It returns nil if the profile timed no step.
func CostsOf(p *trace.Profile, walls []float64) *Costs {
	first := slices.IndexFunc(p.Frames, hasTimedSteps)
	if first < 0 {
		return nil
	}
	c := &Costs{profile: p, paced: pacedLength(p, walls)}
	latest := p.Frames[first] // a frame without steps goes by the last that had some
	for _, f := range p.Frames {
		if hasTimedSteps(f) {
			latest = f
		}
		c.perStep = append(c.perStep, latest.StepTime/float64(latest.Steps))
	}
	return c
}

// pacedLength returns the median length of the frames that rested, or 0 if none did.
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

// PerStep returns what a step cost in the frame of that index.
func (c *Costs) PerStep(i int) float64 { return c.perStep[i] }

// Median returns what a step cost in the frames from first to last, as far as they exist.
func (c *Costs) Median(first, last int64) float64 {
	end := int64(len(c.perStep)) - 1
	costs := slices.Sorted(slices.Values(c.perStep[min(max(first, 0), end) : min(max(last, 0), end)+1]))
	return costs[(len(costs)-1)/2]
}

// StepTime returns how long that many steps take in a frame. For the recorded
// number it is the recorded time, exactly.
func (c *Costs) StepTime(i int, steps int64) float64 {
	if f := &c.profile.Frames[i]; steps == f.Steps || !hasTimedSteps(*f) && f.Steps != 0 {
		return f.StepTime // or its steps were not timed, so they cannot be taken out
	}
	return float64(float64(steps) * c.perStep[i])
}

// Work returns a frame that lasted wall without its steps and its waits.
func (c *Costs) Work(i int, wall float64) float64 {
	f := &c.profile.Frames[i]
	return max(wall-f.StepTime-f.Wait-f.Rest, 0)
}

// Length returns how long a frame that lasted wall would last if its steps took
// stepTime. It waits for refresh Hz or, if that is 0, for the display of the trace.
func (c *Costs) Length(i int, wall, stepTime, refresh float64) float64 {
	f := &c.profile.Frames[i]
	work := c.Work(i, wall)
	shortest := min(wall, c.paced) // a frame limiter fills the time that cheaper steps free
	if f.Rest > 0 {
		shortest = wall
	}
	if refresh > 0 {
		return UntilRefresh(max(work+stepTime, min(shortest, c.paced)), refresh)
	}
	// Going by the difference keeps the trace's own noise, and any wait that vsync does not explain.
	shown := c.profile.Refresh
	change := UntilRefresh(work+stepTime, shown) - UntilRefresh(work+f.StepTime, shown)
	if change == 0 {
		return wall
	}
	return max(wall+change-f.Rest, work+stepTime, shortest)
}

// UntilRefresh returns how long a frame lasts that has that much work, on a display of that rate, or of none.
func UntilRefresh(work, rate float64) float64 {
	if rate == 0 {
		return work
	}
	const slack = 1e-4 // of a refresh, for a whole number of them that is rounded, as 16.667 ms is
	return max(math.Ceil(float64(work*rate)-slack), 1) / rate
}
