package timing

import (
	"cmp"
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

func traceReports(s *verify.ScenarioResult) []traceReport {
	if t, evidence, ok := mostWorsenedTrace(s); ok {
		return []traceReport{{t, append(term.Facts{evidence}, traceFacts(t)...)}}
	}
	var reports []traceReport
	for _, t := range tracesNotPassed(s) {
		reports = append(reports, traceReport{t, traceFacts(t)})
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

// fileErrors say what is wrong with a scenario's file, or its project's.
func fileErrors(s *verify.ScenarioResult) term.Facts {
	var facts term.Facts
	for _, err := range []error{s.Err, s.Mistake} {
		if err != nil {
			facts.Add("error", err.Error())
		}
	}
	return facts
}

// scenarioFacts say what is wrong with a scenario, beside its traces.
func scenarioFacts(s *verify.ScenarioResult) term.Facts {
	facts := fileErrors(s)
	for _, f := range verifyFigures {
		if text, isWorse := f.in(s); isWorse {
			facts.Add("worse", f.title+" "+text)
		}
	}
	return facts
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
	if t.Status == verify.Unjudged {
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

// command returns the command that replays a trace under its scenario. trace is empty for a pattern.
func (p VerifyPage) command(scenario, trace string) string {
	command := p.Program + " simulate --scenario " + shellQuote(scenario)
	if trace != "" {
		command += " --trace " + shellQuote(trace)
	}
	return term.Clean(command)
}

// commandFromRoot is the command to run in the repository's root.
func (p VerifyPage) commandFromRoot(s *verify.ScenarioResult, t verify.TraceResult) string {
	if t.Info.IsPattern() {
		return p.command(s.File, "")
	}
	return p.command(s.File, t.File)
}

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
