// Package htmlreport writes a replay as one HTML file with charts, which needs
// no network. Its size does not grow with the trace: the charts show a bounded
// number of stretches, and only the worst hitches are shown row by row.
package htmlreport

import (
	"embed"
	"html/template"
	"io"
	"path/filepath"

	"github.com/aego-tools/aego/cmd/aego/internal/render/internal/rowview"
	"github.com/aego-tools/aego/cmd/aego/internal/render/replay"
	"github.com/aego-tools/aego/cmd/aego/internal/render/terminal"
	"github.com/aego-tools/aego/simulate"
	"github.com/aego-tools/aego/simulate/clock"
)

//go:embed assets
var assets embed.FS

const maxNameWidth = 120

type sink struct {
	replay.Setup
	w       io.Writer
	series  *series
	excerpt *rowview.Excerpt
}

// New returns the sink that writes the report.
func New(w io.Writer, setup replay.Setup) replay.Sink {
	return &sink{
		Setup:   setup,
		w:       w,
		series:  newSeries(),
		excerpt: rowview.NewExcerpt(maxCloseUps, closeUpNeighbours),
	}
}

// WantsRows is true even for a summary, since the charts are drawn from rows.
func (*sink) WantsRows() bool { return true }

func (s *sink) Row(row *clock.Row) error {
	s.series.add(row)
	s.excerpt.Add(row)
	return nil
}

func (s *sink) End(result simulate.Result) error {
	templates, err := template.ParseFS(assets, "assets/*")
	if err != nil {
		return err
	}
	return templates.ExecuteTemplate(s.w, "page.html", s.page(result))
}

// toneClasses holds the style sheet's class for a tone. A card with none has the colour of a warning.
var toneClasses = map[terminal.Tone]string{terminal.Bad: "grave", terminal.Good: "fine"}

// A page is what assets/page.html shows.
type page struct {
	Name        string
	Heading     terminal.Facts
	Headlines   terminal.Facts
	Verdict     terminal.Facts
	Passed      bool
	Doubts      terminal.Facts
	Answer      replay.Answer
	AnswerClass string // colours its verdict
	Warnings    []string
	Summary     terminal.Facts
	Charts      []chart
	Stretches   []stretch // for the readout under the pointer
	Histogram   []histogramBar
	hitchTables
}

func (s *sink) page(result simulate.Result) page {
	stretches := s.series.Stretches()
	if result.Summary.Timed {
		namePlaces(stretches)
	}
	p := page{
		Name:      terminal.Clean(terminal.Shorten(filepath.Base(s.Trace.Name), maxNameWidth)),
		Heading:   cleanFacts(s.Heading()),
		Headlines: replay.Headlines(result.Summary),
		Doubts:    cleanFacts(replay.DoubtFacts(result.Doubts)),
		Answer:    s.Answer(result),
		Summary:   cleanFacts(s.SummaryFacts(result.Summary)),
		Charts: []chart{
			frameTimeChart(stretches, s.Run.Limits(), s.series.highestPace),
			stepsChart(stretches),
			lagChart(stretches),
		},
		Stretches: stretches,
		Histogram: histogramBars(result.Summary),
	}
	for i, finding := range p.Answer.Findings { // it may name a zone of the trace
		p.Answer.Findings[i].Message = terminal.Clean(finding.Message)
	}
	p.AnswerClass = toneClasses[p.Answer.Tone]
	p.Verdict, p.Passed = replay.Verdict(s.Budget, result)
	for _, warning := range result.OtherWarnings() {
		p.Warnings = append(p.Warnings, terminal.Clean(warning))
	}
	if !s.Rows.None {
		p.hitchTables = newHitchTables(s.excerpt.Hitches(), s.Columns(result.Summary.Timed), s.Run.Limits(), result)
	}
	return p
}

// cleanFacts escapes control codes, which the template would let through.
func cleanFacts(facts terminal.Facts) terminal.Facts {
	for i := range facts {
		facts[i].Text = terminal.Clean(facts[i].Text)
	}
	return facts
}
