package timing

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/aego-tools/aego/internal/term"
	"github.com/aego-tools/aego/internal/words"
	"github.com/aego-tools/aego/simulate/clock"
	"github.com/aego-tools/aego/simulate/verify"
)

// A traceReport is a trace that is worth a look, and why.
type traceReport struct {
	verify.TraceResult
	facts term.Facts
}

// traceReports returns the traces that did not pass, or else the one that best shows what is worse. Runs are alike, so one will do.
func traceReports(s *verify.ScenarioResult) []traceReport {
	var reports []traceReport
	for _, t := range tracesNotPassed(s) {
		reports = append(reports, traceReport{t, traceFacts(t)})
	}
	if worse := changesWith(s, verify.Worse); reports == nil && worse != nil {
		t := s.Traces[worse[0].Trace]
		facts := traceFacts(t)
		if t.Summary.Stalls > 0 {
			facts.Add("stalls", "in "+t.Summary.Stalling.String())
		}
		reports = append(reports, traceReport{t, facts})
	}
	if s.Play != nil {
		return reports[:min(len(reports), 1)]
	}
	return reports
}

// tracesNotPassed returns the traces that did not pass: first those not judged, then the costliest.
func tracesNotPassed(s *verify.ScenarioResult) []verify.TraceResult {
	traces := slices.DeleteFunc(slices.Clone(s.Traces), func(t verify.TraceResult) bool { return t.Status == verify.Passed })
	slices.SortStableFunc(traces, func(a, b verify.TraceResult) int {
		return cmp.Or(cmp.Compare(b.Status, a.Status), byCost(b, a))
	})
	return traces
}

func byCost(a, b verify.TraceResult) int {
	cost := func(t verify.TraceResult) float64 {
		if t.Worst == nil {
			return 0
		}
		return t.Worst.Cost
	}
	return cmp.Compare(cost(a), cost(b))
}

// scenarioFacts say what is wrong with a scenario, or may be, beside its traces.
func scenarioFacts(s *verify.ScenarioResult) term.Facts {
	var facts term.Facts
	for _, err := range []error{s.Err, s.Mistake} {
		if err != nil {
			facts.Add("error", err.Error())
		}
	}
	switch {
	case isTooNoisy(s) && s.Play != nil:
		facts.Add("error", "the runs vary too much to judge; use a quieter machine, longer runs or more of them")
	case isTooNoisy(s):
		facts.Add("error", "the traces vary too much to judge; if they are of different levels, give each level a scenario, and otherwise record more")
	case s.Play != nil && s.BrokenLimits() != nil:
		facts.Add("failed", outcome(s))
	}
	for _, verdict := range []verify.Verdict{verify.Worse, verify.Unsure} {
		for _, c := range changesWith(s, verdict) {
			facts.Add(string(verdict), explainChange(s, c))
		}
	}
	return facts
}

// outputOf returns the last lines of a run that crashed, each marked so that no CI log takes it for a command.
func outputOf(t verify.TraceResult) []string {
	crash, ok := errors.AsType[*verify.Crash](t.Err)
	if !ok || len(crash.Output) == 0 {
		return nil
	}
	return convert(crash.Output, func(line string) string { return "| " + term.Shorten(term.Clean(line), maxReasonWidth) })
}

// traceFacts say why a trace did not pass, if so, and then what its worst episode is.
func traceFacts(t verify.TraceResult) term.Facts {
	var facts term.Facts
	if t.Err != nil {
		facts.Add("error", t.Err.Error())
	}
	for _, l := range t.Limits {
		if !l.OK {
			facts.Add(l.Name, l.Breach)
		}
	}
	if t.Status != verify.Passed {
		for _, d := range t.Doubts {
			facts.Add("in doubt", d.Message)
		}
	}
	if t.Worst != nil {
		facts.Add("worst", worstEpisode(t))
	}
	return facts
}

func worstEpisode(t verify.TraceResult) string {
	e := t.Worst
	when := "at " + formatPlace(e.Start, t.Summary.Timed)
	if e.LastFrame > e.FirstFrame {
		when = "from " + formatPlace(e.Start, t.Summary.Timed) + " to " + formatPlace(e.End, t.Summary.Timed)
	}
	frame := fmt.Sprintf("frame %d", e.WorstFrame) + engineFrameNote(*e, t.Info)
	text := fmt.Sprintf("%s %s: %s took %s", e.Kind, when, frame, clock.FormatDuration(e.WorstDt))
	if e.Cause != nil && e.Cause.Name != "" {
		text += "; cause: " + e.Cause.Name
	}
	return text
}

// command returns the command that shows a trace, or "" if none would. rename gives each path its form in the command.
func (p VerifyPage) command(s *verify.ScenarioResult, t verify.TraceResult, rename func(path string) string) string {
	path := func(path string) string { return shellQuote(rename(path)) }
	args := []string{"simulate", "--scenario", path(s.Path)}
	switch c := s.Comparison; {
	case s.Play != nil && !p.Keeps: // its trace is gone, so the run must be made again
		args = []string{"verify", path(s.Path)}
		for _, flag := range p.Rerun {
			if flag.IsPath {
				flag.Value = rename(flag.Value)
			}
			args = append(args, "--"+flag.Name+"="+shellQuote(flag.Value))
		}
		return term.Clean(p.Program + " " + strings.Join(args, " ") + " --keep=runs")
	case t.Err != nil:
		return ""
	case t.Status == verify.Passed && c != nil && c.BasePath != "": // only the base shows what is wrong with it
		args = []string{"compare", "--scenario", path(s.Path), "--trace", path(c.BasePath), "--trace", path(t.Path)}
	case !t.Info.IsPattern():
		args = append(args, "--trace", path(t.Path))
	}
	if t.MeasuredCost {
		args = append(args, "--step-cost", clock.Measured)
	}
	return term.Clean(p.Program + " " + strings.Join(args, " "))
}

func asGiven(path string) string { return path }

var (
	plainWord = words.Pattern(`^[\pL\pN_./:+-]+$`)
	// activeInQuotes is what a Unix shell acts on between double quotes.
	activeInQuotes = words.Pattern("[\"$`!]|\\\\\\\\")
)

// shellQuote makes one argument of a path. It prefers double quotes, which cmd.exe takes too.
func shellQuote(path string) string {
	switch {
	case plainWord().MatchString(path):
		return path
	case strings.ContainsFunc(path, unicode.IsControl): // term.Clean writes these as escapes, which bash reads inside $'...'
		return "$'" + strings.NewReplacer(`\`, `\\`, `'`, `\'`).Replace(path) + "'"
	case !activeInQuotes().MatchString(path):
		return `"` + path + `"`
	}
	return "'" + strings.ReplaceAll(path, "'", `'\''`) + "'"
}
