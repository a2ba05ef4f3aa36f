package episode

import "github.com/aego-tools/aego/simulate/clock"

const (
	// longestGap is the seconds that part two episodes of one kind.
	longestGap = 2
	// FewestFrames make a slow stretch, or one of a low frame rate.
	FewestFrames = 10
	// mostPending bounds the frames that wait to be told whether they are in a slow stretch.
	mostPending = 4096
)

// A grouper makes episodes of the frames that stand out.
//
// A slow stretch takes in what lies between and beside its frames, so it has the
// first say. It is kept going by slow frames, and by those that lose time without
// being spikes or right after it; any other spike only rides along, or hitches a
// second apart would join everything. What it does not take is sorted into the other kinds.
type grouper struct {
	excerpt func(int64) []clock.Row

	// pending are the frames that the stretch may yet take.
	pending []mark
	// isInStretch is set from a frame that could begin a slow stretch, until a gap after stretchEnd.
	isInStretch bool
	stretchEnd  float64
	slowFrames  int
	// hasFallenBehind is set once the stretch has lost time, other than in a spike. Until then its
	// frames may only be right at the limit, with noise that makes some seem past it.
	hasFallenBehind bool
	// followsFrames is set for a clock that falls behind without losing time.
	followsFrames bool

	slow, jolts, lowRate group
	kept                 keeper
}

func isPastGap(end, next float64) bool { return next-end >= longestGap-rateSlack }

func (g *grouper) add(m mark) {
	g.reach(m.Start)
	isBesideStretch := g.slow.isOpen() && m.Number == g.slow.Last.Number+1
	keepsStretch := m.isSlow || m.Lost > 0 && (!m.isSpike || isBesideStretch)
	if !g.isInStretch && len(g.pending) > 0 {
		// The one frame that was held stays only if it leads straight into a stretch.
		held := &g.pending[0]
		if !keepsStretch || held.Lost == 0 || held.Number+1 != m.Number {
			g.release()
		}
	}
	g.pending = append(g.pending, m)
	if keepsStretch {
		g.isInStretch = true
		g.stretchEnd = m.End()
	}
	if m.isSlow {
		g.slowFrames++
	}
	if keepsStretch && (g.followsFrames || m.Lost > 0 && !m.isSpike) {
		g.hasFallenBehind = true
	}
	switch {
	case keepsStretch && g.slowFrames >= FewestFrames && g.hasFallenBehind:
		g.absorb()
	case len(g.pending) == mostPending:
		g.endStretch()
	}
}

// reach says that no frame that stands out starts before that time.
func (g *grouper) reach(time float64) {
	switch {
	case g.isInStretch && isPastGap(g.stretchEnd, time):
		g.endStretch()
	case !g.isInStretch && len(g.pending) > 0 && g.pending[0].End() < time-rateSlack:
		g.release()
	}
}

// absorb gives the pending frames to the slow stretch. Those that lose no time are part of no episode.
func (g *grouper) absorb() {
	for i := range g.pending {
		if m := &g.pending[i]; m.isSlow || m.Lost > 0 {
			g.slow.add(m, g.excerpt)
		}
	}
	g.pending = g.pending[:0]
}

func (g *grouper) endStretch() {
	if g.slow.isOpen() {
		kind := Slow
		if 2*g.slow.induced > g.slow.slow {
			kind = Spiral
		}
		g.close(&g.slow, kind)
	}
	g.release()
	g.isInStretch = false
	g.slowFrames = 0
	g.hasFallenBehind = false
}

// release sorts the pending frames into the other kinds.
func (g *grouper) release() {
	for i := range g.pending {
		switch m := &g.pending[i]; {
		case m.isSpike || m.Lost > 0:
			if g.jolts.isOpen() && isPastGap(g.jolts.Last.End(), m.Start) {
				g.closeJolts()
			}
			g.jolts.add(m, g.excerpt)
		case m.isLowRate:
			if g.lowRate.isOpen() && isPastGap(g.lowRate.Last.End(), m.Start) {
				g.closeLowRate()
			}
			g.lowRate.add(m, g.excerpt)
		}
	}
	g.pending = g.pending[:0]
}

func (g *grouper) closeJolts() {
	if g.jolts.Lost > 0 {
		g.close(&g.jolts, Hitch)
	} else {
		g.close(&g.jolts, Stutter)
	}
}

func (g *grouper) closeLowRate() {
	if g.lowRate.Frames < FewestFrames {
		g.lowRate = group{}
	}
	g.close(&g.lowRate, LowFPS)
}

func (g *grouper) close(ended *group, kind string) {
	if ended.isOpen() {
		ended.Kind = kind
		ended.Period = ended.spikes.period()
		ended.MostWork = ended.work.Most
		ended.MostInducedWork = ended.inducedWork.Most
		g.kept.add(ended.Episode, ended.listed)
	}
	*ended = group{listed: ended.listed[:0]}
}

func (g *grouper) finish() {
	g.endStretch()
	g.closeJolts()
	g.closeLowRate()
}
