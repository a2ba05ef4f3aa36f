package replay

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/cmd/aego/internal/render/internal/jsonout"
	"github.com/aego-tools/aego/cmd/aego/internal/render/terminal"
	"github.com/aego-tools/aego/schema"
	"github.com/aego-tools/aego/simulate"
	"github.com/aego-tools/aego/simulate/clock"
)

// Tuning writes the settings that were found, and each trace before and after.
func Tuning(w io.Writer, style terminal.Style, project string, today *schema.Values, t *simulate.Tuning) {
	var changes []string
	for i, e := range t.Settings.Entries {
		if e.Overridden {
			changes = append(changes, fmt.Sprintf("%s (was %s)", assignment(e), schema.Literal(today.Entries[i].Value)))
		}
	}
	answer := terminal.Fact{Label: "Answer", Text: cmp.Or(strings.Join(changes, ", "), "today's settings already fit")}
	facts := []terminal.Fact{{Label: "Today", Text: assignments(today) + " (" + cmp.Or(project, "no project file, so the defaults") + ")"}}
	if !t.Fits {
		facts = append(facts, terminal.Fact{Label: "No fit", Text: t.Why})
		answer = terminal.Fact{Label: "Closest", Text: cmp.Or(strings.Join(changes, ", "), "today's settings")}
	}
	most, largest := int64(0), 0.0
	for _, r := range t.After {
		most, largest = max(most, r.Summary.MaxSteps), max(largest, r.Summary.MaxGameDt)
	}
	terminal.WriteFacts(w, style, terminal.Strong, append(facts, answer, terminal.Fact{Label: "Cost", Text: fmt.Sprintf("up to %s in one frame, and a delta of up to %s for Update; full speed down to %s",
		aegofile.Plural(most, "step"), terminal.Duration(largest), terminal.FPS(clock.AegoLimits(t.Settings).LowestFullSpeed(1)))}))
	for i, before := range t.Before {
		b := t.Budgets[i]
		facts := []terminal.Fact{{Label: "Trace", Text: describeTrace(before.Trace)}, {Label: "Budget", Text: fmt.Sprintf("at most %s dropped and %s lost", aegofile.Plural(*b.Dropped, "tick"), terminal.Duration(*b.Lost))}}
		for _, breach := range b.Breaches(t.After[i].Summary) {
			facts = append(facts, terminal.Fact{Label: "Still", Text: breach})
		}
		fmt.Fprintln(w)
		terminal.WriteFacts(w, style, terminal.Strong, facts)
		writeSideBySide(w, style, []string{"before", "after"}, []simulate.Summary{before.Summary, t.After[i].Summary})
	}
}

// TuningJSON writes the settings, and a summary of each trace before and after.
func TuningJSON(w io.Writer, t *simulate.Tuning) {
	summaries := func(results []simulate.Result) (list []jsonout.Object) {
		for _, r := range results {
			list = append(list, summaryObject(r.Summary))
		}
		return list
	}
	o := jsonout.Object{jsonout.Field("settings", jsonout.Values(t.Settings)), jsonout.Field("fits", t.Fits), jsonout.Field("before", summaries(t.Before)), jsonout.Field("after", summaries(t.After))}
	if !t.Fits {
		o = append(o, jsonout.Field("why", t.Why))
	}
	jsonout.Write(w, o)
}
