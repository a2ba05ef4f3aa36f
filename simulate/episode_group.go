package simulate

import (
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
	// isLowRate is set if its typical rate is under 25 fps, and isOffTarget if it is well under the target.
	isLowRate, isOffTarget bool
	target                 float64 // the frame rate; 0 if there is none yet
}

func (t *tracker) markOf(f *trackedFrame, typical, target float64) mark {
	return mark{
		trackedFrame: *f,
		typical:      typical,
		target:       target,
		isSpike:      isSpike(f.wall, typical, t.spikeFloor),
		isSlow:       typical > f.fullSpeed+tolerance.Slack,
		isLowRate:    typical > lowRateFrame+tolerance.Slack,
		isOffTarget:  typical > longestOnTarget(target)+tolerance.Slack,
	}
}

// cost is how long the player waited, beyond a typical frame or one at 25 fps, or
// how much simulation time was lost if that is more.
func (m *mark) cost() float64 {
	waited := m.wall - min(m.typical, lowRateFrame, m.fullSpeed)
	if m.isSlow && m.fullSpeed == 0 { // no frame is short enough, so its length is not the trouble
		waited = m.wall - lowRateFrame
	}
	if m.isOffTarget { // it counts by half, so that a lower rate always costs more, and slow motion the most
		waited = max(waited, (m.wall-1/m.target)/2)
	}
	return max(waited, m.lost, 0)
}

// A group is an episode in the making.
type group struct {
	Episode
	listed []int64 // the numbers of its first few frames
	spikes recurrence
	// endsInSpike is set if the last frame was a spike. One right after it is no recurrence.
	endsInSpike bool
	// slowFrames counts its slow frames, and spiralFrames those of them that their steps made slow.
	slowFrames, spiralFrames int64
	lowRateFrames            int64
	offTargetTime            float64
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

// startsSpike reports whether a frame is a spike that does not follow one.
func (g *group) startsSpike(m *mark) bool {
	return m.isSpike && (!g.endsInSpike || m.number != g.LastFrame+1)
}

// isLowFPS reports whether its frames are enough for an episode of a low frame rate.
func (g *group) isLowFPS() bool {
	const minOffTarget = 2 // seconds
	return g.lowRateFrames >= minStretchFrames || g.offTargetTime >= minOffTarget-tolerance.Slack
}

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
	if g.startsSpike(m) {
		g.spikes.add(m.start)
	}
	if len(g.listed) < listedFrames {
		g.listed = append(g.listed, m.number)
	}
	if m.isSlow {
		g.slowFrames++
	}
	if m.isLowRate {
		g.lowRateFrames++
	}
	if m.isOffTarget {
		g.offTargetTime += m.wall
		g.target = m.target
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
	g.Period, _ = g.spikes.period()
	g.lasting = g.sums.wall
	g.FPS = rate(g.lasting / float64(g.Frames))
	// Where short and long frames alternate, the episode holds just the short ones, whose
	// neighbours are long. The rate is then taken over all the frames in its span.
	if kind == LowFPS && g.FPS >= max(1/lowRateFrame, lowShare*g.target) {
		g.lasting = g.End - g.Start
		g.FPS = rate(g.lasting / float64(g.LastFrame-g.FirstFrame+1))
	}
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
