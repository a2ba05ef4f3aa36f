// Package htmlreport writes replays as one HTML file that needs no network.
//
// The page is complete without its script: the verdict, an overview in SVG, and the list of
// episodes. The script adds zooming and single frames. It only draws what Go has worked out.
package htmlreport

import (
	"io"
	"path/filepath"

	"github.com/aego-tools/aego/internal/render/timing"
	"github.com/aego-tools/aego/internal/term"
	"github.com/aego-tools/aego/internal/words"
	"github.com/aego-tools/aego/simulate"
)

const maxNameWidth = 70

// A replay is a replay that has ended, with its frames.
type replay struct {
	timing.Setup
	*Recording
	title  string // tells it from others; empty if it is alone
	result simulate.Result
}

type sink struct {
	timing.Setup
	*Recording
	w io.Writer
}

// New returns the sink that writes the report of one replay. It is an [io.Closer] too.
func New(w io.Writer, setup timing.Setup) timing.Sink {
	return &sink{Setup: setup, Recording: Record(setup.Run), w: w}
}

// WantsRows is true even for a summary, since the overview is drawn from rows.
func (*sink) WantsRows() bool { return true }

func (s *sink) End(result simulate.Result) error {
	answer := s.Answer(result)
	p := page{
		Subject:   "Frame-time replay",
		Name:      term.Clean(term.Shorten(filepath.Base(s.Trace.Name), maxNameWidth)),
		Cards:     s.cards(answer, result),
		Cause:     answer.Cause,
		Headlines: timing.Headlines(result.Summary),
		Summary:   cleanFacts(s.SummaryFacts(result.Summary)),
		Histogram: histogramBars(result.Summary),
		Heading:   cleanFacts(s.Heading()),
	}
	return p.write(s.w, []replay{{Setup: s.Setup, Recording: s.Recording, result: result}}, !s.Rows.None)
}

// cards returns what the page opens with: the verdict, and then all that bears on it.
func (s *sink) cards(answer timing.Answer, result simulate.Result) []card {
	cards := []card{newCard("Verdict", answer.Verdict, answer.Tone)}
	budget, passed := timing.BudgetFacts(s.Budget, result)
	budgetTone := term.Bad
	if passed {
		budgetTone = term.Good
	}
	cards = append(cards, cardsOf(budget, budgetTone)...)
	cards = append(cards, cardsOf(timing.DoubtFacts(result.Doubts), term.Bad)...)
	for _, finding := range answer.Findings {
		made := card{Label: finding.Kind, Class: toneClasses[term.Bad], Text: linkPlaces(finding.Account), Advice: linkPlaces(finding.Advice)}
		if !timing.IsProblem(finding) {
			made.Label = finding.Severity + ": " + finding.Kind
			made.Class = ""
		}
		cards = append(cards, made)
	}
	for _, warning := range result.Warnings {
		cards = append(cards, newCard("Warning", warning, term.Doubtful))
	}
	return cards
}

// MostCompared is how many replays fit one report.
const MostCompared = 16

// Compare writes the report of several replays, on one time axis. It needs a recording of each run.
func Compare(w io.Writer, c timing.Comparison, recordings map[*simulate.Run]*Recording) error {
	text := c.Words()
	var replays []replay
	for _, ofTrace := range c {
		for _, r := range ofTrace {
			title := term.Clean(term.Shorten(text.Titles[len(replays)], maxNameWidth))
			replays = append(replays, replay{Setup: r.Setup, Recording: recordings[r.Run], title: title, result: r.Result})
		}
	}
	p := page{
		Subject: "Timing comparison",
		Name:    words.Plural(len(replays), "replay") + " side by side",
		Figures: text.Figures,
		Heading: cleanFacts(text.Heading),
	}
	label := "Verdict"
	for _, verdict := range text.Verdicts {
		made := newCard(label, verdict.Text, verdict.Tone)
		made.Class += " compared"
		p.Cards = append(p.Cards, made)
		label = ""
	}
	p.Cards = append(p.Cards, cardsOf(text.Warnings, term.Doubtful)...)
	return p.write(w, replays, true)
}
