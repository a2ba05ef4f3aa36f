package terminal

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

type Tone int

const (
	Plain Tone = iota
	Strong
	Faint
	Bad
	Doubtful
	Good
	Pointer
)

// paint styles one line of text that is already [Clean].
func (s Style) Paint(t Tone, text string) string {
	if s.renderer == nil || t == Plain || text == "" {
		return text
	}
	style := s.renderer.NewStyle()
	switch t {
	case Strong:
		style = style.Bold(true)
	case Faint:
		style = style.Faint(true)
	default:
		// Yellow, cyan and bright green cannot be read on white.
		style = style.Bold(t != Good).Foreground(map[Tone]lipgloss.ANSIColor{Bad: 1, Good: 2, Doubtful: 5, Pointer: 12}[t])
	}
	return style.Render(text)
}
