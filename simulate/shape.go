package simulate

// An Interval is an equal share of a replay's time.
type Interval struct {
	Start, End float64
	Peak       float64 // the longest frame that overlaps it; 0 if there is none
	HasSpike   bool
}

const (
	maxIntervals = 512
	minInterval  = 0.001
)

// A shape keeps the peaks of a replay by time. When it runs out of intervals,
// neighbours merge.
type shape struct {
	start, end float64
	width      float64 // of an interval; 0 before the first frame
	peaks      [maxIntervals]peak
}

type peak struct {
	wall     float64
	hasSpike bool
}

func (p *peak) merge(other peak) {
	p.wall = max(p.wall, other.wall)
	p.hasSpike = p.hasSpike || other.hasSpike
}

func (s *shape) add(f *trackedFrame, isSpike bool) {
	s.cover(f.start, f.end(), peak{wall: f.wall, hasSpike: isSpike})
}

// addCalm takes frames that are all about as long as the longest.
func (s *shape) addCalm(frames []trackedFrame, longest float64) {
	start := frames[0].start
	end := frames[len(frames)-1].end()
	if end-start < s.width {
		s.cover(start, end, peak{wall: longest})
		return
	}
	for i := range frames {
		s.add(&frames[i], false)
	}
}

func (s *shape) cover(start, end float64, p peak) {
	if s.width == 0 {
		s.start = start
		s.width = minInterval
	}
	s.end = end
	for end-s.start >= maxIntervals*s.width {
		s.halve()
	}
	last := s.index(end)
	for i := min(int((start-s.start)/s.width), last); i <= last; i++ {
		s.peaks[i].merge(p)
	}
}

// index returns the interval in which a frame that ends at that time ends.
func (s *shape) index(end float64) int {
	const sliver = 1e-6 // of an interval
	return int(max((end-s.start)/s.width-sliver, 0))
}

func (s *shape) halve() {
	for i := range maxIntervals / 2 {
		s.peaks[i] = s.peaks[2*i]
		s.peaks[i].merge(s.peaks[2*i+1])
	}
	clear(s.peaks[maxIntervals/2:])
	s.width *= 2
}

func (s *shape) intervals() []Interval {
	if s.width == 0 {
		return nil
	}
	intervals := make([]Interval, s.index(s.end)+1)
	for i := range intervals {
		start := s.start + float64(float64(i)*s.width)
		intervals[i] = Interval{Start: start, End: min(start+s.width, s.end), Peak: s.peaks[i].wall, HasSpike: s.peaks[i].hasSpike}
	}
	return intervals
}
