package episode

import (
	"github.com/aego-tools/aego/simulate/clock"
	"github.com/aego-tools/aego/simulate/trace"
)

// A mark is a frame that stands out, and how.
type mark struct {
	Frame
	typical    float64
	typicalOwn float64 // see [Episode.TypicalOwn]
	load       trace.Load
	isSpike    bool
	isSlow     bool // its typical length is past the longest at full speed
	isLowRate  bool
}

func markOf(f *Frame, typical float64) mark {
	return mark{
		Frame:     *f,
		typical:   typical,
		isSpike:   IsSpike(f.Wall, typical),
		isSlow:    typical > f.FullSpeed+rateSlack,
		isLowRate: typical > lowRateFrame+rateSlack,
	}
}

// cost is how long the player waited, beyond a typical frame or one at 25 fps, or
// how much simulation time was lost if that is more.
func (m *mark) cost() float64 {
	waited := m.Wall - min(m.typical, lowRateFrame, m.FullSpeed)
	if m.isSlow && m.FullSpeed == 0 { // no frame is short enough, so its length is not the trouble
		waited = m.Wall - lowRateFrame
	}
	return max(waited, m.Lost, 0)
}

// A group is an episode in the making.
type group struct {
	Episode
	listed []int64
	spikes recurrence
	// endsInSpike is set if the last frame was a spike, so that one right after it is the same jolt.
	endsInSpike bool
	// slow counts its slow frames, and induced those of them that only their steps made so.
	slow, induced     int64
	work, inducedWork Sustained
}

// IsInduced reports whether a frame that is too long for full speed is so for its fixed steps.
func IsInduced(wall, own, fullSpeed float64) bool {
	// Cheap steps can tip a frame past the limit, but are not what made it long.
	const leastShare = 0.3
	return wall-own >= leastShare*wall && own <= fullSpeed+rateSlack
}

func (g *group) isOpen() bool { return g.Frames > 0 }

func (g *group) add(m *mark, excerpt func(int64) []clock.Row) {
	if !g.isOpen() {
		g.First = m.Frame
		g.Shortest = m.Wall
	}
	g.Shortest = min(g.Shortest, m.Wall)
	if !g.isOpen() || m.Wall > g.Worst.Wall+rateSlack {
		g.Worst = m.Frame
		g.Typical = m.typical
		g.TypicalOwn = m.typicalOwn
		g.Load = m.load
		if excerpt != nil {
			g.Rows = excerpt(m.Number)
		}
	}
	if continuesJolt := g.endsInSpike && m.Number == g.Last.Number+1; m.isSpike && !continuesJolt {
		g.spikes.add(m.Start)
	}
	if len(g.listed) < MostListed {
		g.listed = append(g.listed, m.Number)
	}
	if m.isSlow {
		g.slow++
	}
	g.work.Add(m.Own - m.Idle)
	if m.isSlow && IsInduced(m.Wall, m.Own, m.FullSpeed) {
		g.induced++
		g.inducedWork.Add(m.Own - m.Idle)
	}
	g.endsInSpike = m.isSpike
	g.Last = m.Frame
	g.Sums.add(m.sums())
}

func (m *mark) sums() Sums {
	s := Sums{
		Frames:   1,
		Steps:    m.Steps,
		Wall:     m.Wall,
		Own:      m.Own,
		Owed:     float64(m.Wall * m.Pace),
		Lost:     m.Lost,
		Cost:     m.cost(),
		MostPace: m.Pace,
	}
	if m.IsCut {
		s.CutFrames = 1
	}
	return s
}
