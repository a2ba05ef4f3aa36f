package simulate_test

import (
	"cmp"
	"fmt"
	"math"
	"strings"
)

// A toyEngine runs a game loop of its own, and writes the trace that the engine would.
type toyEngine struct {
	frames      int
	hz          float64 // 60 if 0
	maxSteps    int     // 4 if 0
	refresh     float64 // 0 for no vsync
	limiter     float64 // the frames a second that it holds to; 0 for none
	isEditor    bool    // only its traces give the limiter's wait
	isHeadless  bool
	accumulator float64
	// extra returns the seconds by which a zone is over its usual time, in the frame of that index.
	extra    func(frame int, zone string) float64
	isPaused func(frame int) bool
	// hasSecondWorld adds another world's step to every frame.
	hasSecondWorld bool

	now, frameStart float64
	events          []string
	walls           []float64
}

const (
	firstEngineFrame = 701
	noZone           = ""
)

func (e *toyEngine) event(name string, start float64, args string) {
	end := e.now
	if args == "" { // a zone's edges are 32 bits of nanoseconds
		stop := e.frameStart + math.MaxUint32/1e9
		start = min(start, stop)
		end = min(end, stop)
	}
	e.events = append(e.events, fmt.Sprintf(`{"name":%q,"ph":"X","pid":1,"tid":1,"ts":%.3f,"dur":%.3f%s}`, name, start*1e6, (end-start)*1e6, args))
}

func (e *toyEngine) work(frame int, zone string, seconds float64) {
	start := e.now
	e.now += seconds
	if e.extra != nil {
		e.now += e.extra(frame, zone)
	}
	if zone != noZone {
		e.event(zone, start, "")
	}
}

func (e *toyEngine) step(frame int, system string) {
	e.work(frame, "phase.FixedBegin", 0.0001)
	start := e.now
	e.work(frame, system, 0.0008)
	e.event("phase.Physics", start, "")
	e.work(frame, "phase.FixedEnd", 0.0001)
}

// run returns the trace. A step takes 1 ms and the rest of a frame 5 ms, without extras.
func (e *toyEngine) run() string {
	step := 1 / cmp.Or(e.hz, 60)
	e.now = 12
	delta := 1.0 / 60
	tick := 700
	for frame := range e.frames {
		start := e.now
		e.frameStart = start
		isPaused := e.isPaused != nil && e.isPaused(frame)
		steps := 0
		if !isPaused {
			e.accumulator += min(delta, 0.1)
			steps = min(int(e.accumulator/step), cmp.Or(e.maxSteps, 4))
			e.accumulator = math.Mod(e.accumulator, step)
		}
		for range steps {
			e.step(frame, "physics.step")
		}
		if e.hasSecondWorld {
			e.step(frame, "preview.step")
		}
		if !isPaused {
			e.work(frame, "script.update", 0.001)
		}
		e.work(frame, noZone, 0)
		e.work(frame, "engine.present", 0.004)
		wait := 0.0
		if e.refresh > 0 {
			wait = math.Ceil((e.now-start)*e.refresh)/e.refresh - (e.now - start)
		}
		e.work(frame, "engine.swap", wait)
		rest := 0.0
		if e.limiter > 0 {
			rest = max(start+1/e.limiter-e.now, 0)
		}
		e.now += rest
		if !e.isEditor {
			rest = 0
		}
		first, last := tick+1, tick+steps
		if steps == 0 {
			first, last = 0, 0
		}
		tick += steps
		e.event(fmt.Sprint("frame ", firstEngineFrame+frame), start, fmt.Sprintf(`,"args":{"gc":0,"firstTick":%d,"lastTick":%d,"paceWaitNs":%.0f,"idleWaitNs":%.0f}`, first, last, rest*1e9, rest*0.8e9))
		delta = e.now - start
		e.walls = append(e.walls, delta)
		if e.isHeadless {
			delta = 1.0 / 60
		}
	}
	return `{"traceEvents":[` + strings.Join(e.events, ",\n") + "]}\n"
}

// during returns an extra for one zone in the frames from first to last.
func during(first, last int, zone string, seconds float64) func(int, string) float64 {
	return func(frame int, name string) float64 {
		if name == zone && first <= frame && frame <= last {
			return seconds
		}
		return 0
	}
}
