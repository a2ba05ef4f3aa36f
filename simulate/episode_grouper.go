package simulate

import "github.com/aego-tools/aego/internal/tolerance"

const (
	// maxGap is the seconds that separate two episodes of one kind.
	maxGap = 2
	// minStretchFrames is how many frames make a slow stretch, or one of a low frame rate.
	minStretchFrames = 10
	// maxPending bounds the frames that wait to be told whether they are in a slow stretch.
	maxPending = 4096
)

// A grouper makes episodes of the frames that stand out.
//
// A slow stretch is a run of slow frames with no gap of maxGap between them. It also
// owns the spikes and losses among those frames. Whether a run is long enough to count
// shows only later, so frames wait in pending until then.
//
// Three kinds of frame keep a stretch going:
//   - a slow frame;
//   - a frame that loses time, and is no spike;
//   - a frame that loses time right after the stretch's last frame.
//
// Other spikes do not, or hitches a second apart would make one long stretch.
// Frames that end up in no stretch become episodes of the other kinds.
type grouper struct {
	rows recentRows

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

	slow, spikes, lowRate group
	kept                  episodeList
	// These go on from the spikes of all earlier hitches, and of all stutters, since
	// which of the two the open group is shows only at its end.
	asHitch, asStutter recurrence
}

func isPastGap(end, next float64) bool { return next-end >= maxGap-tolerance.Slack }

func (g *grouper) add(m mark) {
	g.advanceTo(m.start)
	isBesideStretch := g.slow.isOpen() && m.number == g.slow.LastFrame+1
	extendsStretch := m.isSlow || m.lost > 0 && (!m.isSpike || isBesideStretch)
	if !g.isInStretch && len(g.pending) > 0 {
		// The one frame that was held stays only if it leads straight into a stretch.
		held := &g.pending[0]
		if !extendsStretch || held.lost == 0 || held.number+1 != m.number {
			g.release()
		}
	}
	g.pending = append(g.pending, m)
	if extendsStretch {
		g.isInStretch = true
		g.stretchEnd = m.end()
	}
	if m.isSlow {
		g.slowFrames++
	}
	if extendsStretch && (g.followsFrames || m.lost > 0 && !m.isSpike) {
		g.hasFallenBehind = true
	}
	switch {
	case extendsStretch && g.slowFrames >= minStretchFrames && g.hasFallenBehind:
		g.absorb()
	case len(g.pending) == maxPending:
		g.endStretch()
	}
}

// advanceTo ends what can no longer grow, given that no more marks start before that time.
func (g *grouper) advanceTo(time float64) {
	switch {
	case g.isInStretch && isPastGap(g.stretchEnd, time):
		g.endStretch()
	case !g.isInStretch && len(g.pending) > 0 && g.pending[0].end() < time-tolerance.Slack:
		g.release()
	}
}

// absorb gives the pending frames to the slow stretch. Those that lose no time are part of no episode.
func (g *grouper) absorb() {
	for i := range g.pending {
		if m := &g.pending[i]; m.isSlow || m.lost > 0 {
			g.slow.add(m, &g.rows)
		}
	}
	g.pending = g.pending[:0]
}

func (g *grouper) endStretch() {
	if g.slow.isOpen() {
		kind := Slow
		if 2*g.slow.spiralFrames > g.slow.slowFrames {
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
		case m.isSpike || m.lost > 0:
			if g.spikes.isOpen() && isPastGap(g.spikes.End, m.start) {
				g.closeSpikes()
			}
			if g.spikes.startsSpike(m) {
				g.asHitch.add(m.start)
				g.asStutter.add(m.start)
			}
			g.spikes.add(m, &g.rows)
		case m.isLowRate || m.isOffTarget:
			if g.lowRate.isOpen() && isPastGap(g.lowRate.End, m.start) {
				g.closeLowRate()
			}
			g.lowRate.add(m, &g.rows)
		}
	}
	g.pending = g.pending[:0]
}

func (g *grouper) closeSpikes() {
	if !g.spikes.isOpen() {
		return
	}
	if g.spikes.sums.lost > 0 {
		g.close(&g.spikes, Hitch)
		g.kept.totals[Hitch].spikes = g.asHitch
		g.asStutter = g.kept.spikesOf(Stutter)
	} else {
		g.close(&g.spikes, Stutter)
		g.kept.totals[Stutter].spikes = g.asStutter
		g.asHitch = g.kept.spikesOf(Hitch)
	}
}

func (g *grouper) closeLowRate() {
	if !g.lowRate.isLowFPS() {
		g.lowRate = group{}
	}
	g.close(&g.lowRate, LowFPS)
}

func (g *grouper) close(ended *group, kind string) {
	if ended.isOpen() {
		ended.finish(kind)
		g.kept.add(ended)
	}
	*ended = group{listed: ended.listed[:0]}
}

func (g *grouper) finish() {
	g.endStretch()
	g.closeSpikes()
	g.closeLowRate()
}
