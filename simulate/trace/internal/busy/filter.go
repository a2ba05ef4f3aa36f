package busy

// A Filter tells the frames that could be the worst of an episode, so that the
// cells beside all others need not be parsed. Its zero value has seen no frames.
type Filter struct {
	// The shortest frames of the current block and of the one before.
	shortest, shortestBefore float64
	inBlock                  int
	isSettled                bool // a whole block has been seen
}

const (
	blockFrames = 10
	// alwaysLong is a little over a frame at 60 fps, in seconds.
	alwaysLong = 0.0175
	// leastRise is 8 ms over the recent frames, less room for rounding.
	leastRise = 0.008 - 1e-9
)

// Passes takes a stream's next frame. It is true of the first few, of any that is
// long, and of one that is well over the shortest of the last 10 to 19.
func (f *Filter) Passes(wall float64) bool {
	if f.inBlock == 0 || wall < f.shortest {
		f.shortest = wall
	}
	passes := !f.isSettled || wall > alwaysLong || wall-f.shortest >= leastRise || wall-f.shortestBefore >= leastRise
	f.inBlock++
	if f.inBlock == blockFrames {
		f.shortestBefore = f.shortest
		f.inBlock = 0
		f.isSettled = true
	}
	return passes
}
