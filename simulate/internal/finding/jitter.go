package finding

import (
	"fmt"

	"github.com/aego-tools/aego/simulate/internal/cadence"
)

var jitter = Kind{
	Name: "jitter", Severity: Note,
	Summary: "Frames vary around a whole number of steps, so one runs a step too few and the next a step too many.",
	Detail:  "A log that is rounded to whole milliseconds shows this even if the game does not have it.",
	Example: []string{"--pattern", "60fps*600", "--jitter", "1ms"},
	detect:  ofRhythms(wordJitter, cadence.Jitter),
}

func wordJitter(e *Evidence) Finding {
	t := e.Cadence
	account := fmt.Sprintf("Frame times vary, so %s of frames run a step more or fewer than usual", percent(float64(t.Extra+t.Missed)/float64(t.Frames)))
	if t.IsCoarse {
		account += "; the trace's whole milliseconds may be the cause"
	}
	return Finding{Account: account + ".", Advice: e.Model.OnUnevenSteps}
}
