// Package frames turns a table's rows into frames, and asks three questions of them:
// are these frame lengths, are they all here, and are they the game's? A trace
// that fails one is in doubt.
package frames

import (
	"fmt"
	"slices"

	"github.com/aego-tools/aego/simulate/trace/internal/cell"
)

// The kinds of doubt.
const (
	Unconfirmed = "unconfirmed"
	WrongUnit   = "unit"
	Generated   = "generated"
	Sampled     = "sampled"
	OverClock   = "clock"
	Partial     = "partial"
	Fault       = "fault"
)

// A Doubt is a reason to think that the frames that were read are not the game's.
type Doubt struct {
	Kind    string
	Message string // the evidence, and what to record or which flag settles it
	Frame   int64  // if not 0, only a replay that has this frame is in doubt
}

// Doubtf returns a doubt whose message is formatted as by [fmt.Sprintf].
func Doubtf(kind, format string, args ...any) Doubt {
	return Doubt{Kind: kind, Message: fmt.Sprintf(format, args...)}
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

// Evidence is what a file says beside the lengths of its frames.
type Evidence struct {
	Doubts []Doubt
	// Unit is the one in which the lengths were read, if it may be wrong. It is NoUnit
	// if the user gave it, the file's own clock bears it out, or the format has only one.
	Unit        cell.Unit
	UnitGuessed bool
	// MayBeRates is set if nothing says what the numbers are, and the file's name says fps.
	MayBeRates bool
	// IsEngines is set if the engine itself recorded the frames, so that none was generated.
	IsEngines bool
}
