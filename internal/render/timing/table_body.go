package timing

import (
	"fmt"
	"io"
	"strings"

	"github.com/aego-tools/aego/internal/term"
	"github.com/aego-tools/aego/internal/words"
	"github.com/aego-tools/aego/simulate/clock"
)

// A note stands to the right of its row, after this gap.
const noteGap = "  "

// eventsWidth is the most room that a table sets aside for events. Longer ones
// go below their row.
const eventsWidth = 11

// notesWidth returns the room to keep for the notes beside these rows.
func notesWidth(rows []clock.Row) int {
	widest := 0
	for i := range rows {
		loss := term.Width(lossLabel(&rows[i]))
		events := min(term.Width(eventsLabel(&rows[i])), eventsWidth)
		widest = max(widest, loss, events)
	}
	return len(noteGap) + widest
}

// A tableBody writes the rows of a table, with their notes.
type tableBody struct {
	w      io.Writer
	style  term.Style
	limits clock.Limits
	grid   *grid
	line   []byte // reused for each row

	lastFrame int64 // 0 before the first row

	// A burst is consecutive frames that each met a limit of the clock.
	inBurst         bool    // the row just above is the frame before, and is in a burst
	explainedLength float64 // of the frame of this burst that was explained last
}

func (b *tableBody) writeRow(row *clock.Row) error {
	if b.lastFrame > 0 && row.Frame > b.lastFrame+1 {
		fmt.Fprintln(b.w, b.style.Paint(term.Faint, term.PadLeft("…", b.grid.marginWidth())))
		b.inBurst = false
	}
	b.lastFrame = row.Frame

	b.setLine(row)
	// Of a burst, only the first frame and any far longer one are explained.
	if row.Troubled() && (!b.inBurst || row.WallDt > 2*b.explainedLength) {
		b.add(b.linesBelow(term.Bad, explainLoss(row, b.limits)))
		b.explainedLength = row.WallDt
	}
	b.inBurst = row.Troubled()
	b.add("\n")
	_, err := b.w.Write(b.line)
	return err
}

func (b *tableBody) add(text string) { b.line = append(b.line, text...) }

// setLine starts the line afresh with a row's cells, followed by its loss and its events.
func (b *tableBody) setLine(row *clock.Row) {
	var width int
	b.line, width = b.grid.appendLine(b.line[:0], row)
	room := b.style.Width() - width - len(noteGap)
	loss := lossLabel(row)
	if loss != "" && len(loss) <= room {
		b.line = append(b.line[:0], b.style.Paint(term.Strong, string(b.line))...)
		b.add(noteGap)
		b.add(b.style.Paint(term.Bad, loss))
		room -= len(loss) + len(noteGap)
	}
	if len(row.Events) == 0 && !row.Paused {
		return
	}
	events := term.Clean(eventsLabel(row))
	fits := cellWidth([]byte(events)) <= room
	hasEvents := len(row.Events) > 0
	switch {
	case hasEvents && fits:
		b.add(noteGap + b.style.Paint(term.Accent, events))
	case hasEvents:
		b.add(b.linesBelow(term.Accent, "events: "+events))
	case fits: // a lasting pause is not worth a line of its own
		b.add(noteGap + b.style.Paint(term.Faint, events))
	}
}

// linesBelow returns a remark that hangs from the row above. It starts with a line break.
func (b *tableBody) linesBelow(tone term.Tone, remark string) string {
	indent := b.grid.marginWidth() + 1
	return "\n" + b.style.PaintLines(tone, hookedLines(remark, indent, b.style.Width()))
}

// hook stands before a remark on the row above.
const hook = "└ "

// hookedLines wraps a remark between the columns indent and width, with a hook before its first line.
func hookedLines(remark string, indent, width int) []string {
	return strings.Split(term.Hang(term.PadLeft(hook, indent), indent, term.Wrap(remark, width-indent)), "\n")
}

// lossLabel names what the clock's limits did to a frame, or returns "".
func lossLabel(row *clock.Row) string {
	switch {
	case row.Clamped > 0 && row.Dropped > 0:
		return "clamped, dropped"
	case row.Clamped > 0:
		return "clamped"
	case row.Dropped > 0:
		return "dropped"
	case row.Lost > 0: // the model loses time at its step cap without counting ticks
		return "capped"
	}
	return ""
}

// eventsLabel returns a frame's events or, for a paused frame that has none, "paused".
func eventsLabel(row *clock.Row) string {
	if len(row.Events) == 0 && row.Paused {
		return "paused"
	}
	return string(appendEvents(nil, row.Events))
}

// explainLoss says in words what the clock's limits did to a frame that met one.
func explainLoss(row *clock.Row, limits clock.Limits) string {
	length := clock.FormatDuration(row.WallDt) + " frame"
	if row.Scale != 1 && !row.Paused {
		scaled := clock.FormatDuration(row.WallDt * row.Scale)
		length += fmt.Sprintf(", %s at scale %s", scaled, Significant(row.Scale, 4))
	}
	var effects []string
	if row.Clamped > 0 {
		effects = append(effects, fmt.Sprintf("cut to %s by %s", clock.FormatDuration(limits.MaxDelta), limits.DeltaSetting))
	}
	effects = append(effects, explainSteps(row, limits))
	return length + ": " + strings.Join(effects, "; ")
}

func explainSteps(row *clock.Row, limits clock.Limits) string {
	ran := words.Plural(row.Steps, "step") + " run"
	switch {
	case row.Overload.Machine != "": // the steps are the first root's, which may not be the one that met the cap
		return fmt.Sprintf("%s was owed %d in a call (%s); %s dropped in all",
			term.Clean(row.Overload.Machine), row.Overload.Owed, limits.StepsSetting, words.Grouped(row.Dropped))
	case row.Dropped > 0:
		return fmt.Sprintf("%s (%s), %s dropped", ran, limits.StepsSetting, words.Grouped(row.Dropped))
	case row.Clamped == 0: // so it was the step cap that lost the time
		return fmt.Sprintf("%s (%s), %s dropped", ran, limits.StepsSetting, clock.FormatDuration(row.Lost))
	case row.Paused:
		return "the game is paused, so it loses nothing"
	}
	return ran
}
