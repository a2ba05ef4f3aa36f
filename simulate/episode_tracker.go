package simulate

import (
	"math"
)

// A trackedFrame is what the tracker needs of a row. Times are seconds.
type trackedFrame struct {
	number int64
	start  float64
	wall   float64
	base   float64 // wall without the time of its fixed steps, where that is known
	idle   float64 // the part of base that is a wait for the display
	pace   float64 // the time scale; 0 while paused
	// fullSpeed is the longest frame that keeps the simulation at full speed.
	fullSpeed float64
	lost      float64
	steps     int64
	paused    bool
	isCut     bool // by the delta limit
}

func (f *trackedFrame) end() float64 { return f.start + f.wall }

// blockSize is how many frames are judged at a time.
const blockSize = 120

// A tracker compares each frame with its neighbours, in one pass and in bounded memory.
// The few frames that stand out go to its grouper, and the calm ones to its rhythm judge.
// Call aimAt before the first frame.
type tracker struct {
	// frames[:count] are a block, with the neighbours before it and, once it is full, those after.
	frames [neighbourCount + blockSize + neighbourCount]trackedFrame
	count  int
	judged int // the frames at the front that are only neighbours

	neighbours neighbourhood
	calm       []trackedFrame // a buffer for judgeEach
	loads      recentLoads
	onMark     func(mark) // if set, it gets each frame that stands out

	target     targetRate
	spikeFloor float64

	groups      grouper
	rhythm      rhythmJudge
	shape       shape
	spikes      int64
	stutterTime float64 // by which the spikes were over their typical length
}

// aimAt takes the target frame rate, or 0 to find it from the frames.
func (t *tracker) aimAt(fps float64) {
	t.target = targetRate{fps: fps, isSettled: fps > 0}
	t.spikeFloor = spikeFloor(fps)
}

// next returns the place for the next frame, which the caller must fill.
// Filling it in place spares a copy of every frame.
func (t *tracker) next() *trackedFrame {
	if t.count == len(t.frames) {
		t.judgeBlock()
	}
	t.count++
	return &t.frames[t.count-1]
}

// judgeBlock judges all the frames whose neighbours have come, and keeps those that the next ones need.
func (t *tracker) judgeBlock() {
	t.judge(t.count - neighbourCount)
	t.count = copy(t.frames[:], t.frames[t.count-2*neighbourCount:t.count])
	t.judged = neighbourCount
}

// An extent holds the extremes of some frames.
type extent struct {
	shortest, longest float64
	// limit is the typical length past which any of them would be slow, or of a low rate.
	limit float64
	lost  float64
}

func extentOf(frames []trackedFrame) extent {
	e := extent{shortest: math.Inf(1), limit: lowRateFrame}
	for i := range frames {
		// Plain comparisons are several times quicker than min and max, which must handle NaN.
		f := &frames[i]
		if f.wall < e.shortest {
			e.shortest = f.wall
		}
		if f.wall > e.longest {
			e.longest = f.wall
		}
		if f.fullSpeed < e.limit {
			e.limit = f.fullSpeed
		}
		e.lost += f.lost
	}
	return e
}

// judge finds the frames that stand out, from the last judged one up to end.
func (t *tracker) judge(end int) {
	all := t.frames[:t.count]
	block := all[t.judged:end]
	if len(block) == 0 {
		return
	}
	// A typical length lies between the shortest and the longest, so most blocks need no median.
	e := extentOf(all)
	t.target.add(block)
	e.limit = min(e.limit, longestOnTarget(t.target.fps))
	if e.lost == 0 && e.longest <= e.limit && !isSpike(e.longest, e.shortest, t.spikeFloor) {
		t.shape.addCalm(block, e.longest)
	} else {
		block = t.judgeEach(all, end, e)
	}
	t.groups.advanceTo(all[end-1].end())
	t.rhythm.add(block)
}

// judgeEach gives the grouper the frames that stand out, and returns the others.
func (t *tracker) judgeEach(all []trackedFrame, end int, e extent) []trackedFrame {
	long := 0
	for i := range all {
		if all[i].wall > e.limit {
			long++
		}
	}
	mayBeSlow := long > min(neighbourCount/2, len(all)/2) // a median is long only among many that are
	t.neighbours.reset(all)
	t.calm = t.calm[:0]
	for i := t.judged; i < end; i++ {
		f := &all[i]
		mayStandOut := mayBeSlow || f.lost > 0 || isSpike(f.wall, e.shortest, t.spikeFloor)
		if f.paused || !mayStandOut {
			t.shape.add(f, false)
			t.calm = append(t.calm, *f)
			continue
		}
		m := t.markOf(f, t.neighbours.typical(i), t.target.at(i-t.judged))
		t.shape.add(f, m.isSpike)
		if m.isSpike {
			t.spikes++
			t.stutterTime += f.wall - m.typical
		}
		isSudden := m.isSpike || m.lost > 0 && !m.isSlow
		if isSudden && f.base < f.wall {
			m.typicalBase = typicalBase(all, i)
		}
		if m.isSpike || m.isSlow || m.isLowRate || m.isOffTarget || m.lost > 0 {
			m.load = t.loads.at(m.number)
			t.groups.add(m)
			if t.onMark != nil {
				t.onMark(m)
			}
		} else {
			t.calm = append(t.calm, *f)
		}
	}
	return t.calm
}

// finish judges the last frames. The tracker takes no more.
func (t *tracker) finish() {
	t.judge(t.count)
	t.groups.finish()
}
