package simulate

import (
	"fmt"
	"math"
)

var beatFinding = FindingKind{
	Name: "beat", Severity: Note,
	Summary: "The frame rate is steadily a little off the step rate, so now and then a frame runs a step more or fewer.",
	Detail:  "What moves in fixed steps then skips at even intervals, unless it is drawn between its last two steps.",
	Example: []string{"--pattern", "59.94fps*3000"},
	detect:  ofRhythms(wordBeat, gainingRhythm, missingRhythm),
}

func wordBeat(e *evidence) Finding {
	t := e.tally
	what := "a step is missed"
	runsOneEach := t.wholeSteps < 1.5*float64(t.frames)
	if e.rhythm == gainingRhythm && runsOneEach {
		what = "a step is doubled"
	} else if e.rhythm == gainingRhythm {
		what = "an extra step runs"
	}
	digits := 5
	if t.isPart || t.isAverage { // the tally holds some frames of another rate
		digits = 4
	}
	account := fmt.Sprintf("%s, %s every %s", e.rates(digits), what, roughly(t.wall/math.Abs(t.drift())))
	switch {
	case t.isPart:
		account += fmt.Sprintf(", for %s; the rate differs elsewhere", roughLength(t.wall))
	case t.isAverage:
		account += " on average; the rate is not steady"
	}
	return Finding{Account: account + ".", Advice: e.model.OnUnevenSteps}
}
