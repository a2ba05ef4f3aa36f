// Package finding puts what a replay showed into words. Each kind of finding has
// a file, and a line in [Kinds].
package finding

import (
	"cmp"
	"slices"

	"github.com/aego-tools/aego/simulate/clock"
	"github.com/aego-tools/aego/simulate/internal/cadence"
	"github.com/aego-tools/aego/simulate/internal/cause"
	"github.com/aego-tools/aego/simulate/internal/episode"
)

// The severities.
const (
	Problem = "problem" // the player felt it
	Note    = "note"    // of how steps line up with frames
)

// A Kind is a detector, with its own documentation.
type Kind struct {
	Name, Severity  string
	Summary, Detail string
	Example         []string // arguments of `simulate` that give it

	// detect returns the account and the advice, if the evidence shows this kind.
	detect func(*Evidence) (Finding, bool)
}

// Kinds lists every kind.
func Kinds() []Kind {
	return []Kind{hitch, stutter, slow, spiral, lowFPS, beat, jitter, uneven, stepless}
}

// Evidence is what a replay showed.
type Evidence struct {
	Model  *clock.Model
	Limits clock.Limits
	// LimitsAt returns them as they stood in a frame, since an event may change them.
	LimitsAt func(frame int64) clock.Limits
	Strains  Strains
	// IsTimed is set if the trace is so long that frames are named with their time.
	IsTimed bool
	Totals  map[string]*episode.Total

	Rhythm  cadence.Rhythm
	Cadence cadence.Tally

	// CauseOf returns what the capture knows of an episode's worst frame, or nil.
	CauseOf func(*episode.Episode) *cause.Cause
	// CauseOfFrame, if set, does the same for any frame.
	CauseOfFrame func(frame int64) *cause.Cause
	// EngineFrame, if set, returns the engine's number for a frame.
	EngineFrame func(frame int64) int64
	// MeasuredCost, if set, returns what a step cost in some frames.
	MeasuredCost func(first, last int64) float64
	// CatchUpCost is the most that a step was measured to cost where dropped ticks would run; else 0.
	CatchUpCost float64

	StepCost float64 // as it was given; else 0
	Refresh  float64 // the rate of the display that frames wait for; else 0
	Dropped  int64
	// Cap is the lowest step cap that would run the dropped ticks; 0 if there is none to advise.
	Cap int64
	// CapWouldHarm is set if the steps that Cap adds would cost the player more than they give.
	CapWouldHarm bool
}

// Strains are the machines of a scenario that were owed most: for their scale, and in long frames. Either may be none.
type Strains struct{ ByScale, ByFrames clock.Strain }

// A Finding sums up one kind.
type Finding struct {
	Kind, Severity string
	Account        string // what happened
	Advice         string // what to do
	Frames         []int64
	Set            map[string]float64

	cost float64
	// takesCap is set if a higher step cap would help its frames.
	takesCap bool
	stepCost float64 // in its frames
	// isCuredByCap is set if that alone would bring them to full speed.
	isCuredByCap bool
}

// All returns the problems, costliest first, and then at most one note.
func All(e *Evidence) []Finding {
	var findings []Finding
	for _, kind := range Kinds() {
		if f, ok := kind.detect(e); ok {
			f.Kind = kind.Name
			f.Severity = kind.Severity
			findings = append(findings, f)
		}
	}
	slices.SortStableFunc(findings, func(a, b Finding) int { return cmp.Compare(b.cost, a.cost) })
	adviseCap(findings, e)
	return findings
}

// ofEpisodes returns the detector of a kind of episode, from the words for its total.
func ofEpisodes(kind string, word func(*Evidence, *episode.Total) Finding) func(*Evidence) (Finding, bool) {
	return func(e *Evidence) (Finding, bool) {
		total := e.Totals[kind]
		if total == nil {
			return Finding{}, false
		}
		then := *e
		then.Limits = e.LimitsAt(total.Costliest.Worst.Number)
		f := then.wordWithMachines(total, word)
		f.Frames = total.Listed
		f.cost = total.Cost
		f.stepCost = e.stepCostIn(total)
		return f, true
	}
}

// ofRhythms returns the detector of a note, from the words for its tally.
func ofRhythms(word func(*Evidence) Finding, rhythms ...cadence.Rhythm) func(*Evidence) (Finding, bool) {
	return func(e *Evidence) (Finding, bool) {
		if !slices.Contains(rhythms, e.Rhythm) {
			return Finding{}, false
		}
		f := word(e)
		f.Frames = e.Cadence.Listed
		f.cost = -1 // after every problem
		return f, true
	}
}
