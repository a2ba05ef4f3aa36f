package simulate

import (
	"fmt"
	"slices"

	"github.com/aego-tools/aego/internal/words"
	"github.com/aego-tools/aego/simulate/clock"
)

// adviseCap gives the step cap to the first finding that it would help, so that a
// run advises one set of settings at most.
func adviseCap(findings []Finding, e *evidence) {
	i := slices.IndexFunc(findings, func(f Finding) bool { return f.takesCap })
	if i < 0 || e.advisedCap == 0 || e.hasCostlySteps() {
		return
	}
	setting := e.limits.StepsSetting
	f := &findings[i]
	if e.capWouldHarm {
		f.Advice = sentences(f.Advice, fmt.Sprintf("Do not raise %s: the steps that catch up would keep the frames long.", setting))
		return
	}
	gain := fmt.Sprintf("would run the %s that the step cap dropped", words.Plural(e.dropped, "tick"))
	if e.dropped == 0 {
		gain = "would keep the fractions of a step that the step cap cut off"
	}
	switch {
	case slices.ContainsFunc(findings[i+1:], func(f Finding) bool { return f.takesCap }):
		gain += ", here and elsewhere"
	case f.isCuredByCap:
		gain = "restores full speed"
	}
	text := fmt.Sprintf("%s=%d %s", setting, e.advisedCap, gain)
	if cost := max(f.stepCost, e.catchUpCost); cost > 0 {
		text += fmt.Sprintf("; %d steps take %s of a frame", e.advisedCap, clock.FormatDuration(float64(e.advisedCap)*cost))
	}
	if f.stepCost > 0 && f.Kind == Slow {
		text += ", so the frame rate may fall further"
	}
	if f.isCuredByCap {
		f.Advice = text + ". Only cheaper frames raise the frame rate."
	} else {
		f.Advice = sentences(f.Advice, text+".")
	}
	f.Set = map[string]float64{setting: float64(e.advisedCap)}
}

// hasCostlySteps reports whether more steps a frame would do more harm than good.
func (e *evidence) hasCostlySteps() bool {
	catchUp := StepLoad{Limits: e.limits, StepCost: e.catchUpCost, Pace: 1}
	if e.totals[Spiral] != nil || !catchUp.KeepsUp() {
		return true
	}
	if low := e.totals[LowFPS]; low != nil && low.isMostlySteps() {
		return true
	}
	for kind, total := range e.totals {
		load := e.meanLoad(total)
		if !load.KeepsUp() || kind == Slow && isHeldUpByCap(load, total) {
			return true
		}
	}
	return false
}

// isHeldUpByCap reports whether running every step would cost a slow stretch much of its frame rate.
func isHeldUpByCap(load StepLoad, total *episodeTotal) bool {
	const bearable = 0.75
	return load.StepCost > 0 && load.rateAtFullSpeed() < min(bearable*total.fps(), clock.PlayableFPS)
}

// stepCostIn returns what a step costs in the costliest of some episodes, or 0 if that is not known.
func (e *evidence) stepCostIn(total *episodeTotal) float64 {
	worst := &total.costliest
	if worst.Kind == Hitch || worst.Kind == Stutter { // one long step does not make steps costly
		return e.stepCostBetween(worst.FirstFrame-neighbourCount, worst.LastFrame+neighbourCount)
	}
	return e.stepCostBetween(worst.FirstFrame, worst.LastFrame)
}

// meanLoad describes the mean frame of some episodes.
func (e *evidence) meanLoad(total *episodeTotal) StepLoad {
	return StepLoad{
		Model:    e.model,
		Limits:   e.limits,
		StepCost: e.stepCostIn(total),
		Work:     total.base / float64(total.frames),
		Pace:     total.maxPace,
	}
}

// forCostlySteps advises for the heaviest stretch of some episodes, whose frames have
// that much work, so that it holds for all. Without such a stretch it takes their mean.
func (e *evidence) forCostlySteps(total *episodeTotal, maxWork float64) string {
	load := e.meanLoad(total)
	if maxWork > 0 {
		load.Work = maxWork
		load.Refresh = e.refresh
	}
	if e.limits.Step != e.history.at(0).Step {
		return sentences(load.Advice(), fmt.Sprintf("An event sets %s for these frames, so a change must be made there.", e.limits.StepSetting))
	}
	return load.Advice()
}
