package htmlreport

import (
	"embed"
	"fmt"
	"html/template"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/cmd/aego/internal/render/replay"
	"github.com/aego-tools/aego/cmd/aego/internal/render/terminal"
	"github.com/aego-tools/aego/simulate"
	"github.com/aego-tools/aego/simulate/clock"
)

//go:embed report
var reportFiles embed.FS

type htmlSink struct {
	replay.Setup
	w       io.Writer
	series  series
	excerpt replay.Excerpt
}

// closeUps is the most hitches that a report shows with their rows.
const closeUps = 20

// New returns the sink that writes a report as one file that needs no network.
func New(w io.Writer, r replay.Setup) replay.Sink {
	return &htmlSink{Setup: r, w: w, excerpt: replay.NewExcerpt(closeUps, 3)}
}

func (*htmlSink) WantsRows() bool { return true }

func (h *htmlSink) Row(row *clock.Row) error {
	h.series.add(row)
	h.excerpt.Add(row)
	return nil
}

type page struct {
	Name                                 string
	Heading, Verdict, Headlines, Summary []terminal.Fact
	Findings                             []simulate.Finding
	Warnings                             []string
	Charts                               []chart
	Histogram                            []share
	Groups                               []group
	Titles                               []string
	Minor                                []bool // the columns that a narrow screen does without
	CloseUps                             []closeUp
	MoreHitches                          bool
	Stretches                            []stretch
}

type share struct {
	Steps, Frames, Percent string
	Width                  float64
}

type group struct {
	Name string
	Span int
}

type closeUp struct {
	Frame, Text string
	Rows        []closeRow
}

type closeRow struct {
	Cells    []string
	Note     string
	Width    float64
	Troubled bool
}

func (h *htmlSink) End(result simulate.Result) error {
	t, err := template.ParseFS(reportFiles, "report/*")
	if err != nil {
		return err
	}
	stretches := h.series.stretches
	p := page{
		Name: terminal.Clean(terminal.Shorten(filepath.Base(h.Trace.Name), 120)), Heading: cleanFacts(h.Heading()), Verdict: h.Verdict(result.Summary),
		Headlines: replay.Headlines(result.Summary), Summary: cleanFacts(replay.SummaryFacts(result.Summary)), Findings: result.Findings,
		Charts:    []chart{frameTimeChart(stretches, h.Run.Limits(), h.series.pace), stepsChart(stretches), lagChart(stretches)},
		Histogram: histogramShares(result.Summary), Stretches: stretches,
	}
	for i := range p.Charts {
		p.Charts[i].frameAxis(stretches)
	}
	for _, warning := range result.Warnings {
		p.Warnings = append(p.Warnings, terminal.Clean(warning))
	}
	if windows, troubled := h.excerpt.Worst(); troubled && !h.Rows.None {
		h.addCloseUps(&p, windows)
	}
	return t.ExecuteTemplate(h.w, "page.html", p)
}

func cleanFacts(facts []terminal.Fact) []terminal.Fact {
	for i := range facts {
		facts[i].Text = terminal.Clean(facts[i].Text)
	}
	return facts
}

// histogramShares gives a bar to each of the commonest counts of steps.
func histogramShares(s simulate.Summary) []share {
	counts := replay.Commonest(s.StepsHistogram, 16)
	tallest := slices.Max(slices.Collect(maps.Values(s.StepsHistogram)))
	var shares []share
	rest := s.Frames
	add := func(name string, frames int64) {
		percent := fmt.Sprintf("%.1f%%", 100*float64(frames)/float64(s.Frames))
		if percent == "0.0%" {
			percent = "<0.1%"
		}
		shares = append(shares, share{name, terminal.Grouped(frames), percent, round2(min(100*float64(frames)/float64(tallest), 100))})
		rest -= frames
	}
	for _, steps := range counts {
		add(aegofile.Plural(steps, "step"), s.StepsHistogram[steps])
	}
	if rest > 0 {
		add("other", rest)
	}
	return shares
}

func (h *htmlSink) addCloseUps(p *page, windows []*replay.Window) {
	columns := replay.TableColumns(h.Setup)
	columns = columns[:min(len(columns), 24)]
	for i, c := range columns {
		if p.Titles = append(p.Titles, c.Title); i == 0 || c.Group != columns[i-1].Group {
			p.Groups = append(p.Groups, group{Name: c.Group})
		}
		p.Groups[len(p.Groups)-1].Span++
		p.Minor = append(p.Minor, c.Worth < replay.DroppedWorth)
	}
	p.MoreHitches = len(windows) == closeUps
	for _, w := range windows {
		var up closeUp
		for i := range w.Rows {
			row := &w.Rows[i]
			if row.Frame == w.Centre {
				up.Frame, up.Text = terminal.Grouped(row.Frame), replay.Explain(row, h.Run.Limits())
			}
			trouble, controls := replay.Notes(row)
			r := closeRow{Note: terminal.Shorten(terminal.Clean(strings.TrimSpace(trouble+" "+controls)), 80), Troubled: row.Troubled()}
			r.Width = round2(min(100*row.WallDt/max(w.Length(), 1e-9), 100))
			for _, c := range columns {
				r.Cells = append(r.Cells, c.Cell(row))
			}
			up.Rows = append(up.Rows, r)
		}
		p.CloseUps = append(p.CloseUps, up)
	}
}
