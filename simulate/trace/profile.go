package trace

import "github.com/aego-tools/aego/simulate/trace/internal/zones"

// A Profile is what the engine's own trace knows beside the length of its frames.
type Profile struct {
	Frames []ProfiledFrame
	// Refresh is the display's rate in Hz, if the frames wait for one; else 0.
	Refresh float64
}

// A ProfiledFrame is one frame of the engine. Times are seconds.
type ProfiledFrame struct {
	Number int64 // the engine's
	// Steps is how many fixed steps ran during the frame, and NextSteps how many its
	// length brought due, which ran during the next. Each is -1 if the trace does not say.
	Steps, NextSteps int64
	StepTime         float64 // of Steps
	Wait             float64 // for vsync
	Rest             float64 // in other waits, as for a frame limiter
	Collections      int64   // the GC cycles that ended
	// Zones has one entry for each name, and leaves out the wait for vsync.
	Zones []Zone
	// Outside is the time in no zone. It is 0 if the frame has none, or has lost some.
	Outside float64
}

// A Zone is the time that a frame spent under one name, and not in a zone inside it.
type Zone struct {
	Name   string
	Time   float64
	InStep bool // it is part of a fixed step
}

func profileOf(frames []zones.Frame) *Profile {
	p := &Profile{Refresh: zones.Refresh(frames)}
	for _, f := range frames {
		profiled := ProfiledFrame{
			Number:      f.Number,
			Steps:       f.Steps,
			NextSteps:   f.NextSteps,
			StepTime:    f.StepTime,
			Wait:        f.Wait,
			Rest:        f.Rest,
			Collections: f.Collections,
			Outside:     f.Outside,
		}
		for _, z := range f.Zones {
			profiled.Zones = append(profiled.Zones, Zone(z))
		}
		p.Frames = append(p.Frames, profiled)
	}
	return p
}

// pausesOf returns a control for each frame at which the clock was paused or resumed.
func pausesOf(frames []zones.Frame) []Control {
	var controls []Control
	isPaused := false
	for i, f := range frames {
		if f.IsNextPaused != isPaused {
			isPaused = f.IsNextPaused
			controls = append(controls, Control{Index: i, Paused: isPaused, HasPaused: true})
		}
	}
	return controls
}
