package simulate

import (
	"fmt"
	"math"
)

// WrongSpeed is the kind of finding for a game whose time does not keep to its time scale. It has no episodes.
const WrongSpeed = "speed"

var speedFinding = FindingKind{
	Name: WrongSpeed, Severity: Problem,
	Summary: "The clock counts frames and not time, so the game runs over 5% faster or slower than its time scale asks.",
	Detail:  "It is judged over the whole replay. No time is lost, so no budget counts it.",
	Example: []string{"--model", "unity", "--set", "captureFramerate=60", "--pattern", "300fps*600"},
	detect:  detectSpeed,
}

func detectSpeed(e *evidence) (Finding, bool) {
	const slack, noTime = 0.05, 1e-6
	s := e.summary
	if e.model.OnFastFrames == "" || s.AskedTime <= noTime {
		return Finding{}, false
	}
	lead := s.GameTime - s.AskedTime
	// A shortfall is this finding's only if nothing else explains it, such as a first frame that the clock does not count.
	isExplained := s.Episodes > 0 || s.LostTime > 0 || s.ClampedFrames > 0
	shortfall := s.AskedTime*s.RealTime/s.WallTime - s.GameTime
	notable := max(slack*s.AskedTime, e.limits.Step) // under a step is one by hand, or rounding to one
	if lead <= notable && (isExplained || shortfall <= notable) {
		return Finding{}, false
	}
	account := fmt.Sprintf("The game runs at %s speed: %s.", percent(s.GameTime/s.AskedTime), e.model.OnFastFrames)
	return Finding{Account: account, Frames: []int64{}, cost: math.Abs(lead)}, true
}

// SpeedFault says how far the game's time is off what its time scale asks, or returns "" if it keeps to that.
func (r Result) SpeedFault() string {
	for _, f := range r.Findings {
		if f.Kind == WrongSpeed {
			return f.Account
		}
	}
	return ""
}
