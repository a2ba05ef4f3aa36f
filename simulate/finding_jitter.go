package simulate

import (
	"fmt"
)

var jitterFinding = FindingKind{
	Name: "jitter", Severity: Note,
	Summary: "Frames vary around a whole number of steps, so one runs a step too few and the next a step too many.",
	Detail:  "A log that is rounded to whole milliseconds shows this even if the game does not have it.",
	Example: []string{"--pattern", "60fps*600", "--jitter", "1ms"},
	detect:  ofRhythms(wordJitter, jitterRhythm),
}

func wordJitter(e *evidence) Finding {
	t := e.tally
	account := fmt.Sprintf("Frame times vary, so %s of frames run a step more or fewer than usual", percent(float64(t.extra+t.missed)/float64(t.frames)))
	if t.isCoarse {
		account += "; the trace's whole milliseconds may be the cause"
	}
	return Finding{Account: account + ".", Advice: e.model.OnUnevenSteps}
}
