// Package replay writes replays: one as a table, CSV, JSON or Markdown, the figures
// of several side by side, and the answer of tuning. A format is a [Sink].
//
// It knows no clock model and no trace format by name. It shows what they say
// of themselves: titles, settings, limits and columns.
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
	// Release writes the rows that were asked for and are still held back,
	// because the next may be long in coming.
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
	Ignored  []string // the kinds of finding that are muted
	Budget   simulate.Budget
}

// WantsRows reports whether any rows were asked for.
func (s Setup) WantsRows() bool { return !s.Rows.None }

// Release does nothing, as befits a sink that holds back no row.
func (Setup) Release() error { return nil }

// Columns returns the columns in which people read the run's rows. If timed,
// one of them gives each frame's place in the trace.
func (s Setup) Columns(timed bool) []Column {
	model := s.Run.Config().Model
	columns := Columns(model.Headings, s.Run.Limits(), s.Run.Columns(), timed)
	if !s.Trace.Profiled {
		return columns
	}
	if model.IsDefault() { // another engine's clock is not meant to run the same steps
		columns = WithRecordedSteps(columns)
	}
	return WithEngineFrames(columns)
}

// A RowChoice says which rows were asked for. The zero value leaves that to the format.
type RowChoice struct {
	None     bool
	From, To int64 // frames, inclusive
	// ByTime chooses the frames that begin from Start up to End, which are places
	// in the trace. If the two are equal, it is the frame that is under way then.
	ByTime     bool
	Start, End float64
}

// IsRange reports whether particular rows were asked for.
func (c RowChoice) IsRange() bool { return c.To > 0 || c.ByTime }

// isFewFrames reports whether rows were asked for by frame, up to a last one.
func (c RowChoice) isFewFrames() bool { return c.To > 0 && c.To < math.MaxInt64 }

// timeSlack lets a frame begin "at" a time that the sum of those before it misses by rounding.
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
