package timing

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/aego-tools/aego/internal/render/project"
	"github.com/aego-tools/aego/internal/term"
	"github.com/aego-tools/aego/internal/words"
	"github.com/aego-tools/aego/schema"
	"github.com/aego-tools/aego/simulate"
	"github.com/aego-tools/aego/simulate/clock"
	"github.com/aego-tools/aego/simulate/tune"
)

// Tuning writes the settings that were found, and the figures of each trace that they change.
// Today's settings, those of config, came from projectFile, which is empty for none.
func Tuning(w io.Writer, style term.Style, projectFile string, config simulate.Config, tuning *tune.Result) {
	today := config.Settings
	var facts term.Facts
	settings := fmt.Sprintf("%s (%s)", assignments(today), cmp.Or(projectFile, noProjectFile))
	changes := describeChanges(today, tuning.Settings)
	isSettled := tuning.Fits && changes == ""
	switch {
	case isSettled:
		facts.Addf("Answer", "today's settings already fit (%s)", cmp.Or(projectFile, noProjectFile))
	case tuning.Fits:
		facts.Add("Today", settings)
		facts.Add("Answer", changes)
	default:
		facts.Add("Today", settings)
		facts.Add("No fit", tuning.Why)
		facts.Add("Closest", cmp.Or(changes, "today's settings"))
		if len(tuning.Accept) > 0 {
			facts.Add("Accept", "run again with "+strings.Join(tuning.Accept, " "))
		}
	}
	if !isSettled {
		facts.Add("Cost", describeCost(tuning))
	}
	for _, note := range tuning.Notes {
		facts.Add("Note", note)
	}
	term.WriteFacts(w, style, term.Strong, facts)

	for i, budget := range tuning.Budgets {
		if isSettled && len(tuning.After[i].Doubts) == 0 {
			continue
		}
		fmt.Fprintln(w)
		writeTunedTrace(w, style, config, budget, tuning.Before[i], tuning.After[i])
	}
}

// describeChanges lists the settings that tuning changed, or returns "".
func describeChanges(today, tuned *schema.Values) string {
	var changes []string
	for _, entry := range tuned.Entries {
		if entry.Overridden {
			was := schema.Literal(today.Entry(entry.Name).Value)
			changes = append(changes, fmt.Sprintf("%s (was %s)", assignment(entry), was))
		}
	}
	return strings.Join(changes, ", ")
}

// describeCost says what the game must cope with under the tuned settings, in the worst of the traces.
func describeCost(tuning *tune.Result) string {
	var maxSteps int64
	var largestDelta float64
	for _, result := range tuning.After {
		maxSteps = max(maxSteps, result.Summary.MaxSteps)
		largestDelta = max(largestDelta, result.Summary.MaxGameDt)
	}
	lowestRate := clock.AegoLimits(tuning.Settings).LowestFullSpeed(1)
	return fmt.Sprintf("up to %s in one frame, and a delta of up to %s for Update; full speed down to %s",
		words.Plural(maxSteps, "step"), duration(largestDelta), formatFPS(lowestRate))
}

func writeTunedTrace(w io.Writer, style term.Style, config simulate.Config, budget simulate.Budget, before, after simulate.Result) {
	var facts term.Facts
	facts.Add("Trace", describeTrace(before.Trace))
	if cost := before.Summary.StepCost; cost > 0 && config.StepCost == 0 {
		facts.Addf("With", "%s, %s on average", measuredCost, duration(cost))
	}
	var bounds []string
	for _, limit := range budget.Limits(after.Summary) {
		bounds = append(bounds, limit.Asked)
	}
	facts.Add("Budget", words.And(bounds))
	for _, breach := range budget.Breaches(after.Summary) {
		facts.Add("Misses", breach)
	}
	term.WriteFacts(w, style, term.Strong, facts)
	term.WriteFacts(w, style, term.Doubtful, traceDoubtNotice(after.Doubts))
	rows := compareFigures(entrantsOf([]simulate.Summary{before.Summary, after.Summary}, false))
	for _, row := range rows { // the answer is chosen by the budget, so neither side is marked
		row.Cells[0].IsBest = false
		row.Cells[1].IsBest = false
	}
	rows = slices.DeleteFunc(rows, func(row FigureRow) bool { return row.Cells[1].Change == same })
	if len(rows) > 0 {
		writeSideBySide(w, style, rows, []string{"before", "after"})
	}
}

type tuningJSON struct {
	Settings json.RawMessage `json:"settings"`
	Fits     bool            `json:"fits"`
	Before   []summaryJSON   `json:"before"`
	After    []summaryJSON   `json:"after"`
	Doubts   []doubtJSON     `json:"doubts"`
	Notes    []string        `json:"notes"`
	// These two are left out if the settings fit.
	Why    *string  `json:"why,omitzero"`
	Accept []string `json:"accept,omitzero"`
}

// TuningJSON writes the settings, and a summary of each trace before and after.
func TuningJSON(w io.Writer, tuning *tune.Result) {
	summaryOf := func(result simulate.Result) summaryJSON { return newSummaryJSON(result.Summary) }
	out := tuningJSON{
		Settings: project.ValuesJSON(tuning.Settings),
		Fits:     tuning.Fits,
		Before:   convert(tuning.Before, summaryOf),
		After:    convert(tuning.After, summaryOf),
		Doubts:   []doubtJSON{},
		Notes:    orEmpty(tuning.Notes),
	}
	for _, result := range tuning.After {
		for _, d := range result.Doubts {
			if len(tuning.After) > 1 {
				d.Message = result.Trace.Name + ": " + d.Message
			}
			out.Doubts = append(out.Doubts, newDoubtJSON(d))
		}
	}
	if !tuning.Fits {
		out.Why = &tuning.Why
		out.Accept = orEmpty(tuning.Accept)
	}
	term.WriteJSON(w, out)
}
