package finding

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/aego-tools/aego/internal/words"
	"github.com/aego-tools/aego/simulate/internal/advice"
	"github.com/aego-tools/aego/simulate/internal/episode"
)

var hitch = Kind{
	Name: episode.Hitch, Severity: Problem,
	Summary: "A long frame, or a few, in which the game lost simulation time.",
	Detail: "The delta limit cut the frame, or the step cap dropped ticks. The limits keep one long frame from " +
		"causing the next, so the remedy is a shorter frame. Only ticks dropped inside the delta limit call for a higher step cap.",
	Example: []string{"--pattern", "60fps*60 0.4s 60fps*60"},
	detect:  ofEpisodes(episode.Hitch, wordHitch),
}

func wordHitch(e *Evidence, total *episode.Total) Finding {
	worst := total.Longest.Worst
	lost := duration(total.Lost) + " of simulation time"
	var f Finding
	if total.Frames == 1 {
		f.Account = fmt.Sprintf("%s took %s, and the game lost %s.", capitalised(e.frame(worst)), duration(worst.Wall), lost)
		f.Advice = "Shorten that frame."
	} else {
		f.Account = fmt.Sprintf("%s lost %s. The longest, %s, took %s.", e.manyHitches(total), lost, e.frame(worst), duration(worst.Wall))
		f.Advice = "Shorten those frames."
	}
	f.Account = sentences(f.Account, e.cause(&total.Longest), e.otherCauses(total, &total.Longest))
	if worst.Pace > 1 {
		f.Account += fmt.Sprintf(" The time scale was %s.", figure(worst.Pace, 4))
		f.Advice = strings.TrimSuffix(f.Advice, ".") + ", or lower the time scale."
	}
	if every := period(total); every > 0 {
		f.Advice = fmt.Sprintf("Shorten those frames: look for work that is done every %s.", roughly(every))
	}
	f.Account = sentences(f.Account, e.limitAtWork(total))
	f.Advice = sentences(cmp.Or(blameSteps(&total.Longest), f.Advice), suggestStall(total))
	if load := e.load(total); !advice.KeepsUp(load.StepCost, load.Pace, load.Limits) {
		f.Advice = sentences(f.Advice, "A step costs more time than it simulates, so no limit helps.")
	}
	f.takesCap = true
	return f
}

func (e *Evidence) manyHitches(total *episode.Total) string {
	if total.Episodes == 1 {
		return fmt.Sprintf("%s, a hitch of %s", capitalised(e.span(total.First, total.Last)), words.Plural(total.Frames, "long frame"))
	}
	return fmt.Sprintf("%s, %s,", words.Plural(total.Episodes, "hitch"), e.between(total))
}
