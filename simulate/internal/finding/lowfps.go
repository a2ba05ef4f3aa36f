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
		Account: fmt.Sprintf("The game gets only %s fps %s.", figure(rateOf(total), 3), e.stretches(total)),
		Advice:  "Make those frames cheaper; no limit of the clock raises the frame rate.",
	}
	load := e.load(total)
	if e.Totals[episode.Spiral] == nil && advice.KeepsUp(load.StepCost, load.Pace, load.Limits) { // or these frames may start one
		f.Account += " The simulation keeps up."
	}
	f.Account = sentences(f.Account, e.longestAndCause(total))
	const notable = 0.25
	if share := stepShare(total); share >= notable {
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
