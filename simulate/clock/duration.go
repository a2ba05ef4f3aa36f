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

// unitExponents holds every unit of a duration, with the exponent that turns a
// number in that unit into seconds, if it needs one.
var unitExponents = map[string]string{
	"": "", "s": "", "fps": "",
	"ms": "e-3", "us": "e-6", "µs": "e-6", "ns": "e-9",
}

// ParseDuration reads `0.1s`, `100ms`, `250us` or `60fps` as seconds. A bare
// number under 1 is seconds; from 1 up it needs a unit.
func ParseDuration(text string) (float64, error) {
	lower := strings.ToLower(strings.TrimSpace(text))
	number := strings.TrimRight(lower, "abcdefghijklmnopqrstuvwxyzµ")
	unit := lower[len(number):]
	x, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
	exponent, isUnit := unitExponents[unit]
	switch {
	case err != nil || !isUnit || math.IsNaN(x):
		return 0, fmt.Errorf("%q is not a duration; write it like 0.1s, 100ms, 250us or 60fps", text)
	case x < 0:
		return 0, fmt.Errorf("the duration %q is negative; it must be 0 or more", text)
	case unit == "" && x >= 1:
		return 0, fmt.Errorf("%q needs a unit: write %sms, %[2]ss or %[2]sfps", text, number)
	case unit == "fps":
		x = 1 / x
	case exponent != "":
		x = withExponent(strings.TrimSpace(number), x, exponent)
	}
	if x > MaxDuration || x < 0 { // -0fps gives minus infinity
		return 0, fmt.Errorf("the duration %q is too long; the limit is %.0f seconds", text, MaxDuration)
	}
	return math.Abs(x), nil // never -0
}

// withExponent reads number, whose value is x, again with an exponent after it.
// Unlike a division, that makes 16.7ms the same float as 0.0167s.
func withExponent(number string, x float64, exponent string) float64 {
	if strings.ContainsAny(number, "ep") { // it has an exponent already, decimal or binary
		number = strconv.FormatFloat(x, 'f', -1, 64)
	}
	seconds, err := strconv.ParseFloat(number+exponent, 64)
	if err != nil {
		return math.Inf(1)
	}
	return seconds
}

// FormatDuration returns seconds as a person would say them: "16.7 ms", "1.016 s".
func FormatDuration(seconds float64) string {
	const roundsTo100ms = 0.09995
	if seconds != 0 && seconds < roundsTo100ms {
		return strconv.FormatFloat(seconds*1e3, 'g', 3, 64) + " ms"
	}
	digits := strings.TrimRight(strconv.FormatFloat(seconds, 'f', 3, 64), "0")
	return strings.TrimSuffix(digits, ".") + " s"
}
