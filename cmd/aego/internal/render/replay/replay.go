// Package replay writes replays: one as a table, CSV, JSON or Markdown, several
// side by side, and the answer of tuning. A format is a [Sink].
//
// It knows no clock model and no trace format by name. It shows what they say
// of themselves: titles, settings, limits and columns.
package replay

import (
	"github.com/aego-tools/aego/cmd/aego/internal/render/internal/rowview"
	"github.com/aego-tools/aego/cmd/aego/internal/render/terminal"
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
	Project  string // the file that the settings came from; empty for none
	Scenario string // the scenario's file; empty for none
	Style    terminal.Style
	Rows     RowChoice
	Budget   simulate.Budget
}

// WantsRows reports whether any rows were asked for.
func (s Setup) WantsRows() bool { return !s.Rows.None }

// Release does nothing, as befits a sink that holds back no row.
func (Setup) Release() error { return nil }

// Columns returns the columns in which people read the run's rows.
func (s Setup) Columns() []rowview.Column {
	return rowview.Columns(s.Run.Config().Model.Headings, s.Run.Limits(), s.Run.Columns())
}

// A RowChoice says which rows were asked for.
type RowChoice struct {
	None     bool
	From, To int64 // frames, inclusive; both 0 leaves the choice to the format
}

func (c RowChoice) isRange() bool { return c.To > 0 }

func (c RowChoice) includes(frame int64) bool {
	if c.None {
		return false
	}
	return !c.isRange() || c.From <= frame && frame <= c.To
}
