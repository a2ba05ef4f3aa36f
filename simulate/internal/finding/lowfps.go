package finding

import (
	"fmt"

	"github.com/aego-tools/aego/simulate/internal/advice"
	"github.com/aego-tools/aego/simulate/internal/episode"
)

var lowFPS = Kind{
	Name: episode.LowFPS, Severity: Problem,
	Summary: "The frame rate stays under 25 fps, although the simulation keeps up.",
	Detail:  "For at least 10 frames, the typical frame is over 40 ms. They are no spikes, so the stutter figures leave them out.",
	Example: []string{"--pattern", "20fps*60"},
	detect:  ofEpisodes(episode.LowFPS, wordLowFPS),
}

func wordLowFPS(e *Evidence, total *episode.Total) Finding {
	f := Finding{
		Account: e.lowRate(total),
		Advice:  "Make those frames cheaper; no limit of the clock raises the frame rate.",
	}
	load := e.load(total)
	if !e.losesTimeAmong(total) && advice.KeepsUp(load.StepCost, load.Pace, load.Limits) {
		f.Account += " The simulation keeps up."
	}
	f.Account = sentences(f.Account, e.longestAndCause(total))
	const notable = 0.25
	share := stepShare(total)
	if e.Limits.FollowsFrames { // its steps start no spiral, so they are not taken out of its frames
		share = min(float64(total.Steps)*load.StepCost/total.Wall, 1)
	}
	if share >= notable {
		f.Advice = fmt.Sprintf("Make those frames cheaper; fixed steps take %s of them.", percent(share))
	}
	if isMostlySteps(total) && load.Pace > 0 {
		remedy := e.forCostlySteps(total, total.MostWork)
		if e.Totals[episode.Spiral] != nil { // its advice is of the same steps
			remedy = "Mend the spiral first, and see what is left of this."
		}
		f.Advice = sentences(fmt.Sprintf("Fixed steps take %s of those frames.", percent(stepShare(total))), remedy)
	}
	return f
}

// lowRate says how low the frame rate is, and when.
func (e *Evidence) lowRate(total *episode.Total) string {
	const threshold = 25
	counted := *total
	if rateOf(total) >= threshold { // short and long frames alternate, and those whose neighbours are long are the short ones
		counted.Frames = total.SpannedFrames
		counted.Wall = total.Span
	}
	return fmt.Sprintf("The game gets only %s fps %s.", figure(rateOf(&counted), 3), e.stretches(&counted))
}

// losesTimeAmong reports whether the frames of some episodes may start a spiral, or take turns with many that lose time.
func (e *Evidence) losesTimeAmong(total *episode.Total) bool {
	if e.Totals[episode.Spiral] != nil {
		return true
	}
	hitches := e.Totals[episode.Hitch]
	if hitches == nil {
		return false
	}
	worst := &hitches.Costliest
	return worst.Frames >= episode.FewestFrames && worst.First.Number < total.Last.Number && total.First.Number < worst.Last.Number
}
