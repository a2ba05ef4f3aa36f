package episode

import (
	"math"

	"github.com/aego-tools/aego/simulate/clock"
	"github.com/aego-tools/aego/simulate/trace"
)

// BlockSize is how many frames are judged at a time.
const BlockSize = 120

// A Tracker takes the frames of a replay. Its zero value is ready for the first.
type Tracker struct {
	// OnCalm, if set, gets the frames of each block that did not stand out. They are valid only during the call.
	OnCalm func([]Frame)
	// Excerpt, if set, returns the rows around a frame that came lately.
	Excerpt func(frame int64) []clock.Row
	// LoadOf, if set, returns what a capture says of a frame that came lately.
	LoadOf func(frame int64) trace.Load

	// frames[:count] are a block, with the neighbours before it and, once it is full, those after.
	frames [reach + BlockSize + reach]Frame
	count  int
	judged int // the frames at the front that are only neighbours

	neighbours neighbourhood
	calm       []Frame
	groups     grouper
	shape      shape
	spikes     int64
	overTime   float64
}

// SetFollowsFrames says whether the clock runs the same steps in a frame, however long it is.
func (t *Tracker) SetFollowsFrames(follows bool) { t.groups.followsFrames = follows }

// Next returns the place for the next frame, which the caller must fill.
// Filling it in place spares a copy of every frame.
func (t *Tracker) Next() *Frame {
	if t.count == len(t.frames) {
		t.turn()
	}
	t.count++
	return &t.frames[t.count-1]
}

// turn judges all the frames whose neighbours have come, and keeps those that the next ones need.
func (t *Tracker) turn() {
	t.judge(t.count - reach)
	t.count = copy(t.frames[:], t.frames[t.count-2*reach:t.count])
	t.judged = reach
}

// lowRateFrame is a frame at 25 fps. A longer typical frame is a low frame rate.
const lowRateFrame = 1.0 / 25

// rateSlack keeps a steady rate that is exactly at a limit from counting as past it.
const rateSlack = 1e-9

// An extent is what one quick look at the frames tells.
type extent struct {
	shortest, longest float64
	// limit is the typical length past which any of them would be slow, or of a low rate.
	limit float64
	lost  float64
}

func extentOf(frames []Frame) extent {
	e := extent{shortest: math.Inf(1), limit: lowRateFrame}
	for i := range frames {
		// Plain comparisons are several times quicker than min and max, which must mind NaN.
		f := &frames[i]
		if f.Wall < e.shortest {
			e.shortest = f.Wall
		}
		if f.Wall > e.longest {
			e.longest = f.Wall
		}
		if f.FullSpeed < e.limit {
			e.limit = f.FullSpeed
		}
		e.lost += f.Lost
	}
	return e
}

// judge judges the frames up to end.
func (t *Tracker) judge(end int) {
	all := t.frames[:t.count]
	block := all[t.judged:end]
	if len(block) == 0 {
		return
	}
	// A typical length lies between the shortest and the longest, so most blocks need no median.
	e := extentOf(all)
	if e.lost == 0 && e.longest <= e.limit && !IsSpike(e.longest, e.shortest) {
		t.shape.addCalm(block, e.longest)
	} else {
		block = t.judgeEach(all, end, e)
	}
	t.groups.reach(all[end-1].End())
	if t.OnCalm != nil {
		t.OnCalm(block)
	}
}

// judgeEach passes on the frames that stand out, and returns the others.
func (t *Tracker) judgeEach(all []Frame, end int, e extent) []Frame {
	long := 0
	for i := range all {
		if all[i].Wall > e.limit {
			long++
		}
	}
	mayBeSlow := long > min(reach/2, len(all)/2) // a median is long only among many that are
	t.groups.excerpt = t.Excerpt
	t.neighbours.reset(all)
	t.calm = t.calm[:0]
	for i := t.judged; i < end; i++ {
		f := &all[i]
		var m mark
		if !f.Paused && (mayBeSlow || f.Lost > 0 || IsSpike(f.Wall, e.shortest)) {
			m = markOf(f, t.neighbours.typical(i))
		}
		t.shape.add(f, m.isSpike)
		if m.isSpike {
			t.spikes++
			t.overTime += f.Wall - m.typical
		}
		if isJolt := m.isSpike || m.Lost > 0 && !m.isSlow; isJolt && f.Own < f.Wall {
			m.typicalOwn = typicalOwn(all, i)
		}
		if m.isSpike || m.isSlow || m.isLowRate || m.Lost > 0 {
			if t.LoadOf != nil {
				m.load = t.LoadOf(m.Number)
			}
			t.groups.add(m)
		} else {
			t.calm = append(t.calm, *f)
		}
	}
	return t.calm
}

// A Result is all that a tracker found.
type Result struct {
	Spikes int64
	// StutterTime is the seconds by which the spikes were over their typical length.
	StutterTime float64
	// Episodes are the costliest, in order of time; Count is how many there were.
	Episodes []Episode
	Count    int64
	Totals   map[string]*Total // by kind
	Shape    []Stretch
}

// Finish judges the last frames. The tracker takes no more.
func (t *Tracker) Finish() Result {
	t.judge(t.count)
	t.groups.finish()
	kept := &t.groups.kept
	return Result{
		Spikes:      t.spikes,
		StutterTime: t.overTime,
		Episodes:    kept.inOrder(),
		Count:       kept.count,
		Totals:      kept.totals,
		Shape:       t.shape.stretches(),
	}
}
