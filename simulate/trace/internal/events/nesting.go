package events

import (
	"cmp"
	"slices"

	"github.com/aego-tools/aego/simulate/trace/internal/frames"
)

// A nested span knows its place among the others.
type nested struct {
	*span
	depth int
	self  float64 // its time without the zones inside it
}

// nest takes spans in order of their start, and leaves out those of other threads.
func nest(spans []span, thread string) []nested {
	var all []nested
	var open []int // indexes of all, outermost first
	for i := range spans {
		s := &spans[i]
		if s.Thread != thread {
			continue
		}
		for len(open) > 0 && all[open[len(open)-1]].end() <= s.Start+slack {
			open = open[:len(open)-1]
		}
		if len(open) > 0 {
			parent := &all[open[len(open)-1]]
			parent.self -= min(s.end(), parent.end()) - s.Start
		}
		all = append(all, nested{span: s, depth: len(open), self: s.Duration})
		open = append(open, len(all)-1)
	}
	return all
}

// An interval is the time of one fixed step.
type interval struct{ start, end float64 }

// stepsOf returns the steps of the game's own world, which has that many if it is
// not unknown. Another world's phases lie deeper, or come after them.
func stepsOf(all []nested, count int64) []interval {
	var steps []interval
	var begin *nested
	depth := len(all)
	for i := range all {
		z := &all[i]
		if z.Name == stepBegin && z.depth < depth {
			depth = z.depth
			steps = nil
		}
		switch {
		case z.depth != depth:
		case z.Name == stepBegin:
			begin = z
		case z.Name == stepEnd && begin != nil:
			steps = append(steps, interval{start: begin.Start, end: z.end()})
			begin = nil
		}
	}
	if count != unknown && int64(len(steps)) > count {
		return steps[:count]
	}
	return steps
}

func frameOf(mark frameMark, wall float64, spans []span) zonedFrame {
	all := nest(spans, mark.Thread)
	steps := stepsOf(all, mark.Steps)
	f := zonedFrame{
		ProfiledFrame: frames.ProfiledFrame{Number: mark.Number, Steps: mark.Steps, Collections: mark.Collections},
		wall:          wall,
		hasZones:      len(all) > 0,
		zonedSteps:    int64(len(steps)),
	}
	for _, step := range steps {
		f.StepTime += step.end - step.start
	}
	if lost := f.Steps - f.zonedSteps; lost > 0 && f.zonedSteps > 0 { // they cost what the others did
		f.StepTime *= float64(f.Steps) / float64(f.zonedSteps)
	}
	f.StepTime = min(f.StepTime, wall)
	zoned := f.addZones(all, steps)
	f.Wait = min(f.Wait, wall-f.StepTime)
	f.Rest = min(mark.Rest, max(wall-zoned, 0))
	if f.hasZones && !mark.isPartial {
		f.Outside = max(wall-zoned-f.Rest, 0)
		last := slices.MaxFunc(all, func(a, b nested) int { return cmp.Compare(a.end(), b.end()) })
		f.tail = mark.Start + wall - last.end()
	}
	return f
}

// addZones sums the zones by name, and returns the time of all.
func (f *zonedFrame) addZones(all []nested, steps []interval) float64 {
	byName := map[string]int{}
	zoned := 0.0
	for _, z := range all {
		self := max(z.self, 0)
		zoned += self
		f.hasUpdate = f.hasUpdate || z.Name == update
		if z.Name == vsyncWait {
			f.Wait += self
			continue
		}
		i, ok := byName[z.Name]
		if !ok {
			i = len(f.Zones)
			byName[z.Name] = i
			f.Zones = append(f.Zones, frames.Zone{Name: z.Name})
		}
		for len(steps) > 0 && steps[0].end <= z.Start+slack {
			steps = steps[1:]
		}
		f.Zones[i].Time += self
		if len(steps) > 0 && steps[0].start <= z.Start {
			f.Zones[i].InStep = true
		}
	}
	return zoned
}
