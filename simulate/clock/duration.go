package clock

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// MaxDuration bounds a frame and every other duration, in seconds: about three
// years. It keeps sums and step counts far from overflow.
const MaxDuration = 1e8

// ParseDuration reads `0.1s`, `100ms`, `250us` or `60fps` as seconds. A bare
// number under 1 is seconds; from 1 up it needs a unit.
func ParseDuration(text string) (float64, error) {
	lower := strings.ToLower(strings.TrimSpace(text))
	number := strings.TrimRight(lower, "abcdefghijklmnopqrstuvwxyzµ")
	unit := lower[len(number):]
	x, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
	exponent, known := map[string]string{"": "", "s": "", "fps": "", "ms": "e-3", "us": "e-6", "µs": "e-6", "ns": "e-9"}[unit]
	switch {
	case err != nil || !known || math.IsNaN(x):
		return 0, fmt.Errorf("%q is not a duration; write it like 0.1s, 100ms, 250us or 60fps", text)
	case x < 0:
		return 0, fmt.Errorf("the duration %q is negative; it must be 0 or more", text)
	case unit == "" && x >= 1:
		return 0, fmt.Errorf("%q needs a unit: write %sms, %[2]ss or %[2]sfps", text, number)
	case unit == "fps":
		x = 1 / x
	case exponent != "":
		x = shift(strings.TrimSpace(number), x, exponent)
	}
	if x > MaxDuration || x < 0 {
		return 0, fmt.Errorf("the duration %q is too long; the limit is %.0f seconds", text, MaxDuration)
	}
	return math.Abs(x), nil
}

// FormatDuration returns seconds as a person would say them: "16.7 ms", "1.016 s".
func FormatDuration(seconds float64) string {
	if seconds != 0 && seconds < 0.09995 {
		return strconv.FormatFloat(seconds*1e3, 'g', 3, 64) + " ms"
	}
	return strings.TrimSuffix(strings.TrimRight(strconv.FormatFloat(seconds, 'f', 3, 64), "0"), ".") + " s"
}

// shift moves the decimal point in the text, so that 16.7ms is exactly 0.0167s.
func shift(number string, x float64, exponent string) float64 {
	if strings.ContainsAny(number, "ep") {
		number = strconv.FormatFloat(x, 'f', -1, 64)
	}
	shifted, err := strconv.ParseFloat(number+exponent, 64)
	if err != nil {
		return math.Inf(1)
	}
	return shifted
}

// A Cue is an event and when it happens: `30:pause` or `2s:scale=0.25`.
type Cue struct {
	Frame int64   // the frame that it precedes; 0 if it is timed
	Time  float64 // it precedes the first frame that starts at or after this wall time
	Event Event
	Text  string // as written
}

// ParseCue reads `WHEN:EVENT`.
func (m *Model) ParseCue(text string, cast Cast) (Cue, error) {
	cue := Cue{Text: text}
	when, event, ok := strings.Cut(text, ":")
	if !ok {
		return cue, fmt.Errorf("%q must be written WHEN:EVENT, like 30:pause or 2s:scale=0.25", text)
	}
	when = strings.TrimSpace(when)
	frame, err := strconv.ParseInt(when, 10, 64)
	if err != nil {
		if cue.Time, err = ParseDuration(when); err != nil {
			return cue, err
		}
	} else if cue.Frame = frame; frame < 1 {
		return cue, fmt.Errorf("there is no frame %d; frames count from 1", frame)
	} else {
		when = "frame " + when
	}
	if cue.Event, err = m.ParseEvent(strings.TrimSpace(event), cast); err != nil {
		return cue, fmt.Errorf("at %s, %w", when, err)
	}
	return cue, nil
}
