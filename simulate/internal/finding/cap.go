package finding

import (
	"fmt"
	"slices"

	"github.com/aego-tools/aego/internal/words"
	"github.com/aego-tools/aego/simulate/clock"
	"github.com/aego-tools/aego/simulate/internal/advice"
	"github.com/aego-tools/aego/simulate/internal/episode"
)

// adviseCap gives the step cap to the first finding that it would help, so that a
// run advises one set of settings at most.
func adviseCap(findings []Finding, e *Evidence) {
	i := slices.IndexFunc(findings, func(f Finding) bool { return f.takesCap })
	if i < 0 || e.Cap == 0 || e.hasCostlySteps() {
		return
	}
	setting := e.Limits.StepsSetting
	f := &findings[i]
	if e.CapWouldHarm {
		f.Advice = sentences(f.Advice, fmt.Sprintf("Do not raise %s: the steps that catch up would keep the frames long.", setting))
		return
	}
	gain := fmt.Sprintf("would run the %s that the step cap dropped", words.Plural(e.Dropped, "tick"))
	if e.Dropped == 0 {
		gain = "would keep the fractions of a step that the step cap cut off"
	}
	switch {
	case slices.ContainsFunc(findings[i+1:], func(f Finding) bool { return f.takesCap }):
		gain += ", here and elsewhere"
	case f.isCuredByCap:
		gain = "restores full speed"
	}
	text := fmt.Sprintf("%s=%d %s", setting, e.Cap, gain)
	if cost := max(f.stepCost, e.CatchUpCost); cost > 0 {
		text += fmt.Sprintf("; %d steps take %s of a frame", e.Cap, duration(float64(e.Cap)*cost))
	}
	if f.stepCost > 0 && f.Kind == episode.Slow {
		text += ", so the frame rate may fall further"
	}
	if f.isCuredByCap {
		f.Advice = text + ". Only cheaper frames raise the frame rate."
	} else {
		f.Advice = sentences(f.Advice, text+".")
	}
	f.Set = map[string]float64{setting: float64(e.Cap)}
}

// hasCostlySteps reports whether more steps a frame would do more harm than good.
func (e *Evidence) hasCostlySteps() bool {
	if e.Totals[episode.Spiral] != nil || !advice.KeepsUp(e.CatchUpCost, 1, e.Limits) {
		return true
	}
	if low := e.Totals[episode.LowFPS]; low != nil && isMostlySteps(low) {
		return true
	}
	for kind, total := range e.Totals {
		load := e.load(total)
		if !advice.KeepsUp(load.StepCost, load.Pace, load.Limits) || kind == episode.Slow && isHeldUpByCap(load, total) {
			return true
		}
	}
	return false
}

// stepShare returns the part of some episodes' time that their fixed steps took.
func stepShare(total *episode.Total) float64 { return 1 - total.Own/total.Wall }

func isMostlySteps(total *episode.Total) bool { return stepShare(total) >= 0.5 }

// isHeldUpByCap reports whether running every step would cost a slow stretch much of its frame rate.
func isHeldUpByCap(load advice.Load, total *episode.Total) bool {
	const bearable = 0.75
	return load.StepCost > 0 && load.RateAtFullSpeed() < min(bearable*rateOf(total), clock.PlayableFPS)
}

// stepCostIn returns what a step costs in the costliest of some episodes, or 0 if that is not known.
func (e *Evidence) stepCostIn(total *episode.Total) float64 {
	worst := &total.Costliest
	switch {
	case e.MeasuredCost == nil:
		return e.StepCost
	case worst.Kind == episode.Hitch, worst.Kind == episode.Stutter: // one long step does not make steps costly
		const neighbours = 9
		return e.MeasuredCost(worst.First.Number-neighbours, worst.Last.Number+neighbours)
	}
	return e.MeasuredCost(worst.First.Number, worst.Last.Number)
}

// load describes the mean frame of some episodes.
func (e *Evidence) load(total *episode.Total) advice.Load {
	return advice.Load{
		Model:    e.Model,
		Limits:   e.Limits,
		StepCost: e.stepCostIn(total),
		OwnWork:  total.Own / float64(total.Frames),
		Pace:     total.MostPace,
	}
}

// forCostlySteps advises for the heaviest stretch of some episodes, whose frames have
// that much work, so that it holds for all. Without such a stretch it takes their mean.
func (e *Evidence) forCostlySteps(total *episode.Total, mostWork float64) string {
	load := e.load(total)
	if mostWork > 0 {
		load.OwnWork = mostWork
		load.Refresh = e.Refresh
	}
	if e.Limits.Step != e.LimitsAt(0).Step {
		return sentences(advice.ForCostlySteps(load), fmt.Sprintf("An event sets %s for these frames, so a change must be made there.", e.Limits.StepSetting))
	}
	return advice.ForCostlySteps(load)
}
