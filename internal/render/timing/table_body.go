package timing

import (
	"fmt"
	"io"
	"strings"

	"github.com/aego-tools/aego/internal/term"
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
		trouble := term.Width(Trouble(&rows[i]))
		controls := min(term.Width(Controls(&rows[i])), eventsWidth)
		widest = max(widest, trouble, controls)
	}
	return len(noteGap) + widest
}

// A tableBody writes the rows of a table, with their notes.
type tableBody struct {
	w      io.Writer
	style  term.Style
	limits clock.Limits
	grid   *grid

	lastFrame int64 // 0 before the first row

	inBurst         bool    // the row just above is the frame before, and was troubled
	explainedLength float64 // of the frame of this burst that was explained last
}

func (b *tableBody) writeRow(row *clock.Row) error {
	if b.lastFrame > 0 && row.Frame > b.lastFrame+1 {
		fmt.Fprintln(b.w, b.style.Paint(term.Faint, term.PadLeft("…", b.grid.marginWidth())))
		b.inBurst = false
	}
	b.lastFrame = row.Frame

	text := b.rowWithNotes(row)
	// In a burst of troubled frames, only the first and any far longer are explained.
	if row.Troubled() && (!b.inBurst || row.WallDt > 2*b.explainedLength) {
		text += b.linesBelow(term.Bad, Explain(row, b.limits))
		b.explainedLength = row.WallDt
	}
	b.inBurst = row.Troubled()
	_, err := fmt.Fprintln(b.w, text)
	return err
}

// rowWithNotes returns a row's cells, followed by its trouble and its controls.
func (b *tableBody) rowWithNotes(row *clock.Row) string {
	text := b.grid.rowLine(row)
	room := b.style.Width() - term.Width(text) - len(noteGap)
	if trouble := Trouble(row); trouble != "" && term.Width(trouble) <= room {
		text = b.style.Paint(term.Strong, text) + noteGap + b.style.Paint(term.Bad, trouble)
		room -= term.Width(trouble) + len(noteGap)
	}
	controls := term.Clean(Controls(row))
	fits := term.Width(controls) <= room
	hasEvents := len(row.Events) > 0
	switch {
	case hasEvents && fits:
		text += noteGap + b.style.Paint(term.Accent, controls)
	case hasEvents:
		text += b.linesBelow(term.Accent, "events: "+controls)
	case controls != "" && fits: // a lasting pause is not worth a line of its own
		text += noteGap + b.style.Paint(term.Faint, controls)
	}
	return text
}

// linesBelow returns a remark that hangs from the row above. Each of its lines
// starts with a line break.
func (b *tableBody) linesBelow(tone term.Tone, remark string) string {
	indent := b.grid.marginWidth() + 1
	var lines strings.Builder
	hook := "└ "
	for _, line := range term.Wrap(remark, b.style.Width()-indent) {
		lines.WriteString("\n" + b.style.Paint(tone, term.PadLeft(hook, indent)+line))
		hook = ""
	}
	return lines.String()
}
