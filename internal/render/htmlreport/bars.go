package htmlreport

import (
	"cmp"
	"slices"

	"github.com/aego-tools/aego/simulate"
)

// A frameBar is one frame, or a stretch of frames that is drawn as its worst.
type frameBar struct {
	Worst       pageFrame
	First, Last int64 // frame numbers
	From, To    pageTime
}

func barOf(f pageFrame) frameBar {
	return frameBar{Worst: f, First: f.Number, Last: f.Number, From: f.Start, To: f.end()}
}

func (b *frameBar) extend(f pageFrame) {
	b.Last = f.Number
	b.To = f.end()
	if f.isWorseThan(b.Worst) {
		b.Worst = f
	}
}

// bars returns the replay as bars. If it has no more than maxFrames frames, each has
// a bar. If not, that many are shared among the episodes, and the rest become stretches.
func (r *Recording) bars(episodes []simulate.Episode, maxFrames int64) ([]frameBar, error) {
	const framesPerStretch = 25 // there is one stretch for this many single frames, so stretches take little room
	stretchLength := int64(1)
	if r.frames > maxFrames {
		stretchLength = r.frames/max(maxFrames/framesPerStretch, 1) + 1
	}
	windows := episodeWindows(episodes, maxFrames)
	cursor := newEpisodeCursor(episodes)
	var bars []frameBar
	var room int64 // for more frames in the last bar
	err := r.eachFrame(func(f pageFrame) {
		f.Kind = cursor.kindOf(f)
		for len(windows) > 0 && windows[0].last < f.Number {
			windows = windows[1:]
		}
		switch {
		case len(windows) > 0 && windows[0].first <= f.Number:
			bars = append(bars, barOf(f))
			room = 0
		case room == 0:
			bars = append(bars, barOf(f))
			room = stretchLength - 1
		default:
			bars[len(bars)-1].extend(f)
			room--
		}
	})
	return bars, err
}

// A window is the frames from one number to another, inclusive.
type window struct{ first, last int64 }

// episodeWindows gives each episode a window on its frames, and returns those in order. Short
// episodes are whole, with a margin. Long ones share the rest, around their worst frames.
func episodeWindows(episodes []simulate.Episode, frames int64) []window {
	const margin = 300
	length := func(e simulate.Episode) int64 { return e.LastFrame - e.FirstFrame + 1 + 2*margin }
	shortestFirst := slices.SortedFunc(slices.Values(episodes), func(a, b simulate.Episode) int {
		return cmp.Compare(length(a), length(b))
	})
	var windows []window
	for i, e := range shortestFirst {
		size := min(length(e), frames/int64(len(episodes)-i))
		frames -= size
		first := max(e.WorstFrame-size/2, e.FirstFrame-margin)
		last := min(first+size-1, e.LastFrame+margin)
		windows = append(windows, window{first: last - size + 1, last: last})
	}
	slices.SortFunc(windows, func(a, b window) int { return cmp.Compare(a.first, b.first) })
	return windows
}

// An episodeCursor tells, of frames that come in order, which belong to an episode.
type episodeCursor struct{ open, coming []simulate.Episode }

func newEpisodeCursor(episodes []simulate.Episode) *episodeCursor {
	byTime := func(a, b simulate.Episode) int { return cmp.Compare(a.FirstFrame, b.FirstFrame) }
	return &episodeCursor{coming: slices.SortedFunc(slices.Values(episodes), byTime)}
}

func (c *episodeCursor) kindOf(f pageFrame) frameKind {
	for len(c.coming) > 0 && c.coming[0].FirstFrame <= f.Number {
		c.open = slices.DeleteFunc(c.open, func(e simulate.Episode) bool { return e.LastFrame < f.Number })
		c.open = append(c.open, c.coming[0])
		c.coming = c.coming[1:]
	}
	for i := range c.open {
		e := &c.open[i]
		if f.Kind == typicalFrame && f.Number <= e.LastFrame && f.Length >= toPageTime(e.ShortestDt) {
			return longFrame
		}
	}
	return f.Kind
}
