package finding

import (
	"fmt"

	"github.com/aego-tools/aego/simulate/internal/cadence"
)

var uneven = Kind{
	Name: "uneven", Severity: Note,
	Summary: "A frame is no whole number of steps long, so frames run different numbers of them.",
	Detail:  "What moves in fixed steps then goes further in some frames than in others, unless it is drawn between its last two steps.",
	Example: []string{"--pattern", "50fps*600"},
	detect:  ofRhythms(wordUneven, cadence.Uneven),
}

func wordUneven(e *Evidence) Finding {
	t := e.Cadence
	joint := "or"
	if t.Most > t.Fewest+1 {
		joint = "to"
	}
	return Finding{
		Account: fmt.Sprintf("%s, frames run %d %s %d steps.", e.rates(3), t.Fewest, joint, t.Most),
		Advice:  e.Model.OnUnevenSteps,
	}
}
