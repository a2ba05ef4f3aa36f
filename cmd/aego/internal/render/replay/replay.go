package replay

import (
	"fmt"
	"strings"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/cmd/aego/internal/render/terminal"
	"github.com/aego-tools/aego/schema"
	"github.com/aego-tools/aego/simulate"
	"github.com/aego-tools/aego/simulate/clock"
	"github.com/aego-tools/aego/simulate/trace"
)

// A Sink writes a replay in one format: its rows as they come, then its result.
type Sink interface {
	WantsRows() bool
	Row(*clock.Row) error
	End(simulate.Result) error
}

// A Setup is what a sink knows before the first row.
type Setup struct {
	Run      *simulate.Run
	Trace    trace.Info
	Project  string // the file that the settings came from; empty for none
	Scenario string
	Style    terminal.Style
	Rows     RowChoice
	Budget   simulate.Budget
}

// WantsRows reports whether a sink needs to see rows at all.
func (r Setup) WantsRows() bool { return !r.Rows.None }

// A RowChoice says which rows were asked for.
type RowChoice struct {
	None     bool
	From, To int64 // both 0 leaves the choice to the format
}

func (c RowChoice) takes(frame int64) bool {
	return !c.None && (c.To == 0 || c.From <= frame && frame <= c.To)
}

// Heading says what was replayed, and where each setting came from.
func (r Setup) Heading() []terminal.Fact {
	config := r.Run.Config()
	source := "no project file, so the defaults"
	switch {
	case r.Project != "":
		source = "project " + r.Project
	case config.Model != clock.Models()[0]:
		source = "this model reads no project file"
	}
	var settings []string
	for _, e := range config.Settings.Entries {
		from := "default"
		if e.Overridden {
			from = "--set"
		} else if e.Field != nil {
			from = "project"
		}
		settings = append(settings, fmt.Sprintf("%s (%s)", assignment(e), from))
	}
	facts := []terminal.Fact{{Label: "Clock", Text: config.Model.Title + "; " + source}, {Label: "Settings", Text: strings.Join(settings, ", ")}, {Label: "Trace", Text: describeTrace(r.Trace)}}
	var also []string
	if r.Scenario != "" {
		also = append(also, "scenario "+r.Scenario)
	}
	if config.Skip > 0 {
		also = append(also, "the first "+terminal.Duration(config.Skip)+" skipped")
	}
	if config.StepCost > 0 {
		also = append(also, "each fixed step costing "+terminal.Duration(config.StepCost))
	}
	if also != nil {
		facts = append(facts, terminal.Fact{Label: "With", Text: strings.Join(also, "; ")})
	}
	return facts
}

// Verdict says how a run did against its budget, if it has one.
func (r Setup) Verdict(s simulate.Summary) []terminal.Fact {
	var facts []terminal.Fact
	for _, breach := range r.Budget.Breaches(s) {
		facts = append(facts, terminal.Fact{Label: "Over budget", Text: breach})
	}
	if facts == nil && r.Budget != (simulate.Budget{}) {
		facts = []terminal.Fact{{Label: "In budget", Text: fmt.Sprintf("%s dropped and %s lost", aegofile.Plural(s.Dropped, "tick"), terminal.Duration(s.LostTime))}}
	}
	return facts
}

func assignments(v *schema.Values) string {
	var list []string
	for _, e := range v.Entries {
		list = append(list, assignment(e))
	}
	return strings.Join(list, ", ")
}

func assignment(e *schema.Entry) string {
	if e.Value.IsNumber() {
		return e.Name + "=" + terminal.Significant(e.Value.Number, 6)
	}
	return e.Name + "=" + schema.Literal(e.Value)
}

func describeTrace(t trace.Info) string {
	if t.Column == "" {
		return "pattern " + terminal.Shorten(t.Name, 240)
	}
	what := "column"
	if t.Cumulative {
		what = "differences of"
	}
	if strings.HasPrefix(t.Column, "column ") {
		what = strings.TrimSuffix(what, "column") + " " + t.Column
	} else {
		what += ` "` + t.Column + `"`
	}
	unit := map[string]string{"s": "seconds", "ms": "milliseconds", "us": "microseconds", "ns": "nanoseconds", "fps": "frames a second"}[t.Unit]
	text := fmt.Sprintf("%s: %s, %s, in %s", t.Name, t.Title(), strings.TrimSpace(what), unit)
	if t.Stream != "" {
		text += "; stream " + t.Stream
	}
	return text
}

// Explain says in words what the limits did to a troubled frame.
func Explain(row *clock.Row, l clock.Limits) string {
	var parts []string
	if row.Clamped > 0 {
		parts = append(parts, fmt.Sprintf("cut to %s by %s", terminal.Duration(l.MaxDelta), l.DeltaSetting))
	}
	switch ran := aegofile.Plural(row.Steps, "step") + " run"; {
	case row.Dropped > 0:
		parts = append(parts, fmt.Sprintf("%s (%s), %s dropped", ran, l.StepsSetting, terminal.Grouped(row.Dropped)))
	case row.Clamped == 0:
		parts = append(parts, fmt.Sprintf("%s (%s), %s dropped", ran, l.StepsSetting, terminal.Duration(row.Lost)))
	case row.Paused:
		parts = append(parts, "the game is paused, so it loses nothing")
	default:
		parts = append(parts, ran)
	}
	took := terminal.Duration(row.WallDt) + " frame"
	if row.Scale != 1 && !row.Paused {
		took += fmt.Sprintf(", %s at scale %s", terminal.Duration(row.WallDt*row.Scale), terminal.Significant(row.Scale, 4))
	}
	return took + ": " + strings.Join(parts, "; ")
}

// notes names what is unusual about a frame.
func Notes(row *clock.Row) (trouble, controls string) {
	var words []string
	if row.Clamped > 0 {
		words = append(words, "clamped")
	}
	if row.Dropped > 0 {
		words = append(words, "dropped")
	}
	if words == nil && row.Lost > 0 {
		words = append(words, "capped")
	}
	if controls = string(appendEvents(nil, row.Events)); controls == "" && row.Paused {
		controls = "paused"
	}
	return strings.Join(words, ", "), controls
}

func appendEvents(out []byte, events []clock.Event) []byte {
	for i, e := range events {
		if i > 0 {
			out = append(out, ' ')
		}
		if e.Target != "" {
			out = append(append(out, e.Target...), '.')
		}
		if out = append(out, e.Name...); e.Value != "" {
			out = append(append(out, '='), e.Value...)
		}
	}
	return out
}
