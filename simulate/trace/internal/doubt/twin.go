package doubt

import "github.com/aego-tools/aego/simulate/clock"

// A Twin is a second column of frame lengths, which usually agrees with the one that is read.
type Twin struct {
	Name, FramesName      string
	longest, longestFrame float64
}

// See takes a row's frame, and what the twin says beside it. Both are seconds.
func (t *Twin) See(frame, own float64) {
	t.longestFrame = max(t.longestFrame, frame)
	t.longest = max(t.longest, own)
}

// judgeTwins goes by the longest frame of each column, since two may give a hitch a row apart.
func judgeTwins(twins []*Twin) []Doubt {
	const leastFactor, noticeable = 1.15, 0.02
	for _, t := range twins {
		if t.longest >= float64(leastFactor*t.longestFrame)+noticeable {
			return []Doubt{New(Partial, "%q has a frame of %s, but the longest in %q is %s, so that column seems to be clamped or smoothed; choose one with --column",
				t.Name, clock.FormatDuration(t.longest), t.FramesName, clock.FormatDuration(t.longestFrame))}
		}
	}
	return nil
}
