// Package markdown keeps a user's text from acting as Markdown.
package markdown

import (
	"strings"

	"github.com/aego-tools/aego/cmd/aego/internal/render/terminal"
)

// zeroWidthSpace breaks up what a code host would make a link of, and cannot be seen.
const zeroWidthSpace = "&#8203;"

// Escape keeps text from becoming markup, a link or a mention.
func Escape(text string) string {
	var b strings.Builder
	for _, r := range terminal.Clean(text) {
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
