package simulate

import (
	"fmt"
	"math"

	"github.com/aego-tools/aego/internal/words"
)

var beatFinding = FindingKind{
	Name: "beat", Severity: Note,
	Summary: "The frame rate is steadily a little off the step rate, so now and then a frame runs a step more or fewer.",
	Detail:  "What moves in fixed steps then skips at even intervals, unless it is drawn between its last two steps.",
	Example: []string{"--pattern", "59.94fps*3000"},
	detect:  ofRhythms(wordBeat, gainingRhythm, missingRhythm),
}

func wordBeat(e *evidence) string {
	t := e.tally
	counts := fmt.Sprintf("%s ran a step more and %s a step fewer", words.Grouped(t.extra), words.Grouped(t.missed))
	if t.isPooled {
		return fmt.Sprintf("The frame rate wanders around the step rate: of %s, %s.", words.Plural(t.frames, "frame"), counts)
	}
	what := "a step is missed"
	runsOneEach := t.wholeSteps < 1.5*float64(t.frames)
	if e.rhythm == gainingRhythm && runsOneEach {
		what = "a step is doubled"
	} else if e.rhythm == gainingRhythm {
		what = "an extra step runs"
	}
	digits := 5
	if t.isPart { // its ends may hold some frames of another rate
		digits = 4
	}
	drift := math.Abs(t.drift())
	cancelled := float64(min(t.extra, t.missed))
	switch {
	case cancelled == 0:
		return fmt.Sprintf("%s, %s every %s.", e.rates(digits), what, roughly(t.wall/drift))
	case cancelled <= 2*drift: // noise makes a frame or two waver at each beat
		return fmt.Sprintf("%s, %s every %s on balance (%s extra, %s missed).", e.rates(digits), what, roughly(t.wall/drift), words.Grouped(t.extra), words.Grouped(t.missed))
	}
	return fmt.Sprintf("%s, steps drift against frames: of %s, %s.", e.rates(digits), words.Plural(t.frames, "frame"), counts)
}
