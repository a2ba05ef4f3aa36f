package simulate

import (
	"cmp"
	"fmt"

	"github.com/aego-tools/aego/internal/words"
	"github.com/aego-tools/aego/simulate/clock"
)

var hitchFinding = FindingKind{
	Name: Hitch, Severity: Problem,
	Summary: "A long frame, or a few, in which the game lost simulation time.",
	Detail: "The delta limit cut the frame, or the step cap dropped ticks. The limits keep one long frame from " +
		"causing the next, so the remedy is a shorter frame. Only ticks dropped inside the delta limit call for a higher step cap.",
	Example: []string{"--pattern", "60fps*60 0.4s 60fps*60"},
	detect:  ofEpisodes(Hitch, wordHitch),
}

func wordHitch(e *evidence, total *episodeTotal) Finding {
	worst := total.longest.worst
	lost := clock.FormatDuration(total.lost) + " of simulation time"
	name := e.nameFrame(worst.number, worst.start)
	length := clock.FormatDuration(worst.wall)
	var f Finding
	remedy := "Shorten those frames"
	if total.frames == 1 {
		f.Account = fmt.Sprintf("%s took %s, and the game lost %s.", capitalised(name), length, lost)
		remedy = "Shorten that frame"
	} else {
		f.Account = fmt.Sprintf("%s lost %s. The longest, %s, took %s.", e.manyHitches(total), lost, name, length)
	}
	f.Account = sentences(f.Account, e.cause(&total.longest), e.otherCauses(total, &total.longest))
	if worst.pace > 1 {
		f.Account += fmt.Sprintf(" The time scale was %s.", figure(worst.pace, 4))
		remedy += ", or lower the time scale"
	}
	every, _ := total.period()
	if every > 0 {
		remedy = "Shorten those frames: look for work that is done every " + roughly(every)
	}
	f.Account = sentences(f.Account, e.limitAtWork(total))
	f.Advice = sentences(cmp.Or(blameSteps(&total.longest), remedy+"."), suggestStall(total))
	if load := e.meanLoad(total); !load.KeepsUp() {
		f.Advice = sentences(f.Advice, "A step costs more time than it simulates, so no limit helps.")
	}
	f.takesCap = true
	return f
}

func (e *evidence) manyHitches(total *episodeTotal) string {
	if total.episodes == 1 {
		return fmt.Sprintf("%s, a hitch of %s", capitalised(e.nameSpan(total.span)), words.Plural(total.frames, "long frame"))
	}
	hitches := words.Plural(total.episodes, "hitch")
	if total.frames > total.episodes {
		hitches = words.Plural(total.frames, "long frame") + " in " + hitches
	}
	return fmt.Sprintf("%s, %s,", hitches, e.between(total))
}
