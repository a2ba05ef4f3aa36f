package timing

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/aego-tools/aego/simulate/clock"
)

// Significant rounds x to that many digits, but keeps all of its whole part.
func Significant(x float64, digits int) string {
	if x >= math.Pow10(digits-1) {
		return strconv.FormatFloat(x, 'f', 0, 64)
	}
	return strconv.FormatFloat(x, 'g', digits, 64)
}

// formatFPS writes a frame rate, such as "59.9 fps".
func formatFPS(rate float64) string { return Significant(rate, 3) + " fps" }

// duration is [clock.FormatDuration], with a minute or more as in "30 min 6.167 s".
func duration(seconds float64) string {
	const (
		millisAMinute = 60_000
		minutesAnHour = 60
	)
	millis := math.Round(seconds * 1e3)
	minutes := math.Floor(millis / millisAMinute)
	if minutes == 0 {
		return clock.FormatDuration(seconds)
	}
	var parts []string
	add := func(amount float64, unit string) {
		if amount > 0 {
			parts = append(parts, strconv.FormatFloat(amount, 'f', -1, 64)+" "+unit)
		}
	}
	add(math.Floor(minutes/minutesAnHour), "h")
	add(math.Mod(minutes, minutesAnHour), "min")
	add(math.Mod(millis, millisAMinute)/1e3, "s")
	return strings.Join(parts, " ")
}

// narrowDuration writes a minute or more as on a stopwatch, such as 29:50.906, so that columns fit side by side.
func narrowDuration(seconds float64) string {
	millis := math.Round(seconds * 1e3)
	if millis < 60_000 {
		return duration(seconds)
	}
	return fmt.Sprintf("%s%02.0f", clock.FormatTime(millis/1e3), math.Mod(millis, 100))
}

// formatPlace writes a time within a trace: as on a stopwatch if timed, and otherwise in seconds.
// Throughout this package, timed is [simulate.Summary.Timed], which says that the trace is over a minute long.
func formatPlace(seconds float64, timed bool) string {
	if timed {
		return clock.FormatTime(seconds)
	}
	return Significant(math.Round(seconds*1e3)/1e3, 6) + " s"
}

func milliseconds(seconds float64) string { return withDecimals(seconds*1e3, 1) }

func withDecimals(x float64, decimals int) string { return string(appendDecimals(nil, x, decimals)) }

// appendDecimals appends x with up to three decimals, as strconv would but in a fraction of its time.
func appendDecimals(out []byte, x float64, decimals int) []byte {
	const exactBelow, nearTie = 1e11, 0.499 // within these, scaling cannot change how x rounds
	scaled := float64(x * [...]float64{1, 10, 100, 1000}[decimals])
	n := uint64(scaled + 0.5)
	isPlain := !math.Signbit(x) && scaled < exactBelow && math.Abs(scaled-float64(n)) < nearTie
	if !isPlain || decimals == 0 {
		return strconv.AppendFloat(out, x, 'f', decimals, 64)
	}
	var digits [16]byte
	at := len(digits)
	for place := 0; n > 0 || place <= decimals; place++ {
		if place == decimals {
			at--
			digits[at] = '.'
		}
		at--
		digits[at] = '0' + byte(n%10)
		n /= 10
	}
	return append(out, digits[at:]...)
}

// flagTime writes whole seconds as a flag takes them, such as 4m24s.
func flagTime(seconds float64) string {
	const minute = 60
	if seconds < minute {
		return fmt.Sprintf("%.0fs", seconds)
	}
	return fmt.Sprintf("%.0fm%.0fs", math.Floor(seconds/minute), math.Mod(seconds, minute))
}
