package replay

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/cmd/aego/internal/render/terminal"
	"github.com/aego-tools/aego/simulate"
	"github.com/aego-tools/aego/simulate/clock"
)

// wholeTable is the most frames of which a table shows every row unasked.
const wholeTable = 200

type tableSink struct {
	Setup
	w       io.Writer
	held    []clock.Row // the first rows, which size the columns
	excerpt Excerpt
	grid    *grid // nil until the head is written

	last      int64   // the frame written last
	explained float64 // the length of the frame last explained in this run of trouble; -1 outside one
}

// Table returns the sink for a terminal: a heading, the rows, and a summary.
func Table(w io.Writer, r Setup) Sink {
	return &tableSink{Setup: r, w: w, excerpt: NewExcerpt(5, 2), explained: -1}
}

func (t *tableSink) Row(row *clock.Row) error {
	switch asked := t.Rows.To > 0; {
	case !t.Rows.takes(row.Frame):
	case t.grid != nil:
		return t.writeRow(row)
	case len(t.held) > wholeTable && asked:
		t.writeRows(appendRow(t.held, row), true)
	default:
		if len(t.held) <= wholeTable {
			t.held = appendRow(t.held, row)
		}
		t.excerpt.Add(row)
	}
	return nil
}

func (t *tableSink) End(result simulate.Result) error {
	var captions []string
	switch {
	case t.grid != nil:
	case len(t.held) == 0:
		terminal.WriteFacts(t.w, t.Style, terminal.Strong, t.Heading())
	case len(t.held) > wholeTable && t.Rows.To == 0:
		rows, caption := t.excerpt.shownRows(result.Summary.Frames)
		captions = append(captions, caption, "--frames A:B or --all shows others.")
		t.writeRows(rows, false)
	default:
		t.writeRows(t.held, false)
	}
	if t.grid != nil && t.grid.hidden > 0 {
		captions = append(captions, "--format csv has the "+aegofile.Plural(t.grid.hidden, "column")+" left out for width.")
	}
	if captions != nil {
		fmt.Fprintln(t.w)
	}
	for _, caption := range captions {
		fmt.Fprintln(t.w, t.Style.Paint(terminal.Faint, caption))
	}
	fmt.Fprintln(t.w)
	terminal.WriteFacts(t.w, t.Style, terminal.Strong, slices.Insert(SummaryFacts(result.Summary), 2, terminal.Fact{Label: "Shape", Text: sparkline(result.Summary.Peaks, t.Run.Limits().Step)}))
	for _, f := range result.Findings {
		fmt.Fprintln(t.w)
		terminal.WriteFacts(t.w, t.Style, terminal.Bad, []terminal.Fact{{Label: f.Kind, Text: f.Message}})
	}
	return nil
}

// writeRows writes the heading, the table's head and its first rows.
func (t *tableSink) writeRows(rows []clock.Row, more bool) {
	sizing, notesWidth := rows, 0
	if more { // leave room for totals and hitches to come
		far := rows[len(rows)-1]
		far.Frame, far.WallTime, far.RealTime, far.GameTime = max(far.Frame, 1e6), 1e4, 1e4, 1e4
		far.WallDt, far.RealDt, far.GameDt, far.Clamped, far.Dropped = 1, 0.1, 0.1, 1, 1
		sizing = slices.Concat(rows, []clock.Row{far})
	}
	for i := range sizing {
		trouble, controls := Notes(&sizing[i])
		notesWidth = max(notesWidth, 2+terminal.Width(trouble), 2+min(terminal.Width(controls), 11)) // longer events go below their row
	}
	t.grid = newGrid(TableColumns(t.Setup), sizing, notesWidth)
	terminal.WriteFacts(t.w, t.Style, terminal.Strong, t.Heading())
	fmt.Fprintf(t.w, "\n%s\n%s\n", t.Style.Paint(terminal.Faint, t.grid.groupLine()), t.Style.Paint(terminal.Strong, t.grid.line(func(c column) string { return c.Title })))
	for i := range rows {
		_ = t.writeRow(&rows[i]) // the next write reports it
	}
}

func (t *tableSink) writeRow(row *clock.Row) error {
	if t.last > 0 && row.Frame > t.last+1 {
		fmt.Fprintln(t.w, t.Style.Paint(terminal.Faint, terminal.PadLeft("…", t.grid.columns[0].width)))
		t.explained = -1
	}
	t.last = row.Frame
	line := t.grid.line(func(c column) string { return c.Cell(row) })
	room := terminal.PageWidth - terminal.Width(line) - 2
	trouble, controls := Notes(row)
	if trouble != "" {
		line, room = t.Style.Paint(terminal.Strong, line)+"  "+t.Style.Paint(terminal.Bad, trouble), room-terminal.Width(trouble)-2
	}
	var below []string
	if controls = terminal.Clean(controls); terminal.Width(controls) > room && len(row.Events) > 0 {
		below = append(below, t.underRow(terminal.Pointer, "events: "+controls)...)
	} else if len(row.Events) > 0 {
		line += "  " + t.Style.Paint(terminal.Pointer, controls)
	} else if controls != "" && terminal.Width(controls) <= room {
		line += "  " + t.Style.Paint(terminal.Faint, controls)
	}
	// In a run of troubled frames, only the first and any far worse are spelt out.
	if !row.Troubled() {
		t.explained = -1
	} else if row.WallDt > 2*t.explained {
		t.explained = row.WallDt
		below = append(below, t.underRow(terminal.Bad, Explain(row, t.Run.Limits()))...)
	}
	_, err := fmt.Fprintln(t.w, strings.Join(append([]string{line}, below...), "\n"))
	return err
}

func (t *tableSink) underRow(tone terminal.Tone, text string) []string {
	indent := t.grid.columns[0].width + 1
	lines := terminal.Wrap(text, terminal.PageWidth-indent)
	for i, line := range lines {
		lead := ""
		if i == 0 {
			lead = "└ "
		}
		lines[i] = t.Style.Paint(tone, terminal.PadLeft(lead, indent)+line)
	}
	return lines
}
