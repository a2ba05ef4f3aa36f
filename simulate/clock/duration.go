package clock

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/aego-tools/aego/internal/words"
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

// Seconds in the larger units.
const (
	secondsAMinute = 60
	secondsAnHour  = 3600
)

const decimalForm = `(\d+(?:\.\d+)?)`

var (
	// compoundForm captures a sign, hours, minutes and the rest, as in 1h2m3.5s.
	compoundForm = words.Pattern(`^(-?)(?:` + decimalForm + `h)?(?:` + decimalForm + `m)?(\d+(?:\.\d+)?m?s)?$`)
	// stopwatchForm captures hours, minutes and seconds, as in 1:02:03.5 or 90:00.
	stopwatchForm = words.Pattern(`^(?:(\d+):([0-5]\d)|(\d+)):([0-5]\d(?:\.\d+)?)$`)
)

// ParseTime reads a place in a trace as seconds from its start. That is a
// duration, or what [FormatTime] writes: `21:30` or `1:02:03.5`.
func ParseTime(text string) (float64, error) {
	if !strings.Contains(text, ":") {
		return ParseDuration(text)
	}
	parts := stopwatchForm().FindStringSubmatch(strings.TrimSpace(text))
	if parts == nil {
		return 0, fmt.Errorf("%q is not a time; write it like 21:30, 1:02:03.5 or 21m30s", text)
	}
	minutes := parts[2] + parts[3] // one of them is empty
	return addUp(text, parts[1], minutes, valueOf(parts[4]))
}

// ParseDuration reads `0.1s`, `100ms`, `250us`, `60fps`, `21m` or `1h2m30s` as
// seconds. A bare number under 1 is seconds; from 1 up it needs a unit.
func ParseDuration(text string) (float64, error) {
	parts := compoundForm().FindStringSubmatch(strings.ToLower(strings.TrimSpace(text)))
	if parts == nil || parts[2]+parts[3] == "" {
		return parseSingleUnit(text)
	}
	if parts[1] != "" {
		return 0, negativeError(text)
	}
	rest, err := parseSingleUnit(cmp.Or(parts[4], "0"))
	if err != nil {
		return 0, tooLongError(text) // the form allows nothing else to be wrong
	}
	return addUp(text, parts[2], parts[3], rest)
}

// addUp returns the seconds in the parts of the duration that was written as text.
func addUp(text, hours, minutes string, seconds float64) (float64, error) {
	total := float64(valueOf(hours)*secondsAnHour) + float64(valueOf(minutes)*secondsAMinute) + seconds
	if total > MaxDuration {
		return 0, tooLongError(text)
	}
	return total, nil
}

// valueOf reads digits that a form has matched. None are 0, and too many are infinity.
func valueOf(digits string) float64 {
	x, _ := strconv.ParseFloat(digits, 64)
	return x
}

func negativeError(text string) error {
	return fmt.Errorf("the duration %q is negative; it must be 0 or more", text)
}

func tooLongError(text string) error {
	return fmt.Errorf("the duration %q is too long; the limit is %.0f seconds", text, MaxDuration)
}

// parseSingleUnit reads one number, with a unit of unitExponents.
func parseSingleUnit(text string) (float64, error) {
	lower := strings.ToLower(strings.TrimSpace(text))
	number := strings.TrimRight(lower, "abcdefghijklmnopqrstuvwxyzµ")
	unit := lower[len(number):]
	x, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
	exponent, isUnit := unitExponents[unit]
	switch {
	case err != nil || !isUnit || math.IsNaN(x):
		return 0, fmt.Errorf("%q is not a duration; write it like 0.1s, 100ms, 250us, 60fps or 1m30s", text)
	case x < 0:
		return 0, negativeError(text)
	case unit == "" && x >= 1:
		return 0, fmt.Errorf("%q needs a unit: write %sms, %[2]ss or %[2]sfps", text, number)
	case unit == "fps":
		x = 1 / x
	case exponent != "":
		x = withExponent(strings.TrimSpace(number), x, exponent)
	}
	if x > MaxDuration || x < 0 { // -0fps gives minus infinity
		return 0, tooLongError(text)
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

// Measured stands in place of a step's cost, for that which the engine's own trace gives.
const Measured = "measured"

// ParsePercent reads a share such as `0.1%`, and returns it as a fraction.
func ParsePercent(text string) (float64, error) {
	digits, hasSign := strings.CutSuffix(text, "%")
	x, err := strconv.ParseFloat(strings.TrimSpace(digits), 64)
	if !hasSign || err != nil || x < 0 || math.IsNaN(x) || math.IsInf(x, 0) {
		return 0, fmt.Errorf("%q is not a percentage; write it like 0.1%% or 10%%", text)
	}
	return x / 100, nil
}

// FormatTime returns a place in a trace, in seconds from its start, as a player's
// stopwatch shows it: "21:03.4", or from an hour on "1:21:03.4".
func FormatTime(seconds float64) string { return string(AppendTime(nil, seconds)) }

// AppendTime appends what [FormatTime] returns.
func AppendTime(out []byte, seconds float64) []byte {
	// A sum of frames can fall just short of the tenth that it is meant to be.
	const sumSlack = 1e-6
	tenths := int64(math.Floor(float64((max(seconds, 0) + sumSlack) * 10)))
	minutes := tenths / 600
	if minutes < 60 {
		out = strconv.AppendInt(out, minutes, 10)
	} else {
		out = strconv.AppendInt(out, minutes/60, 10)
		out = append(out, ':', digit(minutes%60/10), digit(minutes))
	}
	return append(out, ':', digit(tenths%600/100), digit(tenths/10), '.', digit(tenths))
}

// digit returns the last digit of n.
func digit(n int64) byte {
	return '0' + byte(n%10)
}
