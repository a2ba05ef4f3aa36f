package simulate

import (
	"fmt"
)

var steplessFinding = FindingKind{
	Name: "stepless", Severity: Note,
	Summary: "Frames come faster than fixed steps, so some run none.",
	Detail: "What moves in fixed steps then stands still in those frames, unless it is drawn between its last two steps. " +
		"In Aego, an action's press is queued until the first fixed step. Raw presses (KeyPressed) are not queued, " +
		"and two taps between steps count once.",
	Example: []string{"--pattern", "144fps*600"},
	detect:  ofRhythms(wordStepless, steplessRhythm),
}

func wordStepless(e *evidence) string {
	t := e.tally
	return fmt.Sprintf("%s, %s of frames run no step.", e.rates(3), percent(float64(t.stepless)/float64(t.frames)))
}
