package words

import (
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

const (
	// maxTypos is how many letters of a near miss may be wrong, missing or extra.
	maxTypos = 2
	// shortWord is the length up to which only one letter may be.
	shortWord = 4
	// minAbbreviation is the fewest letters that can stand for a longer name.
	minAbbreviation = 3
	// maxShrinkage is how many times longer than its abbreviation a name may be.
	maxShrinkage = 3
)

// Nearest returns the name of which word is a near miss, or "". It is strict
// enough to tell a slip of the hand from a name of the user's own.
func Nearest(word string, names []string) string {
	word = Fold(word)
	allowed := maxTypos
	if len(word) <= shortWord {
		allowed = 1
	}
	best := ""
	for _, name := range names {
		folded := Fold(name)
		lengthGap := max(len(folded)-len(word), len(word)-len(folded))
		if lengthGap > allowed {
			continue
		}
		if typos := countTypos(word, folded); typos <= allowed && typos < len(word) {
			best = name
			allowed = typos - 1 // only a nearer name replaces it
		}
	}
	return best
}

// Guess is [Nearest] for a word that is known to be wrong. It also matches a
// shortened or lengthened name, such as maxSteps for maxFixedSteps.
func Guess(word string, names []string) string {
	if near := Nearest(word, names); near != "" {
		return near
	}
	word = Fold(word)
	if len(word) < minAbbreviation {
		return ""
	}
	shortest := ""
	for _, name := range names {
		folded := Fold(name)
		matches := abbreviates(word, folded) || abbreviates(folded, word)
		if matches && (shortest == "" || len(name) < len(shortest)) {
			shortest = name
		}
	}
	return shortest
}

// Fold drops case and separators, so that fixed_hz and fixedHz are the same.
func Fold(s string) string {
	return strings.Map(func(r rune) rune {
		if r == '_' || r == '-' || r == ' ' {
			return -1
		}
		return r
	}, strings.ToLower(s))
}

// countTypos is the edit distance, in which two swapped letters count once.
func countTypos(a, b string) int {
	distance := levenshtein.ComputeDistance(a, b)
	if distance == 2 && slices.Equal(sortedBytes(a), sortedBytes(b)) {
		return 1
	}
	return distance
}

func sortedBytes(s string) []byte {
	letters := []byte(s)
	slices.Sort(letters)
	return letters
}

// abbreviates reports whether short is long with one run of letters left out, or both ends.
func abbreviates(short, long string) bool {
	if len(short) < minAbbreviation || len(short) > len(long) || len(long) > maxShrinkage*len(short) {
		return false
	}
	for i := range len(short) + 1 {
		if strings.HasPrefix(long, short[:i]) && strings.HasSuffix(long, short[i:]) {
			return true
		}
	}
	return strings.Contains(long, short)
}
