package simulate

import (
	"fmt"

	"github.com/aego-tools/aego/simulate/clock"
)

var lowFPSFinding = FindingKind{
	Name: LowFPS, Severity: Problem,
	Summary: "The frame rate falls well under its target, or under 25 fps, although the simulation keeps up.",
	Detail: "The typical rate is under three quarters of the target for 2 s, or under 25 fps for 10 frames. The target is --target-fps, " +
		"or else the best rate of any 5 s so far, and at most 60. They are no spikes, so the stutter figures leave them out.",
	Example: []string{"--pattern", "20fps*60"},
	detect:  ofEpisodes(LowFPS, wordLowFPS),
}

func wordLowFPS(e *evidence, total *episodeTotal) Finding {
	f := Finding{
		Account: e.lowRate(total),
		Advice:  "Make those frames cheaper; no limit of the clock raises the frame rate.",
	}
	if worst := &total.costliest; !e.hasGivenTarget && worst.target > 0 && worst.FPS*lowRateFrame > 1 {
		// The faster frames may have been a menu's.
		f.Advice += fmt.Sprintf(" If that rate is meant, give --target-fps %.0f.", worst.FPS)
	}
	load := e.meanLoad(total)
	if !e.losesTimeAmong(total) && load.KeepsUp() {
		f.Account += " The simulation keeps up."
	}
	f.Account = sentences(f.Account, e.longestAndCause(total))
	const notable = 0.25
	share := total.stepShare()
	if e.limits.FollowsFrames { // its steps start no spiral, so they are not taken out of its frames
		share = min(float64(total.steps)*load.StepCost/total.wall, 1)
	}
	if share >= notable {
		f.Advice = fmt.Sprintf("Make those frames cheaper; fixed steps take %s of them.", percent(share))
	}
	// Advice on costly steps aims at a playable rate, which is no help to a game that has one.
	if total.isMostlySteps() && load.Pace > 0 && total.costliest.FPS < clock.PlayableFPS {
		remedy := e.forCostlySteps(total, total.maxWork)
		if e.totals[Spiral] != nil { // its advice is of the same steps
			remedy = "Mend the spiral first, and see what is left of this."
		}
		f.Advice = sentences(fmt.Sprintf("Fixed steps take %s of those frames.", percent(total.stepShare())), remedy)
	}
	return f
}

// lowRate says how low the frame rate is, and when.
func (e *evidence) lowRate(total *episodeTotal) string {
	worst := &total.costliest
	text := fmt.Sprintf("The game gets only %s fps %s.", figure(worst.FPS, 3), e.stretches(total))
	switch {
	case worst.target == 0:
		return text
	case e.hasGivenTarget:
		return fmt.Sprintf("%s The target is %s fps.", text, figure(worst.target, 4))
	}
	return fmt.Sprintf("%s It had reached %s fps or more.", text, figure(worst.target, 3))
}

// losesTimeAmong reports whether the frames of some episodes may start a spiral, or take turns with many that lose time.
func (e *evidence) losesTimeAmong(total *episodeTotal) bool {
	if e.totals[Spiral] != nil {
		return true
	}
	hitches := e.totals[Hitch]
	if hitches == nil {
		return false
	}
	worst := &hitches.costliest
	return worst.Frames >= minStretchFrames && worst.FirstFrame < total.lastFrame && total.firstFrame < worst.LastFrame
}
