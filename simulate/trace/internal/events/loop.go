package events

import (
	"slices"

	"github.com/aego-tools/aego/simulate/trace/internal/cell"
)

const (
	// backToBack is the most seconds between two callbacks of a frame, and the fewest between two frames.
	backToBack = 0.001
	// idleAfter is how many seconds a thread must go without asking for a frame to be idle.
	idleAfter = 0.1
	// shortestLoop is the fewest frames that are a game's loop, and no passing request of its page.
	shortestLoop = 5
	// surelyLoop is how many are the game's loop, however long the page drew without it.
	surelyLoop = 30
)

// A loop is the frames in which a thread ran animation callbacks.
type loop struct {
	starts    []cell.Decimal
	afterIdle []int // the frames that were asked for only after idling
	isGuess   bool  // nothing showed which callbacks share a frame
}

func (t *thread) loop() loop {
	byTime := func(a, b call) int { return Compare(a.time, b.time) }
	slices.SortStableFunc(t.callbacks, byTime)
	slices.SortStableFunc(t.requests, byTime)
	if l, ok := groupByRequests(t.callbacks, t.requests); ok {
		return l
	}
	return groupByRhythm(t.callbacks)
}

// since returns the seconds from the end of the callback to a later time.
func (c call) since(time cell.Decimal) float64 { return time.Minus(c.time) - c.duration }

// groupByRequests is exact: a frame runs the callbacks that were requested before
// its first began. It fails if most callbacks have no request in the trace.
func groupByRequests(callbacks, requests []call) (loop, bool) {
	var l loop
	var matched int
	pending := map[uint64]cell.Decimal{}
	for i, c := range callbacks {
		for len(requests) > 0 && Compare(requests[0].time, c.time) <= 0 {
			pending[requests[0].id] = requests[0].time
			requests = requests[1:]
		}
		requested, isKnown := pending[c.id]
		isKnown = isKnown && c.id != 0
		delete(pending, c.id)
		if isKnown {
			matched++
		}
		switch {
		case i == 0:
		case !isKnown && callbacks[i-1].since(c.time) < backToBack:
			continue
		case isKnown && Compare(requested, l.starts[len(l.starts)-1]) < 0:
			continue
		case isKnown && callbacks[i-1].since(requested) > idleAfter:
			l.afterIdle = append(l.afterIdle, len(l.starts))
		}
		l.starts = append(l.starts, c.time)
	}
	return l, 2*matched >= len(callbacks)
}

// groupByRhythm counts how many callbacks usually run back to back, and takes so
// many for a frame. Closeness alone would not do: a late frame's successor follows
// it at once.
func groupByRhythm(callbacks []call) loop {
	bursts := splitBursts(callbacks)
	size, isUsual := usualSize(bursts, len(callbacks))
	l := loop{isGuess: !isUsual}
	for _, burst := range bursts {
		for frame := range slices.Chunk(burst, size) {
			start := frame[0].time
			if len(l.starts) == 0 || start.Minus(l.starts[len(l.starts)-1]) >= backToBack {
				l.starts = append(l.starts, start)
			}
		}
	}
	return l
}

func splitBursts(callbacks []call) [][]call {
	var bursts [][]call
	var first int
	for i, c := range callbacks {
		if i+1 == len(callbacks) || c.since(callbacks[i+1].time) >= backToBack {
			bursts = append(bursts, callbacks[first:i+1])
			first = i + 1
		}
	}
	return bursts
}

// usualSize returns the size of the bursts that hold most callbacks, or else 1.
func usualSize(bursts [][]call, callbacks int) (int, bool) {
	held := map[int]int{}
	for _, burst := range bursts {
		size := len(burst)
		held[size] += size
		if recurs := held[size] > size; recurs && 2*held[size] > callbacks {
			return size, true
		}
	}
	return 1, len(bursts) == callbacks
}

// running returns the starts from where the loop got going to where it ended. A
// wait between two stretches of it stays, as the game's clock saw that.
func (l loop) running() []cell.Decimal {
	bounds := slices.Concat([]int{0}, l.afterIdle, []int{len(l.starts)})
	var first, end int
	for i := 1; i < len(bounds); i++ {
		if bounds[i]-bounds[i-1] < shortestLoop {
			continue
		}
		if end == 0 {
			first = bounds[i-1]
		}
		end = bounds[i]
	}
	// Where most frames follow a wait, waiting is how this loop runs.
	if 2*(end-first) < len(l.starts) {
		return l.starts
	}
	return l.starts[first:end]
}

// within returns the marks from the one that opens the frame of the first start
// to the one that opens that of the last.
func within(marks, starts []cell.Decimal) []cell.Decimal {
	opening := func(start cell.Decimal) int {
		i, isExact := slices.BinarySearchFunc(marks, start, Compare)
		if isExact {
			return i
		}
		return max(i-1, 0)
	}
	return marks[opening(starts[0]) : opening(starts[len(starts)-1])+1]
}
