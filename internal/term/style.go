// Package term makes text for terminals and CI logs. It colours text, wraps it, and escapes
// what a user wrote, in plain text and in JSON, so that a terminal or a CI runner cannot act on it.
//
// Here and in the render packages, a function that returns no error
// expects a buffered writer, whose Flush reports any failure.
package term

import (
	"io"
	"strings"

	"github.com/charmbracelet/lipgloss"
	"github.com/muesli/termenv"
)

// A Style says how wide text may be, and colours it or leaves it plain. It uses only the 16 ANSI colours,
// which a terminal's own theme makes readable on its background.
// The zero value is for a pipe: plain, and as wide as a page.
type Style struct {
	renderer *lipgloss.Renderer // nil for plain text
	columns  int                // of the terminal; 0 if there is none
}

// NewStyle returns a style with or without colour.
func NewStyle(color bool) Style {
	if !color {
		return Style{}
	}
	renderer := lipgloss.NewRenderer(io.Discard)
	renderer.SetColorProfile(termenv.ANSI)
	return Style{renderer: renderer}
}

// InTerminal returns the style for a terminal of that many columns.
func (s Style) InTerminal(columns int) Style {
	s.columns = columns
	return s
}

// Width returns the columns that output fits in: the terminal's, up to a page.
func (s Style) Width() int {
	if s.columns <= 0 {
		return pageWidth
	}
	return min(max(s.columns, minWidth), pageWidth)
}

// IsTerminal reports whether the output goes to a terminal, which would break a long line mid-word.
func (s Style) IsTerminal() bool { return s.columns > 0 }

// Fit wraps a clean message for a terminal. The first line leaves room for a label of labelWidth
// columns, and the others are indented. In a pipe the message stays one line, so that grep finds it.
func (s Style) Fit(message string, labelWidth, indent int) []string {
	if !s.IsTerminal() || labelWidth+Width(message) <= s.Width() {
		return []string{message}
	}
	first := Wrap(message, s.Width()-labelWidth)[0]
	lines := []string{first}
	if rest, hasRest := strings.CutPrefix(message, first+" "); hasRest {
		for _, line := range Wrap(rest, s.Width()-indent) {
			lines = append(lines, Spaces(indent)+line)
		}
	}
	return lines
}

// A Tone says what a piece of text is for. The Style decides how that looks.
type Tone int

// The tones.
const (
	Plain    Tone = iota
	Strong        // a heading, or the main point
	Faint         // a margin or a caption
	Bad           // an error, or lost time
	Doubtful      // a warning
	Good          // a success
	Accent        // a name or a place to look at
)

// Yellow, cyan and bright green are left out: they cannot be read on white.
const (
	red        lipgloss.ANSIColor = 1
	green      lipgloss.ANSIColor = 2
	magenta    lipgloss.ANSIColor = 5
	brightBlue lipgloss.ANSIColor = 12
)

// Paint styles one line of text that is already [Clean].
func (s Style) Paint(tone Tone, text string) string {
	if s.renderer == nil || tone == Plain || text == "" {
		return text
	}
	style := s.renderer.NewStyle()
	switch tone {
	case Strong:
		style = style.Bold(true)
	case Faint:
		style = style.Faint(true)
	case Bad:
		style = style.Bold(true).Foreground(red)
	case Doubtful:
		style = style.Bold(true).Foreground(magenta)
	case Good:
		style = style.Foreground(green) // many terminals show bold green as bright green
	case Accent:
		style = style.Bold(true).Foreground(brightBlue)
	}
	return style.Render(text)
}

// PaintLines paints each line, and joins them.
func (s Style) PaintLines(tone Tone, lines []string) string {
	painted := make([]string, len(lines))
	for i, line := range lines {
		painted[i] = s.Paint(tone, line)
	}
	return strings.Join(painted, "\n")
}
