// Package render writes what the libraries return: for a terminal, as CSV, JSON,
// SARIF, Markdown or HTML. Text from a user's file stays text in each of them.
//
// Functions that return no error write to a buffered writer, whose Flush reports it.
package render

import (
	"io"

	"github.com/charmbracelet/lipgloss"
	"github.com/muesli/termenv"
)

// A Style colours text, or leaves it plain. It uses only the 16 ANSI colours,
// which a terminal's own theme makes readable on its background.
type Style struct {
	renderer *lipgloss.Renderer // nil for plain text
}

// NewStyle returns a style with or without colour.
func NewStyle(color bool) Style {
	if !color {
		return Style{}
	}
	r := lipgloss.NewRenderer(io.Discard)
	r.SetColorProfile(termenv.ANSI)
	return Style{r}
}

type tone int

const (
	plain tone = iota
	strong
	faint
	bad
	doubtful
	good
	pointer
)

// paint styles one line of text that is already [Clean].
func (s Style) paint(t tone, text string) string {
	if s.renderer == nil || t == plain || text == "" {
		return text
	}
	style := s.renderer.NewStyle()
	switch t {
	case strong:
		style = style.Bold(true)
	case faint:
		style = style.Faint(true)
	default:
		// Yellow, cyan and bright green cannot be read on white.
		style = style.Bold(t != good).Foreground(map[tone]lipgloss.ANSIColor{bad: 1, good: 2, doubtful: 5, pointer: 12}[t])
	}
	return style.Render(text)
}
