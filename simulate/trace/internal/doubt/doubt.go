// Package doubt holds what was guessed from a file's first rows against
// everything else that the file says.
//
// Every format goes through it. An [Audit] sees the frames themselves, the
// format's reader gathers the [Evidence] that lies beside them, and
// [Audit.Judge] weighs both once the file has ended.
package doubt

import (
	"fmt"
	"slices"

	"github.com/aego-tools/aego/simulate/trace/internal/number"
)

// The kinds of doubt.
const (
	Sampled   = "sampled"
	OverClock = "clock"
	Unit      = "unit"
	Generated = "generated"
	Partial   = "partial"
)

// A Doubt is a reason to think that the frames read are not those of the game.
type Doubt struct {
	Kind    string
	Message string // the evidence, and what to record or which flag settles it
}

// New returns a doubt whose message is formatted as by [fmt.Sprintf].
func New(kind, format string, args ...any) Doubt {
	return Doubt{Kind: kind, Message: fmt.Sprintf(format, args...)}
}

// Evidence is what a file says beside its frame times. Any part may be left out.
type Evidence struct {
	Clocks  []*Clock
	Counter *Counter
	Twins   []*Twin
	// GuessedUnit is the unit of the frames, if nothing stated it.
	GuessedUnit number.Unit
	// MayBeRates is set if only the size of the numbers speaks against their being
	// frame rates, and the file's name speaks for it.
	MayBeRates bool
	// EveryFrame says how to make this tool record every frame.
	EveryFrame string
	// Seen are the doubts that the reader came upon by itself.
	Seen []Doubt
}

// Judge returns the doubts about a file whose frames the audit has seen, one of each kind at most.
func (a *Audit) Judge(e Evidence) []Doubt {
	return Merge(nil, slices.Concat(a.judgeUnit(e), e.Weigh(), a.judgeRhythm())...)
}

// Merge adds to doubts those of more whose kind it lacks.
func Merge(doubts []Doubt, more ...Doubt) []Doubt {
	for _, d := range more {
		if !slices.ContainsFunc(doubts, func(earlier Doubt) bool { return earlier.Kind == d.Kind }) {
			doubts = append(doubts, d)
		}
	}
	return doubts
}

// Weigh returns the doubts that the evidence gives by itself. A reader calls it
// for a part of a file that has clocks or a counter of its own.
func (e Evidence) Weigh() []Doubt {
	return slices.Concat(judgeClocks(e), e.Counter.judge(e), judgeTwins(e.Twins), e.Seen)
}

func (e Evidence) howToRecord() string {
	if e.EveryFrame != "" {
		return e.EveryFrame
	}
	return "record a row for every frame"
}
