package finding

import (
	"fmt"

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
	if e.Totals[episode.Spiral] == nil { // or these frames may be its start
		f.Account += " The simulation keeps up."
	}
	f.Account = sentences(f.Account, e.longestAndCause(total))
	const notable = 0.25
	if share := 1 - total.Own/total.Wall; share >= notable {
		f.Advice = fmt.Sprintf("Make those frames cheaper; fixed steps take %s of them.", percent(share))
	}
	return f
}
