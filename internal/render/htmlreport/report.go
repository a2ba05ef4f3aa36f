// Package htmlreport writes replays as one HTML file that needs no network.
//
// The page is whole without its script: the verdict, an overview in SVG, and the list of
// episodes. The script adds zooming and single frames. It only draws what Go has worked out.
package htmlreport

import (
	"io"
	"path/filepath"

	"github.com/aego-tools/aego/internal/render/htmlreport/internal/footage"
	"github.com/aego-tools/aego/internal/render/timing"
	"github.com/aego-tools/aego/internal/term"
	"github.com/aego-tools/aego/simulate"
	"github.com/aego-tools/aego/simulate/clock"
)

const maxNameWidth = 70

// A Recording keeps the frames of one replay for a report. Close it when the report is written.
type Recording struct {
	reel        footage.Reel
	highestPace float64
	mostDue     int64 // steps run and dropped in one frame
}

// Record returns a recording of a run that has yet to start. Its Row must get the run's rows.
func Record(run *simulate.Run) *Recording {
	r := &Recording{}
	run.OnStall = r.reel.AddStall
	run.KeepRows = hasCast(run)
	return r
}

// Row takes the next row.
func (r *Recording) Row(row *clock.Row) error {
	r.highestPace = max(r.highestPace, row.Pace)
	r.mostDue = max(r.mostDue, row.Steps+row.Dropped)
	return r.reel.Add(row)
}

// Close frees what a long recording keeps on disk.
func (r *Recording) Close() error {
	r.reel.Close()
	return nil
}

// A take is a replay that has ended, with its frames.
type take struct {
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
	return p.write(s.w, []take{{Setup: s.Setup, Recording: s.Recording, result: result}}, !s.Rows.None)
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
		if timing.IsProblem(finding) {
			cards = append(cards, newCard(finding.Kind, finding.String(), term.Bad))
		} else {
			cards = append(cards, newCard(finding.Severity+": "+finding.Kind, finding.String(), term.Plain))
		}
	}
	for _, warning := range result.Warnings {
		cards = append(cards, newCard("Warning", warning, term.Doubtful))
	}
	return cards
}
