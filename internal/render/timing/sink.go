// Package timing writes the output of simulate, compare, tune and verify: for a terminal,
// and as CSV, JSON, Markdown and JUnit. Package htmlreport takes its wording from here.
//
// Each format of simulate is a [Sink], which gets the rows as they are replayed. The other
// commands are written once their replays have ended, by the files that bear their names.
//
// The package has no list of clock models or trace formats. It shows the titles,
// settings, limits and columns that they declare.
package timing

import (
	"math"

	"github.com/aego-tools/aego/internal/term"
	"github.com/aego-tools/aego/simulate"
	"github.com/aego-tools/aego/simulate/clock"
	"github.com/aego-tools/aego/simulate/trace"
)

// A Sink writes a replay in one format: its rows as they come, then its result.
type Sink interface {
	// WantsRows is false if Row need not be called, which makes a replay faster.
	WantsRows() bool
	// Row takes the next frame. The row is valid only during the call.
	Row(*clock.Row) error
	// Release writes any chosen rows that the sink still holds. It is called
	// while a live trace waits for its next frame.
	Release() error
	// End takes the result, after the last row.
	End(simulate.Result) error
}

// A Setup is what a sink knows before the first row.
type Setup struct {
	Run      *simulate.Run
	Trace    trace.Info
	Project  string  // the file that the settings came from; empty for none
	Scenario string  // the scenario's file; empty for none
	Jitter   float64 // of a pattern, in seconds; 0 for none
	Seed     int64   // of the jitter
	Style    term.Style
	Rows     RowChoice
	Ignored  []string // the kinds of finding that --ignore hides
	Budget   simulate.Budget
}

// WantsRows reports whether any rows were asked for.
func (s Setup) WantsRows() bool { return !s.Rows.None }

// Release does nothing. It serves the sinks that hold no rows.
func (Setup) Release() error { return nil }

// A RowChoice says which rows were asked for. The zero value leaves that to the format.
type RowChoice struct {
	None     bool
	From, To int64 // frames, inclusive
	// ByTime chooses the frames that begin from Start up to End, in seconds from the
	// start of the trace. If the two are equal, it chooses the frame that is under way then.
	ByTime     bool
	Start, End float64
}

// IsRange reports whether particular rows were asked for.
func (c RowChoice) IsRange() bool { return c.To > 0 || c.ByTime }

// isClosedFrameRange reports whether rows were chosen by frame number, with a last frame.
func (c RowChoice) isClosedFrameRange() bool { return c.To > 0 && c.To < math.MaxInt64 }

// timeSlack allows for the rounding error in a frame's start, which is a sum of frame lengths.
const timeSlack = 1e-6

// Includes reports whether the row is one of those chosen.
func (c RowChoice) Includes(row *clock.Row) bool {
	switch {
	case c.None:
		return false
	case c.ByTime && c.Start == c.End:
		return row.Start <= c.Start+timeSlack && c.Start+timeSlack < row.Start+row.WallDt
	case c.ByTime:
		return c.Start <= row.Start+timeSlack && row.Start+timeSlack < c.End
	}
	return !c.IsRange() || c.From <= row.Frame && row.Frame <= c.To
}
