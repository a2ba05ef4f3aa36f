package finding

import (
	"fmt"
	"math"

	"github.com/aego-tools/aego/simulate/clock"
	"github.com/aego-tools/aego/simulate/internal/episode"
)

var slow = Kind{
	Name: episode.Slow, Severity: Problem,
	Summary: "The frame rate stays too low for the simulation to keep up, so the game runs in slow motion.",
	Detail: "For at least 10 frames, the typical frame is longer than the delta limit, or than the step cap covers " +
		"at the time scale.",
	Example: []string{"--pattern", "13fps*60"},
	detect:  ofEpisodes(episode.Slow, wordSlow),
}

func wordSlow(e *Evidence, total *episode.Total) Finding {
	f := Finding{takesCap: true}
	running := fmt.Sprintf("The game runs at %s %s", e.speed(total), e.stretches(total))
	gets := figure(rateOf(total), 3)
	if e.Limits.FollowsFrames {
		return wordSlowCalls(e, total, running)
	}
	lowest := e.Limits.LowestFullSpeed(total.MostPace)
	needs := figure(lowest, 3) + " fps"
	f.Advice = fmt.Sprintf("Raise the frame rate to %.0f fps or more.", math.Ceil(lowest-1e-9))
	if total.MostPace != 1 {
		needs += " at time scale " + figure(total.MostPace, 4)
	}
	if total.MostPace > 1 {
		f.Advice = fmt.Sprintf("Lower the time scale, or raise the frame rate to %.0f fps or more.", math.Ceil(lowest-1e-9))
	}
	f.Account = fmt.Sprintf("%s. It gets %s fps, and full speed needs %s.", running, gets, needs)
	if load := e.load(total); isHeldUpByCap(load, total) {
		f.Advice = sentences("More steps a frame would only lower the frame rate further.", e.forCostlySteps(total, total.MostWork))
	}
	f.Account = sentences(f.Account, e.longestAndCause(total), e.limitAtWork(total))
	f.Advice = sentences(f.Advice, suggestStall(total))
	f.isCuredByCap = total.CutFrames == 0 && e.stepCostIn(total) == 0 && total.MostPace <= 1
	return f
}

// wordWithMachines gives the words of a finding, and names the machine that dropped updates if one did.
func (e *Evidence) wordWithMachines(total *episode.Total, word func(*Evidence, *episode.Total) Finding) Finding {
	if strain := e.Strains.ByScale; strain.Machine != "" && total.Costliest.Worst.FullSpeed == 0 {
		return e.wordStrain(total, strain)
	}
	f := word(e, total)
	if machine := e.Strains.ByFrames.Machine; machine != "" && total.Lost > 0 {
		f.Account += fmt.Sprintf(" The machine %q was owed the most; lost time is that of all machines together.", machine)
	}
	return f
}

// wordStrain is for a machine whose scale owes more updates than a call may take.
func (e *Evidence) wordStrain(total *episode.Total, strain clock.Strain) Finding {
	most := e.Limits.MaxSteps
	scale := "scale " + figure(strain.Scale, 4)
	lower := fmt.Sprintf("Lower its scale to %d", most)
	if global := strain.Pace / strain.Scale; global != 1 {
		scale += " and time scale " + figure(global, 4)
		lower = fmt.Sprintf("Lower those until their product is %d", most)
	}
	setting := e.Limits.StepsSetting
	return Finding{
		Account: fmt.Sprintf("The machine %q runs slow %s. At %s it is owed up to %d updates in a call, and %s is %d, "+
			"so it drops the rest at any frame rate.", strain.Machine, e.stretches(total), scale, strain.Owed, setting, most),
		Advice: fmt.Sprintf("%s, or raise %s to %.0f.", lower, setting, math.Ceil(strain.Pace)),
	}
}

// wordSlowCalls is for a clock that makes the same steps in a frame however long it is.
func wordSlowCalls(e *Evidence, total *episode.Total, running string) Finding {
	if total.Lost > 0 {
		return Finding{
			Account:  fmt.Sprintf("%s. At time scale %s, a frame owes more steps than the cap.", running, figure(total.MostPace, 4)),
			Advice:   "Lower the time scale.",
			takesCap: true,
		}
	}
	target := figure(1/e.Limits.Step, 3)
	remedy := e.Model.OnSlowFrames
	if load := e.load(total); isHeldUpByCap(load, total) {
		remedy = fmt.Sprintf("A step costs %s, so more of them in a frame would only lower it further.", duration(load.StepCost))
	}
	return Finding{
		Account: fmt.Sprintf("%s. Its steps follow the frames, and it gets %s fps of the %s that they are meant for. "+
			"No step is dropped, so it counts as no lost time; --min-fps is the budget for it.", running, figure(rateOf(total), 3), target),
		Advice: sentences(fmt.Sprintf("Raise the frame rate to %s fps.", target), remedy),
	}
}
