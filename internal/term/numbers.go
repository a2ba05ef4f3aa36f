package term

import (
	"math"
	"strconv"
)

// Grouped writes a count with a comma between its thousands.
func Grouped(count int64) string {
	digits := strconv.FormatInt(count, 10)
	for i := len(digits) - 3; i > 0; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}

// Significant rounds x to that many digits, but keeps all of its whole part.
func Significant(x float64, digits int) string {
	if x >= math.Pow10(digits-1) {
		return strconv.FormatFloat(x, 'f', 0, 64)
	}
	return strconv.FormatFloat(x, 'g', digits, 64)
}

// FPS writes a frame rate, such as "59.9 fps".
func FPS(rate float64) string { return Significant(rate, 3) + " fps" }
