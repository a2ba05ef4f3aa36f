package replay

import (
	"fmt"
	"io"
	"slices"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/cmd/aego/internal/render/internal/rowview"
	"github.com/aego-tools/aego/cmd/aego/internal/render/terminal"
	"github.com/aego-tools/aego/simulate"
	"github.com/aego-tools/aego/simulate/clock"
)

// Unasked, a table shows every row of up to wholeTable frames. Of more, it shows
// the worst hitches with their neighbours on each side.
const (
	wholeTable      = 200
	shownHitches    = 5
	shownNeighbours = 2
)

// A tableSink holds rows back until it knows how wide the columns must be. A long
// range that was asked for is sized by its first rows, and the rest is streamed.
type tableSink struct {
	Setup
	w       io.Writer
	held    []clock.Row // the first rows, up to one more than wholeTable
	excerpt *rowview.Excerpt
	body    *tableBody // nil until the head is written
}

// Table returns the sink for a terminal: a heading, the rows, and a summary.
func Table(w io.Writer, setup Setup) Sink {
	return &tableSink{Setup: setup, w: w, excerpt: rowview.NewExcerpt(shownHitches, shownNeighbours)}
}

func (t *tableSink) isLong() bool { return len(t.held) > wholeTable }

func (t *tableSink) Row(row *clock.Row) error {
	if !t.Rows.includes(row.Frame) {
		return nil
	}
	if t.body != nil {
		return t.body.writeRow(row)
	}
	if t.isLong() && t.Rows.isRange() {
		rows := rowview.AppendRow(t.held, row)
		return t.startTable(rows, withRoomToGrow(rows))
	}
	if !t.isLong() {
		t.held = rowview.AppendRow(t.held, row)
	}
	t.excerpt.Add(row)
	return nil
}

// Release starts the table of a range early. Without a range, which rows to show
// is known only at the end.
func (t *tableSink) Release() error {
	if t.body != nil || len(t.held) == 0 || !t.Rows.isRange() {
		return nil
	}
	return t.startTable(t.held, withRoomToGrow(t.held))
}

// withRoomToGrow adds a row as wide as the totals and hitches that are likely to come.
func withRoomToGrow(rows []clock.Row) []clock.Row {
	const (
		lateFrame = 1_000_000
		lateTime  = 10_000 // seconds
	)
	wide := rows[len(rows)-1]
	wide.Frame = max(wide.Frame, lateFrame)
	wide.WallTime = lateTime
	wide.RealTime = lateTime
	wide.GameTime = lateTime
	// A hitch of a second, cut to a tenth.
	wide.WallDt = 1
	wide.RealDt = 0.1
	wide.GameDt = 0.1
	wide.Clamped = 1
	wide.Dropped = 1
	return slices.Concat(rows, []clock.Row{wide})
}

func (t *tableSink) End(result simulate.Result) error {
	rows := t.held
	var captions []string
	if t.isLong() && !t.Rows.isRange() {
		rows, captions = t.worstRows(result.Summary.Frames)
	}
	if len(rows) == 0 {
		t.writeHeading()
	} else if t.body == nil {
		if err := t.startTable(rows, rows); err != nil {
			return err
		}
	}
	t.writeCaptions(captions)
	t.writeResult(result)
	return nil
}

// worstRows returns the rows that stand for a long run, and captions that say so.
func (t *tableSink) worstRows(frames int64) (rows []clock.Row, captions []string) {
	rows = rowview.RowsOf(t.excerpt.Hitches()...)
	which := "the worst hitches, with their neighbours"
	if len(rows) == 0 {
		rows = rowview.RowsOf(t.excerpt.Longest())
		which = "the longest, with its neighbours. No limit touched any frame"
	}
	showing := fmt.Sprintf("Showing %d of %s: %s.", len(rows), aegofile.Plural(frames, "frame"), which)
	return rows, []string{showing, "--frames A:B or --all shows others."}
}

func (t *tableSink) writeHeading() {
	terminal.WriteFacts(t.w, t.Style, terminal.Strong, t.Heading())
}

// startTable writes the heading, the table's head and its first rows, in columns
// that are wide enough for the rows of sizing.
func (t *tableSink) startTable(rows, sizing []clock.Row) error {
	layout := newGrid(t.Columns(), sizing, terminal.PageWidth-notesWidth(sizing))
	t.body = &tableBody{w: t.w, style: t.Style, limits: t.Run.Limits(), grid: layout}
	t.writeHeading()
	fmt.Fprintln(t.w)
	fmt.Fprintln(t.w, t.Style.Paint(terminal.Faint, layout.groupLine()))
	fmt.Fprintln(t.w, t.Style.Paint(terminal.Strong, layout.titleLine()))
	for i := range rows {
		if err := t.body.writeRow(&rows[i]); err != nil {
			return err
		}
	}
	return nil
}

// writeCaptions says what the table leaves out.
func (t *tableSink) writeCaptions(captions []string) {
	if t.body != nil && t.body.grid.hidden > 0 {
		hidden := aegofile.Plural(t.body.grid.hidden, "column")
		captions = append(captions, "--format csv has the "+hidden+" left out for width.")
	}
	if len(captions) > 0 {
		fmt.Fprintln(t.w)
	}
	for _, caption := range captions {
		fmt.Fprintln(t.w, t.Style.Paint(terminal.Faint, caption))
	}
}

func (t *tableSink) writeResult(result simulate.Result) {
	facts := frameFacts(result.Summary)
	facts.Add("Shape", sparkline(result.Summary.Peaks, t.Run.Limits().Step))
	facts = append(facts, clockFacts(result.Summary)...)
	fmt.Fprintln(t.w)
	terminal.WriteFacts(t.w, t.Style, terminal.Strong, facts)
	for _, finding := range result.Findings {
		fmt.Fprintln(t.w)
		terminal.WriteFacts(t.w, t.Style, terminal.Bad, terminal.Facts{{Label: finding.Kind, Text: finding.Message}})
	}
	if len(result.Doubts) > 0 {
		fmt.Fprintln(t.w)
		terminal.WriteFacts(t.w, t.Style, terminal.Doubtful, doubtMark(result.Doubts))
	}
}
