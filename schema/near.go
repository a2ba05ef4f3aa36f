package schema

import (
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Nearest returns the name of which word is a near miss, or "". It is strict
// enough to tell a slip of the hand from a name of the user's own.
func Nearest(word string, names []string) string {
	word = fold(word)
	best, bestDistance := "", 3
	if len(word) <= 4 {
		bestDistance = 2
	}
	for _, name := range names {
		folded := fold(name)
		if max(len(folded)-len(word), len(word)-len(folded)) >= bestDistance {
			continue
		}
		d := levenshtein.ComputeDistance(word, folded)
		if d == 2 && sameLetters(word, folded) {
			d = 1 // two letters swapped
		}
		if d < bestDistance && d < len(word) {
			best, bestDistance = name, d
		}
	}
	return best
}

// Guess is [Nearest] for a word that is known to be wrong. It also matches a
// shortened or lengthened name, such as maxSteps for maxFixedSteps.
func Guess(word string, names []string) string {
	best := Nearest(word, names)
	if word = fold(word); best != "" || len(word) < 3 {
		return best
	}
	for _, name := range names {
		short, long := word, fold(name)
		if len(short) > len(long) {
			short, long = long, short
		}
		if len(short) >= 3 && len(long) <= 3*len(short) && within(short, long) && (best == "" || len(name) < len(best)) {
			best = name
		}
	}
	return best
}

func fold(s string) string {
	return strings.Map(func(r rune) rune {
		if r == '_' || r == '-' || r == ' ' {
			return -1
		}
		return r
	}, strings.ToLower(s))
}

func sameLetters(a, b string) bool {
	x, y := []byte(a), []byte(b)
	slices.Sort(x)
	slices.Sort(y)
	return slices.Equal(x, y)
}

// within reports whether short is long with one run of letters left out, or both ends.
func within(short, long string) bool {
	for i := range len(short) + 1 {
		if strings.HasPrefix(long, short[:i]) && strings.HasSuffix(long, short[i:]) {
			return true
		}
	}
	return strings.Contains(long, short)
}
