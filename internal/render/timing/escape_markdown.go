// Package markdown keeps a user's text from acting as Markdown.
package timing

import (
	"strings"

	"github.com/aego-tools/aego/internal/term"
)

// zeroWidthSpace breaks up what a code host would make a link of, and cannot be seen.
const zeroWidthSpace = "&#8203;"

// EscapeMarkdown keeps text from becoming markup, a link or a mention.
func EscapeMarkdown(text string) string {
	var b strings.Builder
	for _, r := range term.Clean(text) {
		switch r {
		case '<':
			b.WriteString("&lt;")
		case '>':
			b.WriteString("&gt;")
		case '&':
			b.WriteString("&amp;")
		case '@', '#':
			b.WriteString(string(r) + zeroWidthSpace)
		case '\\', '`', '*', '_', '[', ']', '|', '~', '$', '!':
			b.WriteString(`\` + string(r))
		default:
			b.WriteRune(r)
		}
	}
	return strings.ReplaceAll(b.String(), "://", ":"+zeroWidthSpace+"//")
}
