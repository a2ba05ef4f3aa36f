package aegofile

import (
	"strconv"
	"strings"
)

// Plural returns a count and its noun, for a message: "1 frame", "1,200 frames",
// "2 hitches". The noun must form its plural with "s" or "es".
func Plural[N int | int64](n N, noun string) string {
	count := groupDigits(int64(n))
	if n == 1 {
		return count + " " + noun
	}
	for _, ending := range []string{"ch", "sh", "s", "x"} {
		if strings.HasSuffix(noun, ending) {
			return count + " " + noun + "es"
		}
	}
	return count + " " + noun + "s"
}

// groupDigits writes n with a comma between its thousands.
func groupDigits(n int64) string {
	text := strconv.FormatInt(n, 10)
	firstDigit := skipSign(text, 0)
	for i := len(text) - 3; i > firstDigit; i -= 3 {
		text = text[:i] + "," + text[i:]
	}
	return text
}
