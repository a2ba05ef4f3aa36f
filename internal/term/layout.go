package term

import (
	"runtime"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/aego-tools/aego/internal/words"
)

// Output is pageWidth columns wide. In a narrower terminal it shrinks, down to minWidth.
const (
	pageWidth = 100
	minWidth  = 40
)

// Width returns the number of terminal columns that unstyled text takes.
func Width(text string) int { return uniseg.StringWidth(text) }

// Spaces returns n spaces, or none if n is negative.
func Spaces(n int) string { return strings.Repeat(" ", max(n, 0)) }

// PadRight adds spaces after text until it takes width columns.
func PadRight(text string, width int) string { return text + Spaces(width-Width(text)) }

// PadLeft adds spaces before text until it takes width columns.
func PadLeft(text string, width int) string { return Spaces(width-Width(text)) + text }

// Shorten cuts text to at most width columns, the last of them an ellipsis.
func Shorten(text string, width int) string {
	if Width(text) <= width {
		return text
	}
	runes := []rune(text)
	runes = runes[:min(len(runes), width)]
	for len(runes) > 0 && Width(string(runes)) >= width {
		runes = runes[:len(runes)-1]
	}
	return string(runes) + "…"
}

// Wrap breaks text at spaces into lines of at most width columns. A word that
// is wider has a line to itself. There is always at least one line.
func Wrap(text string, width int) []string {
	var lines []string
	for _, phrase := range unbreakablePhrases(text) {
		last := len(lines) - 1
		if last >= 0 && Width(lines[last])+1+Width(phrase) <= width {
			lines[last] += " " + phrase
		} else {
			lines = append(lines, phrase)
		}
	}
	return lines
}

// unbreakablePhrases splits text at the spaces where a line may end. A flag stays with
// the number after it, so that the two can be copied together.
func unbreakablePhrases(text string) []string {
	var phrases []string
	for word := range strings.SplitSeq(text, " ") {
		last := len(phrases) - 1
		isFlagValue := last >= 0 && isFlag(phrases[last]) && startsWithDigit(word)
		if isFlagValue || last >= 0 && !mayStartLine(word) {
			phrases[last] += " " + word
		} else {
			phrases = append(phrases, word)
		}
	}
	return phrases
}

func isFlag(phrase string) bool {
	return strings.HasPrefix(phrase, "--") && !strings.Contains(phrase, " ")
}

func startsWithDigit(word string) bool { return word != "" && '0' <= word[0] && word[0] <= '9' }

// mayStartLine is false for a unit and for a remark in brackets, which belong to
// the word before, and for "::", which would start a command to a CI runner.
func mayStartLine(word string) bool {
	switch strings.TrimRight(word, ".,;:)") {
	case "s", "ms", "min", "h", "fps", "Hz":
		return false
	}
	return !strings.HasPrefix(word, "(") && !strings.HasPrefix(word, "::")
}

// BreakCommand breaks a command line between its arguments, so that it fits width columns and can
// still be pasted. On Windows it stays whole, since its shells agree on no way to continue a line.
func BreakCommand(command string, width int) []string {
	const continued, indent = " \\", "  "
	if runtime.GOOS == "windows" || Width(command) <= width {
		return []string{command}
	}
	var lines []string
	for _, argument := range argumentPattern().FindAllString(command, -1) {
		last := len(lines) - 1
		switch {
		case last < 0:
			lines = append(lines, argument)
		case Width(lines[last]+" "+argument+continued) <= width:
			lines[last] += " " + argument
		default:
			lines[last] += continued
			lines = append(lines, indent+argument)
		}
	}
	return lines
}

// argumentPattern matches an argument, with the flag that it belongs to. Quotes keep spaces in it.
var argumentPattern = words.Pattern(`(?:--?[a-z-]+ )?(?:"[^"]*"|'[^']*'|\\.|\S)+`)

// Hang joins lines, with lead before the first and indent spaces before each of the others.
func Hang(lead string, indent int, lines []string) string {
	return lead + strings.Join(lines, "\n"+Spaces(indent))
}
