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
	text = strings.NewReplacer(" ", "", "_", "", "−", "-").Replace(strings.ToLower(text))
	if whole, group, ok := strings.Cut(text, ","); ok && len(group) == 3 && strings.Trim(group, "0123456789") == "" && strings.Trim(whole, "-0") != "" {
		text = whole + group
	}
	digits := strings.TrimRight(text, "abcdefghijklmnopqrstuvwxyz%")
	x, err := strconv.ParseFloat(strings.Replace(digits, ",", ".", 1), 64)
	if top, bottom, isFraction := strings.Cut(digits, "/"); isFraction {
		var y float64
		x, _ = strconv.ParseFloat(top, 64)
		y, err = strconv.ParseFloat(bottom, 64)
		if x /= y; s.Unit == hertz && x < 1 {
			x = 1 / x
		}
	}
	x = inUnit(x, text[len(digits):], s.Unit)
	if err != nil || math.IsNaN(x) || math.IsInf(x, 0) || !s.IsNumeric() || s.Type == Int && x != math.Trunc(x) {
		return "", false
	}
	if tidy, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'g', 12, 64), 64); math.Abs(tidy-x) <= 1e-15*math.Abs(x) {
		x = tidy
	}
	read, _ := s.readOne(number(x))
	return aegofile.FormatNumber(x), read != nil
}

// inUnit converts x from the unit that a suffix names. It is NaN if they do not convert.
func inUnit(x float64, suffix, unit string) float64 {
	var period float64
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
		if period = 1 / x; unit != seconds && unit != milliseconds {
			return x
		}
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

// givenInMilliseconds is the slip of a setting in seconds that is at most 1.
func givenInMilliseconds(x float64) (float64, string) {
	if x < 2 {
		return 0, ""
	}
	meant, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'f', -1, 64)+"e-3", 64)
	return meant, milliseconds
}

// givenAsStepLength is the slip of a rate.
func givenAsStepLength(x float64) (float64, string) {
	if x <= 0 || x >= 1 {
		return 0, ""
	}
	return min(math.Round(1/x), 1000), "the length of a step"
}
