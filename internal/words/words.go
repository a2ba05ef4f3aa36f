// Package words builds the phrases that messages share: counts, lists, excerpts
// of a user's text, and the name that a mistyped word was meant to be. It also holds text patterns.
package words

import (
	"strconv"
	"strings"
	"unicode/utf8"
)

// maxExcerpt is how many bytes of a user's text a message shows.
const maxExcerpt = 48

// Excerpt returns the start of a user's text, in backticks, for a message.
func Excerpt(text string) string {
	end := len(text)
	if end > maxExcerpt {
		// Cut between characters. Text that is not UTF-8 may have no such place.
		end = maxExcerpt
		for end > maxExcerpt-utf8.UTFMax && !utf8.RuneStart(text[end]) {
			end--
		}
	}
	if lineEnd := strings.IndexAny(text[:end], "\r\n"); lineEnd >= 0 {
		end = lineEnd
	}
	if end < len(text) {
		return "`" + text[:end] + "…`"
	}
	return "`" + text + "`"
}

// Plural returns a count and its noun, for a message: "1 frame", "1,200 frames",
// "2 hitches". The noun must form its plural with "s" or "es".
func Plural[N int | int64](n N, noun string) string {
	count := Grouped(n)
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

const digitsPerGroup = 3

// Grouped writes n with a comma between its thousands: "1,200".
func Grouped[N int | int64](n N) string {
	text := strconv.FormatInt(int64(n), 10)
	for i := len(text) - digitsPerGroup; i > 0 && text[i-1] != '-'; i -= digitsPerGroup {
		text = text[:i] + "," + text[i:]
	}
	return text
}

// And joins items as in "a, b and c".
func And(items []string) string {
	last := len(items) - 1
	if last < 1 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:last], ", ") + " and " + items[last]
}
