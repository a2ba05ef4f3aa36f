package render

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/aego-tools/aego/schema"
	"github.com/aego-tools/aego/simulate"
	"github.com/aego-tools/aego/simulate/clock"
)

// Tuning writes the settings that were found, and each trace before and after.
func Tuning(w io.Writer, style Style, project string, today *schema.Values, t *simulate.Tuning) {
	var changes []string
	for i, e := range t.Settings.Entries {
		if e.Overridden {
			changes = append(changes, fmt.Sprintf("%s (was %s)", assignment(e), schema.Literal(today.Entries[i].Value)))
		}
	}
	answer := fact{"Answer", cmp.Or(strings.Join(changes, ", "), "today's settings already fit")}
	facts := []fact{{"Today", assignments(today) + " (" + cmp.Or(project, "no project file, so the defaults") + ")"}}
	if !t.Fits {
		facts = append(facts, fact{"No fit", t.Why})
		answer = fact{"Closest", cmp.Or(strings.Join(changes, ", "), "today's settings")}
	}
	most, largest := int64(0), 0.0
	for _, r := range t.After {
		most, largest = max(most, r.Summary.MaxSteps), max(largest, r.Summary.MaxGameDt)
	}
	writeFacts(w, style, strong, append(facts, answer, fact{"Cost", fmt.Sprintf("up to %s in one frame, and a delta of up to %s for Update; full speed down to %s",
		Plural(most, "step"), duration(largest), fps(clock.AegoLimits(t.Settings).LowestFullSpeed(1)))}))
	for i, before := range t.Before {
		b := t.Budgets[i]
		facts := []fact{{"Trace", describeTrace(before.Trace)}, {"Budget", fmt.Sprintf("at most %s dropped and %s lost", Plural(*b.Dropped, "tick"), duration(*b.Lost))}}
		for _, breach := range b.Breaches(t.After[i].Summary) {
			facts = append(facts, fact{"Still", breach})
		}
		fmt.Fprintln(w)
		writeFacts(w, style, strong, facts)
		writeSideBySide(w, style, []string{"before", "after"}, []simulate.Summary{before.Summary, t.After[i].Summary})
	}
}

// TuningJSON writes the settings, and a summary of each trace before and after.
func TuningJSON(w io.Writer, t *simulate.Tuning) {
	summaries := func(results []simulate.Result) (list []object) {
		for _, r := range results {
			list = append(list, summaryObject(r.Summary))
		}
		return list
	}
	o := object{field("settings", valuesObject(t.Settings)), field("fits", t.Fits), field("before", summaries(t.Before)), field("after", summaries(t.After))}
	if !t.Fits {
		o = append(o, field("why", t.Why))
	}
	writeJSON(w, o)
}
