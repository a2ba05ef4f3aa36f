package simulate

import (
	"fmt"
)

var unevenFinding = FindingKind{
	Name: "uneven", Severity: Note,
	Summary: "A frame is no whole number of steps long, so frames run different numbers of them.",
	Detail:  "What moves in fixed steps then goes further in some frames than in others, unless it is drawn between its last two steps.",
	Example: []string{"--pattern", "50fps*600"},
	detect:  ofRhythms(wordUneven, unevenRhythm),
}

func wordUneven(e *evidence) string {
	t := e.tally
	joint := "or"
	if t.most > t.fewest+1 {
		joint = "to"
	}
	return fmt.Sprintf("%s, frames run %d %s %d steps.", e.rates(3), t.fewest, joint, t.most)
}
