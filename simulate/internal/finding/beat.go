package finding

import (
	"fmt"
	"math"

	"github.com/aego-tools/aego/simulate/internal/cadence"
)

var beat = Kind{
	Name: "beat", Severity: Note,
	Summary: "The frame rate is steadily a little off the step rate, so now and then a frame runs a step more or fewer.",
	Detail:  "What moves in fixed steps then skips at even intervals, unless it is drawn between its last two steps.",
	Example: []string{"--pattern", "59.94fps*3000"},
	detect:  ofRhythms(wordBeat, cadence.Gaining, cadence.Missing),
}

func wordBeat(e *Evidence) Finding {
	t := e.Cadence
	what := "a step is missed"
	if oneEach := t.Usual < 1.5*float64(t.Frames); e.Rhythm == cadence.Gaining && oneEach {
		what = "a step is doubled"
	} else if e.Rhythm == cadence.Gaining {
		what = "an extra step runs"
	}
	digits := 5
	if t.IsPart || t.IsAverage { // the tally holds some frames of another rate
		digits = 4
	}
	account := fmt.Sprintf("%s, %s every %s", e.rates(digits), what, roughly(t.Wall/math.Abs(t.Drift())))
	switch {
	case t.IsPart:
		account += fmt.Sprintf(", for %s; the rate differs elsewhere", length(t.Wall))
	case t.IsAverage:
		account += " on average; the rate is not steady"
	}
	return Finding{Account: account + ".", Advice: e.Model.OnUnevenSteps}
}
