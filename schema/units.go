package schema

import (
	"math"
	"strconv"
	"strings"

	"github.com/aego-tools/aego/aegofile"
)

const (
	seconds      = "seconds"
	milliseconds = "milliseconds"
	hertz        = "Hz"
)

// Convert turns a quantity that the syntax lacks, such as `100ms` or `1/60`,
// into a valid literal in the setting's own unit.
func (s *Setting) Convert(text string) (string, bool) {
	text = plainQuantity(text)
	digits := strings.TrimRight(text, lowerCaseLetters+"%")
	suffix := text[len(digits):]
	x, err := parseAmount(digits, s.Unit)
	if err != nil || !s.IsNumeric() {
		return "", false
	}
	x = inUnit(x, suffix, s.Unit)
	losesFraction := s.Type == Int && x != math.Trunc(x)
	if math.IsNaN(x) || math.IsInf(x, 0) || losesFraction {
		return "", false
	}
	x = withoutRoundingNoise(x)
	return aegofile.FormatNumber(x), s.accepts(number(x))
}

// plainQuantity puts a quantity in lower case, with an ASCII minus sign and
// nothing between its groups of digits.
func plainQuantity(text string) string {
	text = strings.NewReplacer(" ", "", "_", "", "−", "-").Replace(strings.ToLower(text))
	// The comma of 16,384 separates thousands. That of 0,125 or 1,5 is a decimal point.
	whole, group, _ := strings.Cut(text, ",")
	isThreeDigits := len(group) == 3 && strings.Trim(group, "0123456789") == ""
	if isThreeDigits && strings.Trim(whole, "-0") != "" {
		return whole + group
	}
	return text
}

// parseAmount reads a decimal, with a point or a comma, or a fraction.
func parseAmount(text, unit string) (float64, error) {
	top, bottom, isFraction := strings.Cut(text, "/")
	if !isFraction {
		return strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	}
	numerator, _ := strconv.ParseFloat(top, 64)
	denominator, err := strconv.ParseFloat(bottom, 64)
	x := numerator / denominator
	if unit == hertz && x < 1 { // 1/60 for a rate is the length of its step
		x = 1 / x
	}
	return x, err
}

// withoutRoundingNoise turns 0.30000000000000004 into 0.3, and leaves a third as it is.
func withoutRoundingNoise(x float64) float64 {
	const (
		shortDigits = 12
		noise       = 1e-15 // relative: a few units in the last place of a float64
	)
	short, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'g', shortDigits, 64), 64)
	if math.Abs(short-x) <= noise*math.Abs(x) {
		return short
	}
	return x
}

// inUnit converts x from the unit that a suffix names. It is NaN if they do not convert.
func inUnit(x float64, suffix, unit string) float64 {
	var period float64 // in seconds
	switch suffix {
	case "", "f", "px":
		return x
	case "%":
		return x / 100
	case "s", "sec", "secs", seconds:
		period = x
	case "ms":
		period = x / 1e3
	case "us":
		period = x / 1e6
	case "hz", "fps":
		if unit != seconds && unit != milliseconds {
			return x
		}
		period = 1 / x
	default:
		return math.NaN()
	}
	switch unit {
	case seconds:
		return period
	case milliseconds:
		return period * 1e3
	case hertz:
		return 1 / period
	}
	return math.NaN()
}

// A unitGuess guesses that x was given in another unit than its setting's. It
// returns x converted and the name of that unit, which is "" if x looks right.
type unitGuess func(x float64) (meant float64, mistake string)

// givenInMilliseconds is the [unitGuess] of a setting in seconds that is seldom above 1.
func givenInMilliseconds(x float64) (float64, string) {
	const minSuspect = 2
	if x < minSuspect {
		return 0, ""
	}
	// Moving the decimal point in text adds no rounding error, as a division could.
	meant, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'f', -1, 64)+"e-3", 64)
	return meant, milliseconds
}

// givenInSeconds is the [unitGuess] of a frame's length in milliseconds.
func givenInSeconds(x float64) (float64, string) {
	if x <= 0 || x >= 1 {
		return 0, ""
	}
	return withoutRoundingNoise(x * 1e3), seconds
}

// givenInFrames is the [unitGuess] of the few tenths of a second that a press takes.
func givenInFrames(x float64) (float64, string) {
	const (
		minSuspect = 2
		maxFrames  = 60 // more would be over a second
		usualRate  = 60
	)
	switch {
	case x < minSuspect:
		return 0, ""
	case x > maxFrames:
		return givenInMilliseconds(x)
	}
	return math.Round(x/usualRate*1e3) / 1e3, "frames, at 60 a second"
}

const minPercentage = 10

// givenInPercent is the [unitGuess] of a factor that is near 1.
func givenInPercent(x float64) (float64, string) {
	if x < minPercentage {
		return 0, ""
	}
	return withoutRoundingNoise(x / 100), "a percentage"
}

// givenAsStepLength is the [unitGuess] of the fixed rate: 0.02 for 50 Hz.
func givenAsStepLength(x float64) (float64, string) {
	if x <= 0 || x >= 1 {
		return 0, ""
	}
	return min(math.Round(1/x), maxFixedHz), "the length of a step"
}
