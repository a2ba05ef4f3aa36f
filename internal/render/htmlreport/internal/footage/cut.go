package footage

import (
	"cmp"
	"encoding/binary"
	"slices"

	"github.com/aego-tools/aego/simulate"
)

// A Bar is one frame, or a stretch of frames for which its worst stands.
type Bar struct {
	Worst       Frame
	First, Last int64 // frame numbers
	From, To    Time
}

func barOf(f Frame) Bar {
	return Bar{Worst: f, First: f.Number, Last: f.Number, From: f.Start, To: f.End()}
}

func (b *Bar) extend(f Frame) {
	b.Last = f.Number
	b.To = f.End()
	if f.isWorseThan(b.Worst) {
		b.Worst = f
	}
}

// Cut returns the replay as bars. If it has no more than mostFrames frames, each has
// a bar. If not, that many are shared among the episodes, and the rest become stretches.
func (r *Reel) Cut(episodes []simulate.Episode, mostFrames int64) ([]Bar, error) {
	const framesAStretch = 25 // so the stretches take a small part of the room
	stretchLength := int64(1)
	if r.frames > mostFrames {
		stretchLength = r.frames/max(mostFrames/framesAStretch, 1) + 1
	}
	windows := share(episodes, mostFrames)
	colours := newPalette(episodes)
	var bars []Bar
	var room int64 // for more frames in the last bar
	err := r.play(func(f Frame) {
		f.Tone = colours.toneOf(f)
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

// share gives each episode a window on its frames, and returns those in order. Short
// episodes are whole, with a margin. Long ones share the rest, around their worst frames.
func share(episodes []simulate.Episode, frames int64) []window {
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

// A palette tells, of frames that come in order, which belong to an episode.
type palette struct{ open, coming []simulate.Episode }

func newPalette(episodes []simulate.Episode) *palette {
	byTime := func(a, b simulate.Episode) int { return cmp.Compare(a.FirstFrame, b.FirstFrame) }
	return &palette{coming: slices.SortedFunc(slices.Values(episodes), byTime)}
}

func (p *palette) toneOf(f Frame) Tone {
	for len(p.coming) > 0 && p.coming[0].FirstFrame <= f.Number {
		p.open = slices.DeleteFunc(p.open, func(e simulate.Episode) bool { return e.LastFrame < f.Number })
		p.open = append(p.open, p.coming[0])
		p.coming = p.coming[1:]
	}
	for i := range p.open {
		e := &p.open[i]
		if f.Tone == Calm && f.Number <= e.LastFrame && f.Length >= TimeOf(e.ShortestDt) {
			return Long
		}
	}
	return f.Tone
}

// Encode returns the bars as assets/data.js reads them: a column of varints for each
// field, since like values compress best side by side.
func Encode(bars []Bar) []byte {
	const extentFields = 4
	var columns [changeFields + extentFields][]byte
	var before Frame
	for _, bar := range bars {
		f := bar.Worst
		c := f.changeFrom(before)
		before = f
		for i, field := range c.fields() {
			columns[i] = binary.AppendVarint(columns[i], *field)
		}
		extent := [extentFields]int64{f.Number - bar.First, bar.Last - f.Number, int64(f.Start - bar.From), int64(bar.To - f.End())}
		for i, value := range extent {
			columns[changeFields+i] = binary.AppendVarint(columns[changeFields+i], value)
		}
	}
	return slices.Concat(columns[:]...)
}
