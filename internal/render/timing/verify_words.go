package timing

import (
	"fmt"
	"math"
	"regexp"
	"strings"
	"unicode"

	"github.com/aego-tools/aego/internal/term"
	"github.com/aego-tools/aego/simulate/clock"
	"github.com/aego-tools/aego/simulate/verify"
)

// A verifyFigure is one of those that a scenario is compared by.
type verifyFigure struct {
	name, title, unit string
	of                func(verify.Figures) float64
	scale             float64 // turns it into the unit
	worse             float64 // 1 if more is worse, else -1
}

var figures = []verifyFigure{
	{verify.LostShare, "lost", "%", func(f verify.Figures) float64 { return f.LostShare }, 100, 1},
	{verify.StutterRate, "stutter", " ms/s", func(f verify.Figures) float64 { return f.StutterRate }, 1, 1},
	{verify.Low1FPS, "1% low", " fps", func(f verify.Figures) float64 { return f.Low1FPS }, 1, -1},
	{verify.Stalls, "stalls", "", func(f verify.Figures) float64 { return float64(f.Stalls) }, 1, 1},
}

// number keeps three digits, and none that is less than a thousandth of the unit.
func (f verifyFigure) number(x float64) string {
	x *= f.scale
	if x < 0.1 {
		x = math.Round(x*1e3) / 1e3
	}
	return term.Significant(x, 3)
}

func (f verifyFigure) value(x float64) string { return f.number(x) + f.unit }

// change gives before, after and the difference, or one value if they would read the same.
func (f verifyFigure) change(c verify.Change) string {
	if f.number(c.Before) == f.number(c.After) && c.OK {
		return f.value(c.After)
	}
	sign := "+"
	if c.After < c.Before {
		sign = "-"
	}
	return fmt.Sprintf("%s → %s (%s%s)", f.number(c.Before), f.value(c.After), sign, f.number(math.Abs(c.After-c.Before)))
}

// in returns a scenario's figure, with its change if it was compared. It is empty if no trace was judged.
func (f verifyFigure) in(s *verify.ScenarioResult) (text string, isWorse bool) {
	for _, c := range s.Changes {
		if c.Name == f.name {
			return f.change(c), !c.OK
		}
	}
	if all := s.Figures(); all.Traces > 0 {
		return f.value(f.of(all)), false
	}
	return "", false
}

// shownFigures leaves out stalls, unless some scenario has or had any.
func (p VerifyPage) shownFigures() []verifyFigure {
	for _, s := range p.Scenarios {
		hadStalls := false
		for _, c := range s.Changes {
			hadStalls = hadStalls || c.Name == verify.Stalls && c.Before > 0
		}
		if hadStalls || s.Figures().Stalls > 0 {
			return figures
		}
	}
	return figures[:len(figures)-1]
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
	for _, f := range figures {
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
	when := "at " + Place(e.Start, t.Summary.Timed)
	if e.LastFrame > e.FirstFrame {
		when = "from " + Place(e.Start, t.Summary.Timed) + " to " + Place(e.End, t.Summary.Timed)
	}
	frame := fmt.Sprintf("frame %d", e.WorstFrame)
	if t.Info.Profiled {
		frame += fmt.Sprintf(" (engine frame %d)", e.WorstEngineFrame)
	}
	text := fmt.Sprintf("%s %s: %s took %s", e.Kind, when, frame, clock.FormatDuration(e.WorstDt))
	if e.Cause != nil && e.Cause.Name != "" {
		text += "; cause: " + e.Cause.Name
	}
	return text
}

// command shows a trace as its scenario replays it. trace is empty for a pattern.
func (p VerifyPage) command(scenario, trace string) string {
	command := p.Program + " simulate --scenario " + quote(scenario)
	if trace != "" {
		command += " --trace " + quote(trace)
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
	plainWord = regexp.MustCompile(`^[\pL\pN_./:+-]+$`)
	// activeInQuotes is what a Unix shell acts on between double quotes.
	activeInQuotes = regexp.MustCompile("[\"$`!]|\\\\\\\\")
)

// quote makes one argument of a path. It prefers double quotes, which cmd.exe takes too.
func quote(path string) string {
	switch {
	case plainWord.MatchString(path):
		return path
	case strings.ContainsFunc(path, unicode.IsControl): // Clean spells these as bash reads them here
		return "$'" + strings.NewReplacer(`\`, `\\`, `'`, `\'`).Replace(path) + "'"
	case !activeInQuotes.MatchString(path):
		return `"` + path + `"`
	}
	return "'" + strings.ReplaceAll(path, "'", `'\''`) + "'"
}
