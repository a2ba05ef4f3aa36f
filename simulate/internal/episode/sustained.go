package episode

import "slices"

// Sustained finds the most work that frames keep up for long enough to make a slow
// stretch. A spike does not count. Its zero value is ready for the first frame.
type Sustained struct {
	recent [FewestFrames]float64
	count  int
	// Most is the highest median of such a run of frames; 0 until there has been one.
	Most float64
}

// Add takes the work of the next frame.
func (s *Sustained) Add(work float64) {
	s.recent[s.count] = work
	s.count++
	if s.count < len(s.recent) {
		return
	}
	slices.Sort(s.recent[:])
	s.Most = max(s.Most, s.recent[len(s.recent)/2])
	s.count = 0
}
