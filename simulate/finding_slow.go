package simulate

import (
	"fmt"
	"math"

	"github.com/aego-tools/aego/internal/tolerance"
	"github.com/aego-tools/aego/simulate/clock"
)

var slowFinding = FindingKind{
	Name: Slow, Severity: Problem,
	Summary: "The frame rate stays too low for the simulation to keep up, so the game runs in slow motion.",
	Detail: "For at least 10 frames, the typical frame is longer than the delta limit, or than the step cap covers " +
		"at the time scale.",
	Example: []string{"--pattern", "13fps*60"},
	detect:  ofEpisodes(Slow, wordSlow),
}

func wordSlow(e *evidence, total *episodeTotal) Finding {
	f := Finding{takesCap: true}
	pace := total.costliest.sums.maxPace
	running := fmt.Sprintf("The game runs at %s %s", e.speed(total), e.stretches(total))
	gets := figure(total.costliest.FPS, 3)
	if e.limits.FollowsFrames {
		return wordSlowCalls(e, total, running)
	}
	needs := figure(e.limits.LowestFullSpeed(pace), 3) + " fps"
	lowest := e.limits.LowestFullSpeed(total.maxPace) // the advice must hold for every stretch
	f.Advice = fmt.Sprintf("Raise the frame rate to %.0f fps or more.", math.Ceil(lowest-tolerance.Slack))
	if pace != 1 {
		needs += " at time scale " + figure(pace, 4)
	}
	if total.maxPace > 1 {
		f.Advice = fmt.Sprintf("Lower the time scale, or raise the frame rate to %.0f fps or more.", math.Ceil(lowest-tolerance.Slack))
	}
	f.Account = fmt.Sprintf("%s. It gets %s fps, and full speed needs %s.", running, gets, needs)
	if load := e.meanLoad(total); isHeldUpByCap(load, total) {
		f.Advice = sentences("More steps a frame would only lower the frame rate further.", e.forCostlySteps(total, total.maxWork))
	}
	f.Account = sentences(f.Account, e.longestAndCause(total), e.limitAtWork(total))
	f.Advice = sentences(f.Advice, suggestStall(total))
	f.isCuredByCap = total.cutFrames == 0 && e.stepCostIn(total) == 0 && total.maxPace <= 1
	return f
}

// wordWithMachines gives the words of a finding, and names the machine that dropped updates if one did.
func (e *evidence) wordWithMachines(total *episodeTotal, word func(*evidence, *episodeTotal) Finding) Finding {
	if overload := e.overloads.byScale; overload.Machine != "" && total.costliest.worst.fullSpeed == 0 {
		return e.wordOverload(total, overload)
	}
	f := word(e, total)
	if machine := e.overloads.byFrames.Machine; machine != "" && total.lost > 0 {
		f.Account += fmt.Sprintf(" The machine %q was owed the most; lost time is that of all machines together.", machine)
	}
	return f
}

// wordOverload is for a machine whose scale owes more updates than a call may take.
func (e *evidence) wordOverload(total *episodeTotal, overload clock.Overload) Finding {
	most := e.limits.MaxSteps
	scale := "scale " + figure(overload.Scale, 4)
	lower := fmt.Sprintf("Lower its scale to %d", most)
	if global := overload.Pace / overload.Scale; global != 1 {
		scale += " and time scale " + figure(global, 4)
		lower = fmt.Sprintf("Lower those until their product is %d", most)
	}
	setting := e.limits.StepsSetting
	return Finding{
		Account: fmt.Sprintf("The machine %q runs slow %s. At %s it is owed up to %d updates in a call, and %s is %d, "+
			"so it drops the rest at any frame rate.", overload.Machine, e.stretches(total), scale, overload.Owed, setting, most),
		Advice: fmt.Sprintf("%s, or raise %s to %.0f.", lower, setting, math.Ceil(overload.Pace)),
	}
}

// wordSlowCalls is for a clock that makes the same steps in a frame however long it is.
func wordSlowCalls(e *evidence, total *episodeTotal, running string) Finding {
	if total.lost > 0 {
		return Finding{
			Account:  fmt.Sprintf("%s. At time scale %s, a frame owes more steps than the cap.", running, figure(total.maxPace, 4)),
			Advice:   "Lower the time scale.",
			takesCap: true,
		}
	}
	target := figure(1/e.limits.Step, 3)
	remedy := e.model.OnSlowFrames
	if load := e.meanLoad(total); isHeldUpByCap(load, total) {
		remedy = fmt.Sprintf("A step costs %s, so more of them in a frame would only lower it further.", clock.FormatDuration(load.StepCost))
	}
	return Finding{
		Account: fmt.Sprintf("%s. Its steps follow the frames, and it gets %s fps of the %s that they are meant for. "+
			"No step is dropped, so it counts as no lost time; --min-fps is the budget for it.", running, figure(total.costliest.FPS, 3), target),
		Advice: sentences(fmt.Sprintf("Raise the frame rate to %s fps.", target), remedy),
	}
}
