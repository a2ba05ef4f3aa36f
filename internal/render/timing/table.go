package timing

import (
	"fmt"
	"io"
	"math"
	"slices"
	"time"

	"github.com/aego-tools/aego/internal/term"
	"github.com/aego-tools/aego/internal/words"
	"github.com/aego-tools/aego/simulate"
	"github.com/aego-tools/aego/simulate/clock"
)

// Unless rows are chosen, a table shows all of a replay of up to maxWholeTable frames. Of a
// longer one, it shows the worst frames of the worst episodes, and the first frames with an event.
const (
	maxWholeTable   = 200
	shownNeighbours = 2 // on each side of the longest frame
	maxEventRows    = 30
)

// A tableSink holds rows back until it knows how wide the columns must be. A long
// range that was asked for is sized by its first rows, and the rest is streamed.
type tableSink struct {
	Setup
	w       io.Writer
	held    []clock.Row // the first rows; without a range, up to one more than maxWholeTable
	longest longestRows
	events  *eventRows // nil without --at or a scenario
	body    *tableBody // nil until the head is written
}

// Table returns the sink for a terminal: a heading, the rows, and a summary.
// Call it before the replay, since it asks the run for the rows of its episodes.
func Table(w io.Writer, setup Setup) Sink {
	t := &tableSink{Setup: setup, w: w}
	if setup.Scenario != "" || len(setup.Run.Config().Cues) > 0 {
		t.events = newEventRows(maxEventRows, setup.Run.Columns())
	}
	setup.Run.KeepRows = setup.WantsRows() && !setup.Rows.IsRange()
	return t
}

func (t *tableSink) isLong() bool { return len(t.held) > maxWholeTable }

func (t *tableSink) Row(row *clock.Row) error {
	if !t.Rows.Includes(row) {
		return nil
	}
	if t.body != nil {
		return t.body.writeRow(row)
	}
	if t.Rows.IsRange() {
		t.held = appendCopy(t.held, row)
		if t.hasHeldEnough(row) {
			return t.startStream(t.held)
		}
		return nil
	}
	if !t.isLong() {
		t.held = appendCopy(t.held, row)
	}
	t.longest.add(row)
	if t.events != nil {
		t.events.add(row)
	}
	return nil
}

// hasHeldEnough reports whether a range's table should start at this row. It waits
// to learn whether the trace is over a minute long, as far as memory allows.
func (t *tableSink) hasHeldEnough(row *clock.Row) bool {
	const (
		ownCells     = 16      // about what a row has without its Extra
		maxHeldCells = 300_000 // a minute at 300 fps
	)
	if t.Trace.Profiled { // the engine's own trace is short, and the heading says how well the replay matched it
		return false
	}
	isTimed := row.Start > time.Minute.Seconds()
	isFull := len(t.held)*(ownCells+len(row.Extra)) > maxHeldCells
	return t.isLong() && (isTimed || isFull)
}

// Release starts the table of a range early. Without a range, which rows to show
// is known only at the end.
func (t *tableSink) Release() error {
	if t.body != nil || len(t.held) == 0 || !t.Rows.IsRange() {
		return nil
	}
	return t.startStream(t.held)
}

// startStream starts a table before the trace ends. The trace may turn out long, so it has the column of times.
func (t *tableSink) startStream(rows []clock.Row) error {
	return t.startTable(rows, withRoomToGrow(rows), t.tableColumns(true))
}

// withRoomToGrow adds a row as wide as the totals and hitches that are likely to come.
func withRoomToGrow(rows []clock.Row) []clock.Row {
	const (
		lateFrame = 1_000_000
		lateTime  = 10_000 // seconds
	)
	wide := rows[len(rows)-1]
	wide.Frame = max(wide.Frame, lateFrame)
	wide.Start = max(wide.Start, lateTime)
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
	if t.isLong() && !t.Rows.IsRange() {
		rows, captions = t.chosenRows(result)
	}
	if t.Rows.isClosedFrameRange() && result.Summary.Timed { // 4:24 may have been meant as a time
		captions = append(captions, "--frames A:B counts frames; "+t.suggestTimes(result)+".")
	}
	if len(rows) == 0 {
		t.writeHeading()
	} else if t.body == nil {
		if err := t.startTable(rows, rows, t.tableColumns(result.Summary.Timed)); err != nil {
			return err
		}
	}
	t.writeCaptions(captions)
	t.writeResult(result)
	return nil
}

// chosenRows returns the rows that stand for a long run, and captions that say so.
func (t *tableSink) chosenRows(result simulate.Result) (rows []clock.Row, captions []string) {
	episodes := t.RankedEpisodes(result)
	for _, episode := range episodes[:min(len(episodes), listedEpisodes)] {
		rows = mergeRows(rows, episode.Rows)
	}
	which := "around the worst of each episode"
	switch {
	case len(rows) == 0:
		rows = t.longest.rows
		which = "around the longest"
	case len(episodes) > listedEpisodes:
		which = "around the worst of the costliest episodes"
	}
	if t.events != nil && t.events.count > 0 {
		rows = mergeRows(t.events.rows, rows)
		which += ", and " + t.events.describe()
	}
	showing := fmt.Sprintf("Showing %d of %s: %s.", len(rows), words.Plural(result.Summary.Frames, "frame"), which)
	others := "--frames A:B or --all shows others"
	if result.Summary.Timed {
		others += "; " + t.suggestTimes(result)
	}
	return rows, []string{showing, others + "."}
}

// suggestTimes gives a range of whole seconds to paste: the costliest episode's, if there is one.
func (t *tableSink) suggestTimes(result simulate.Result) string {
	episodes := t.RankedEpisodes(result)
	if len(episodes) == 0 {
		start := math.Floor(result.Summary.Start + timeSlack)
		return fmt.Sprintf("times have units, as in --frames %s:%s", flagTime(start), flagTime(start+time.Minute.Seconds()))
	}
	start := math.Floor(episodes[0].Start + timeSlack)
	end := max(math.Ceil(episodes[0].End-timeSlack), start+1)
	return fmt.Sprintf("by time, the worst episode is --frames %s:%s", flagTime(start), flagTime(end))
}

func (t *tableSink) writeHeading() {
	term.WriteFacts(t.w, t.Style, term.Strong, t.Heading())
}

// startTable writes the heading, the table's head and its first rows, in columns
// that are wide enough for the rows in sizing.
func (t *tableSink) startTable(rows, sizing []clock.Row, columns []tableColumn) error {
	layout := newGrid(columns, sizing, t.Style.Width()-notesWidth(sizing))
	t.body = &tableBody{w: t.w, style: t.Style, limits: t.Run.Limits(), grid: layout}
	t.writeHeading()
	fmt.Fprintln(t.w)
	fmt.Fprintln(t.w, t.Style.Paint(term.Faint, layout.groupLine()))
	fmt.Fprintln(t.w, t.Style.Paint(term.Strong, layout.titleLine()))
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
		hidden := words.Plural(t.body.grid.hidden, "column")
		captions = append(captions, "--format csv has the "+hidden+" left out for width.")
	}
	if len(captions) > 0 {
		fmt.Fprintln(t.w)
	}
	for _, caption := range captions {
		fmt.Fprintln(t.w, t.Style.PaintLines(term.Faint, term.Wrap(caption, t.Style.Width())))
	}
}
