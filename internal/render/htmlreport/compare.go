package htmlreport

import (
	"io"

	"github.com/aego-tools/aego/internal/render/timing"
	"github.com/aego-tools/aego/internal/term"
	"github.com/aego-tools/aego/internal/words"
	"github.com/aego-tools/aego/simulate"
)

// MostCompared is how many replays fit one report.
const MostCompared = 16

// Compare writes the report of several replays, on one time axis. It needs a recording of each run.
func Compare(w io.Writer, c timing.Comparison, recordings map[*simulate.Run]*Recording) error {
	text := c.Words()
	var takes []take
	for _, replays := range c {
		for _, r := range replays {
			title := term.Clean(term.Shorten(text.Titles[len(takes)], maxNameWidth))
			takes = append(takes, take{Setup: r.Setup, Recording: recordings[r.Run], title: title, result: r.Result})
		}
	}
	p := page{
		Subject: "Timing comparison",
		Name:    words.Plural(len(takes), "replay") + " side by side",
		Figures: text.Figures,
		Heading: cleanFacts(text.Heading),
	}
	label := "Verdict"
	for _, verdict := range text.Verdicts {
		p.Cards = append(p.Cards, newCard(label, verdict.Text, verdict.Tone))
		label = ""
	}
	p.Cards = append(p.Cards, newCard("Against", takes[0].title, term.Plain))
	p.Cards = append(p.Cards, cardsOf(text.Warnings, term.Doubtful)...)
	return p.write(w, takes, true)
}
