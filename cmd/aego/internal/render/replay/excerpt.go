package replay

import (
	"cmp"
	"math"
	"slices"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/cmd/aego/internal/render/terminal"
	"github.com/aego-tools/aego/simulate/clock"
)

// An excerpt keeps the worst frames of a stream, each with its neighbours.
type Excerpt struct {
	keep, reach int // how many frames; how many neighbours on each side

	recent   []clock.Row // a ring of the last rows
	seen     int
	windows  []*Window
	newest   *Window
	unbroken bool     // every frame since its centre has been troubled
	mildest  severity // of the windows, once there are enough
}

// A window is a frame with its neighbours.
type Window struct {
	Centre   int64
	severity severity
	Rows     []clock.Row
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

func (e *Excerpt) Add(row *clock.Row) {
	if e.recent == nil {
		e.recent = make([]clock.Row, e.reach+1)
	}
	keepRow(&e.recent[e.seen%len(e.recent)], row)
	e.seen++
	s := severity{row.Troubled(), math.Round(row.Lost * 1e6), row.WallDt}
	e.unbroken = e.unbroken && s.troubled
	switch near := e.newest != nil && row.Frame <= e.newest.Centre+int64(e.reach); {
	case (near || e.unbroken) && s.above(e.newest.severity): // one burst takes one window
		e.centreOn(e.newest, row, s)
	case near:
		e.newest.Rows = appendRow(e.newest.Rows, row)
	case e.unbroken:
	case len(e.windows) < e.keep:
		e.windows = append(e.windows, &Window{})
		e.centreOn(e.windows[len(e.windows)-1], row, s)
	case s.above(e.mildest):
		e.centreOn(e.mildestWindow(), row, s)
	}
}

func (e *Excerpt) centreOn(w *Window, row *clock.Row, s severity) {
	w.Centre, w.severity, w.Rows = row.Frame, s, w.Rows[:0]
	for i := max(e.seen-len(e.recent), 0); i < e.seen; i++ {
		w.Rows = appendRow(w.Rows, &e.recent[i%len(e.recent)])
	}
	e.newest, e.mildest, e.unbroken = w, e.mildestWindow().severity, s.troubled
}

// mildestWindow returns, of equals, the latest: the first of a kind is the one to show.
func (e *Excerpt) mildestWindow() *Window {
	mildest := e.windows[0]
	for _, w := range e.windows {
		if mildest.severity.above(w.severity) || mildest.severity == w.severity && w.Centre > mildest.Centre {
			mildest = w
		}
	}
	return mildest
}

// worst returns the windows in frame order: those of troubled frames or, if there
// are none, that of the longest frame.
func (e *Excerpt) Worst() (windows []*Window, troubled bool) {
	windows = slices.SortedFunc(slices.Values(e.windows), func(a, b *Window) int { return cmp.Compare(a.Centre, b.Centre) })
	if hitches := slices.DeleteFunc(slices.Clone(windows), func(w *Window) bool { return !w.severity.troubled }); len(hitches) > 0 {
		return hitches, true
	}
	return []*Window{slices.MaxFunc(windows, func(a, b *Window) int { return cmp.Compare(a.severity.length, b.severity.length) })}, false
}

// rows returns the rows of the worst windows, each once, and a sentence that says what they are.
func (e *Excerpt) shownRows(frames int64) (rows []clock.Row, caption string) {
	windows, troubled := e.Worst()
	for _, w := range windows {
		for _, row := range w.Rows {
			if len(rows) == 0 || row.Frame > rows[len(rows)-1].Frame {
				rows = append(rows, row)
			}
		}
	}
	caption = "the worst hitches, with their neighbours"
	if !troubled {
		caption = "the longest, with its neighbours. No limit touched any frame"
	}
	return rows, "Showing " + terminal.Grouped(int64(len(rows))) + " of " + aegofile.Plural(frames, "frame") + ": " + caption + "."
}

// NewExcerpt returns an excerpt of keep frames, with reach neighbours on each side.
func NewExcerpt(keep, reach int) Excerpt { return Excerpt{keep: keep, reach: reach} }

// Length returns the length of the centre frame.
func (w *Window) Length() float64 { return w.severity.length }
