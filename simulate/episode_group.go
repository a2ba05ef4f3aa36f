package simulate

import (
	"math"
	"slices"

	"github.com/aego-tools/aego/internal/tolerance"
	"github.com/aego-tools/aego/simulate/trace"
)

// A mark is a frame that stands out from its neighbours, and how.
type mark struct {
	trackedFrame
	typical float64 // the typical length around it
	// typicalBase is typical without fixed steps. It is 0 unless the frame is a spike or
	// a lone loss, and its steps took time.
	typicalBase float64
	load        trace.Load
	isSpike     bool
	isSlow      bool // its typical length is past the longest at full speed
	isLowRate   bool // its typical length is past lowRateFrame
}

func markOf(f *trackedFrame, typical float64) mark {
	return mark{
		trackedFrame: *f,
		typical:      typical,
		isSpike:      isSpike(f.wall, typical),
		isSlow:       typical > f.fullSpeed+tolerance.Slack,
		isLowRate:    typical > lowRateFrame+tolerance.Slack,
	}
}

// cost is how long the player waited, beyond a typical frame or one at 25 fps, or
// how much simulation time was lost if that is more.
func (m *mark) cost() float64 {
	waited := m.wall - min(m.typical, lowRateFrame, m.fullSpeed)
	if m.isSlow && m.fullSpeed == 0 { // no frame is short enough, so its length is not the trouble
		waited = m.wall - lowRateFrame
	}
	return max(waited, m.lost, 0)
}

// A group is an episode in the making.
type group struct {
	Episode
	sums   frameSums
	listed []int64 // the numbers of its first few frames
	spikes recurrence
	// endsInSpike is set if the last frame was a spike. One right after it is no recurrence.
	endsInSpike bool
	// slowFrames counts its slow frames, and spiralFrames those of them that their steps made slow.
	slowFrames, spiralFrames int64
	work, spiralWork         sustainedWork
}

// isSlowedBySteps reports whether a frame that is too long for full speed is so
// because of its fixed steps. base is its length without them.
func isSlowedBySteps(wall, base, fullSpeed float64) bool {
	// Cheap steps can tip a frame past the limit, but are not what made it long.
	const minShare = 0.3
	return wall-base >= minShare*wall && base <= fullSpeed+tolerance.Slack
}

func (g *group) isOpen() bool { return g.sums.frames > 0 }

func (g *group) add(m *mark, rows *recentRows) {
	if !g.isOpen() {
		g.FirstFrame = m.number
		g.Start = m.start
		g.ShortestDt = m.wall
	}
	g.ShortestDt = min(g.ShortestDt, m.wall)
	if !g.isOpen() || m.wall > g.worst.wall+tolerance.Slack {
		g.worst = *m
		g.Rows = rows.around(m.number)
	}
	followsSpike := g.endsInSpike && m.number == g.LastFrame+1
	if m.isSpike && !followsSpike {
		g.spikes.add(m.start)
	}
	if len(g.listed) < listedFrames {
		g.listed = append(g.listed, m.number)
	}
	if m.isSlow {
		g.slowFrames++
	}
	g.work.add(m.base - m.idle)
	if m.isSlow && isSlowedBySteps(m.wall, m.base, m.fullSpeed) {
		g.spiralFrames++
		g.spiralWork.add(m.base - m.idle)
	}
	g.endsInSpike = m.isSpike
	g.LastFrame = m.number
	g.End = m.end()
	g.sums.add(m.sums())
}

// finish fills in the figures that need all of the group's frames.
func (g *group) finish(kind string) {
	g.Kind = kind
	g.Frames = g.sums.frames
	g.LostTime = g.sums.lost
	g.Cost = g.sums.cost
	g.Period = g.spikes.period()
	g.WorstFrame = g.worst.number
	g.WorstStart = g.worst.start
	g.WorstDt = g.worst.wall
	g.sums.maxWork = g.work.most
	g.sums.maxSpiralWork = g.spiralWork.most
}

func (m *mark) sums() frameSums {
	s := frameSums{
		frames:  1,
		steps:   m.steps,
		wall:    m.wall,
		base:    m.base,
		owed:    float64(m.wall * m.pace),
		lost:    m.lost,
		cost:    m.cost(),
		maxPace: m.pace,
	}
	if m.isCut {
		s.cutFrames = 1
	}
	return s
}

// sustainedWork finds the heaviest work that lasts for as many frames as make a slow
// stretch, so that a spike does not count. Its zero value is ready for the first frame.
type sustainedWork struct {
	recent [minStretchFrames]float64
	count  int
	// most is the highest median of such a run of frames; 0 until there has been one.
	most float64
}

// add takes the work of the next frame.
func (s *sustainedWork) add(work float64) {
	s.recent[s.count] = work
	s.count++
	if s.count < len(s.recent) {
		return
	}
	slices.Sort(s.recent[:])
	s.most = max(s.most, s.recent[len(s.recent)/2])
	s.count = 0
}

// A recurrence tells whether some moments come at even intervals.
type recurrence struct {
	count       int64
	first, last float64
	squares     float64 // the sum of each interval's square
}

func (r *recurrence) add(moment float64) {
	if r.count == 0 {
		r.first = moment
	} else {
		interval := moment - r.last
		r.squares += float64(interval * interval)
	}
	r.last = moment
	r.count++
}

// period returns the mean interval, or 0 if the moments are few or uneven.
func (r *recurrence) period() float64 {
	const (
		fewest    = 5
		maxSpread = 0.1 // the intervals' standard deviation, over their mean
	)
	if r.count < fewest {
		return 0
	}
	intervals := float64(r.count - 1)
	mean := (r.last - r.first) / intervals
	variance := r.squares/intervals - float64(mean*mean)
	if math.Sqrt(max(variance, 0)) > maxSpread*mean {
		return 0
	}
	return mean
}
