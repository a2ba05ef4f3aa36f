package simulate

import (
	"fmt"

	"github.com/aego-tools/aego/internal/words"
)

var jitterFinding = FindingKind{
	Name: "jitter", Severity: Note,
	Summary: "Frames vary around a whole number of steps, so one runs a step too few and the next a step too many.",
	Detail:  "A log that is rounded to whole milliseconds shows this even if the game does not have it.",
	Example: []string{"--pattern", "60fps*600", "--jitter", "1ms"},
	detect:  ofRhythms(wordJitter, jitterRhythm),
}

func wordJitter(e *evidence) string {
	t := e.tally
	account := fmt.Sprintf("%s of %s gain or miss a step, depending on where the accumulator happened to start",
		percent(float64(t.extra+t.missed)/float64(t.frames)), words.Plural(t.frames, "frame"))
	if t.isCoarse {
		account += ", and the trace's whole milliseconds may be the cause"
	}
	return account + "."
}
