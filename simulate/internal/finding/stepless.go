package finding

import (
	"fmt"

	"github.com/aego-tools/aego/simulate/internal/cadence"
)

var stepless = Kind{
	Name: "stepless", Severity: Note,
	Summary: "Frames come faster than fixed steps, so some run none.",
	Detail: "What moves in fixed steps then stands still in those frames, unless it is drawn between its last two steps. " +
		"In Aego no input is lost: an action's press is queued until the first fixed step.",
	Example: []string{"--pattern", "144fps*600"},
	detect:  ofRhythms(wordStepless, cadence.Stepless),
}

func wordStepless(e *Evidence) Finding {
	t := e.Cadence
	return Finding{
		Account: fmt.Sprintf("%s, %s of frames run no step.", e.rates(3), percent(float64(t.Stepless)/float64(t.Frames))),
		Advice:  e.Model.OnUnevenSteps,
	}
}
