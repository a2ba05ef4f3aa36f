package htmlreport

import (
	"io"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/cmd/aego/internal/render/comparison"
	"github.com/aego-tools/aego/cmd/aego/internal/render/terminal"
	"github.com/aego-tools/aego/simulate"
)

// MostCompared is how many replays fit one report.
const MostCompared = 16

// Compare writes the report of several replays, on one time axis. It needs a recording of each run.
func Compare(w io.Writer, c comparison.Comparison, recordings map[*simulate.Run]*Recording) error {
	words := c.Words()
	var takes []take
	for _, replays := range c {
		for _, r := range replays {
			title := terminal.Clean(terminal.Shorten(words.Titles[len(takes)], maxNameWidth))
			takes = append(takes, take{Setup: r.Setup, Recording: recordings[r.Run], title: title, result: r.Result})
		}
	}
	p := page{
		Subject: "Timing comparison",
		Name:    aegofile.Plural(int64(len(takes)), "replay") + " side by side",
		Figures: words.Figures,
		Heading: cleanFacts(words.Heading),
	}
	label := "Verdict"
	for _, verdict := range words.Verdicts {
		p.Cards = append(p.Cards, newCard(label, verdict.Text, verdict.Tone))
		label = ""
	}
	p.Cards = append(p.Cards, newCard("Against", takes[0].title, terminal.Plain))
	p.Cards = append(p.Cards, cardsOf(words.Warnings, terminal.Doubtful)...)
	return p.write(w, takes, true)
}
