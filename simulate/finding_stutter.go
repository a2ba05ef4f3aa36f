package simulate

import (
	"cmp"
	"fmt"

	"github.com/aego-tools/aego/internal/words"
	"github.com/aego-tools/aego/simulate/clock"
)

var stutterFinding = FindingKind{
	Name: Stutter, Severity: Problem,
	Summary: "Spikes that the player sees as jolts, although no limit of the clock takes time from them.",
	Detail: "A spike is a frame that is at least 1.75 times as long as those around it and 5 ms over them, " +
		"or 1.4 times and 15 ms over. With --target-fps, three quarters of that frame replaces the 5 ms if it is less. " +
		"No setting of the clock helps.",
	Example: []string{"--pattern", "60fps*60 58ms 60fps*60"},
	detect:  ofEpisodes(Stutter, wordStutter),
}

func wordStutter(e *evidence, total *episodeTotal) Finding {
	f := wordSpikes(e, total)
	f.Advice = sentences(cmp.Or(blameSteps(&total.costliest), f.Advice), suggestStall(total))
	return f
}

func wordSpikes(e *evidence, total *episodeTotal) Finding {
	costliest := &total.costliest
	took := fmt.Sprintf("took %s where %s is usual", clock.FormatDuration(costliest.worst.wall), clock.FormatDuration(costliest.worst.typical))
	// A frame of a whole number of steps can drop one and run it a frame later, which loses no time.
	f := Finding{Advice: "Shorten those frames; no clock setting removes a spike.", takesCap: len(e.totals) == 1}
	if total.frames == 1 {
		f.Account = fmt.Sprintf("%s %s.", capitalised(e.nameFrame(costliest.worst.number, costliest.worst.start)), took)
		f.Account = sentences(f.Account, e.cause(costliest))
		f.Advice = "Shorten that frame; no clock setting removes a spike."
		return f
	}
	spikes := words.Plural(total.frames, "spike")
	every, isExact := total.period()
	if isExact {
		spikes += ", one every " + roughly(every)
	} else if every > 0 {
		spikes += " that mostly recur every " + roughly(every)
	}
	if every > 0 {
		f.Advice = fmt.Sprintf("Look for work that is done every %s; no clock setting removes a spike.", roughly(every))
	}
	worst := "The worst"
	if total.episodes > 1 && costliest.Frames > 1 {
		worst = fmt.Sprintf("It is worst %s, where the longest", e.nameSpan(costliest.span()))
	}
	when := e.nameSpan(total.span)
	if total.episodes > 1 {
		when = e.between(total)
	}
	f.Account = fmt.Sprintf("The game stutters %s, with %s. %s, %s, %s.", when, spikes, worst, e.nameFrame(costliest.worst.number, costliest.worst.start), took)
	f.Account = sentences(f.Account, e.cause(costliest), e.otherCauses(total, costliest))
	return f
}
