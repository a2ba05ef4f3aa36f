package render

import (
	"cmp"
	"math"
	"slices"

	"github.com/aego-tools/aego/simulate/clock"
)

// An excerpt keeps the worst frames of a stream, each with its neighbours.
type excerpt struct {
	keep, reach int // how many frames; how many neighbours on each side

	recent   []clock.Row // a ring of the last rows
	seen     int
	windows  []*window
	newest   *window
	unbroken bool     // every frame since its centre has been troubled
	mildest  severity // of the windows, once there are enough
}

// A window is a frame with its neighbours.
type window struct {
	centre   int64
	severity severity
	rows     []clock.Row
}

// Frames that the limits touched rank above the rest, then by what they lost, then by length.
type severity struct {
	troubled     bool
	lost, length float64
}

func (a severity) above(b severity) bool {
	if a.troubled != b.troubled {
		return a.troubled
	}
	return a.lost > b.lost || a.lost == b.lost && a.length > b.length
}

// keepRow copies src, which its clock will overwrite, reusing the space of dst.
func keepRow(dst, src *clock.Row) {
	events, extra := dst.Events[:0], dst.Extra[:0]
	events, extra = append(events, src.Events...), append(extra, src.Extra...)
	*dst = *src
	dst.Events, dst.Extra = events, extra
}

func appendRow(rows []clock.Row, row *clock.Row) []clock.Row {
	rows = slices.Grow(rows, 1)[:len(rows)+1]
	keepRow(&rows[len(rows)-1], row)
	return rows
}

func (e *excerpt) add(row *clock.Row) {
	if e.recent == nil {
		e.recent = make([]clock.Row, e.reach+1)
	}
	keepRow(&e.recent[e.seen%len(e.recent)], row)
	e.seen++
	s := severity{row.Troubled(), math.Round(row.Lost * 1e6), row.WallDt}
	e.unbroken = e.unbroken && s.troubled
	switch near := e.newest != nil && row.Frame <= e.newest.centre+int64(e.reach); {
	case (near || e.unbroken) && s.above(e.newest.severity): // one burst takes one window
		e.centre(e.newest, row, s)
	case near:
		e.newest.rows = appendRow(e.newest.rows, row)
	case e.unbroken:
	case len(e.windows) < e.keep:
		e.windows = append(e.windows, &window{})
		e.centre(e.windows[len(e.windows)-1], row, s)
	case s.above(e.mildest):
		e.centre(e.mildestWindow(), row, s)
	}
}

func (e *excerpt) centre(w *window, row *clock.Row, s severity) {
	w.centre, w.severity, w.rows = row.Frame, s, w.rows[:0]
	for i := max(e.seen-len(e.recent), 0); i < e.seen; i++ {
		w.rows = appendRow(w.rows, &e.recent[i%len(e.recent)])
	}
	e.newest, e.mildest, e.unbroken = w, e.mildestWindow().severity, s.troubled
}

// mildestWindow returns, of equals, the latest: the first of a kind is the one to show.
func (e *excerpt) mildestWindow() *window {
	mildest := e.windows[0]
	for _, w := range e.windows {
		if mildest.severity.above(w.severity) || mildest.severity == w.severity && w.centre > mildest.centre {
			mildest = w
		}
	}
	return mildest
}

// worst returns the windows in frame order: those of troubled frames or, if there
// are none, that of the longest frame.
func (e *excerpt) worst() (windows []*window, troubled bool) {
	windows = slices.SortedFunc(slices.Values(e.windows), func(a, b *window) int { return cmp.Compare(a.centre, b.centre) })
	if hitches := slices.DeleteFunc(slices.Clone(windows), func(w *window) bool { return !w.severity.troubled }); len(hitches) > 0 {
		return hitches, true
	}
	return []*window{slices.MaxFunc(windows, func(a, b *window) int { return cmp.Compare(a.severity.length, b.severity.length) })}, false
}

// rows returns the rows of the worst windows, each once, and a sentence that says what they are.
func (e *excerpt) rows(frames int64) (rows []clock.Row, caption string) {
	windows, troubled := e.worst()
	for _, w := range windows {
		for _, row := range w.rows {
			if len(rows) == 0 || row.Frame > rows[len(rows)-1].Frame {
				rows = append(rows, row)
			}
		}
	}
	caption = "the worst hitches, with their neighbours"
	if !troubled {
		caption = "the longest, with its neighbours. No limit touched any frame"
	}
	return rows, "Showing " + grouped(int64(len(rows))) + " of " + Plural(frames, "frame") + ": " + caption + "."
}
