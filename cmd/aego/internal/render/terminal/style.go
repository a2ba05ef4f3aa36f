// Package terminal makes text for people to read: it colours it, fits it to the
// page, spells numbers, and keeps what a user wrote from acting on a terminal.
//
// Here and in the other render packages, a function that returns no error
// expects a buffered writer, whose Flush reports any failure.
package terminal

import (
	"io"

	"github.com/charmbracelet/lipgloss"
	"github.com/muesli/termenv"
)

// A Style colours text, or leaves it plain. It uses only the 16 ANSI colours,
// which a terminal's own theme makes readable on its background.
// The zero value leaves text plain.
type Style struct {
	renderer *lipgloss.Renderer // nil for plain text
}

// NewStyle returns a style with or without colour.
func NewStyle(color bool) Style {
	if !color {
		return Style{}
	}
	renderer := lipgloss.NewRenderer(io.Discard)
	renderer.SetColorProfile(termenv.ANSI)
	return Style{renderer}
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
