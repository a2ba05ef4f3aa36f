package clock

import "strings"

// A Wake says when a coroutine's yield ended.
type Wake struct {
	Coroutine string
	Yield     string
	Frame     int64 // 0 if it never did
	Tick      int64 // the steps that had run by then
	// Time is the end of that frame, from the start of the trace. A clock does not know it; a replay fills it in.
	Time float64
}

func (s *scheduler) wakes() []Wake {
	var wakes []Wake
	for _, w := range s.waiters {
		for i, y := range w.Yields {
			wakes = append(wakes, Wake{Coroutine: w.Name, Yield: y.text, Frame: w.wakes[i].frame, Tick: w.wakes[i].tick})
		}
	}
	return wakes
}

// A pass is a point in the frame at which the engine wakes coroutines.
type pass int

const (
	fixedPass    pass = iota // after each fixed step
	gamePass                 // after Update, if that ran
	unscaledPass             // at the end of every frame
	passCount

	// noPass stands for a script's Update, from which a coroutine first yields.
	noPass pass = -1
)

// passTotals say how often a pass has run, and for how much time.
type passTotals struct {
	count   int64
	seconds float64
}

// A scheduler wakes coroutines as the Aego engine does.
type scheduler struct {
	totals  [passCount]passTotals
	waiters []*waiter
}

// A moment is a point in a run.
type moment struct{ frame, tick int64 }

// A waiter is a coroutine and how far it has come.
type waiter struct {
	Coroutine
	started bool
	current int        // the index of the yield that it waits on
	until   passTotals // what that yield's pass must reach
	wakes   []moment   // for each yield; zero until it ends
	woke    string     // the yields that have ended in this frame
}

func newScheduler(coroutines []Coroutine) scheduler {
	var s scheduler
	for _, c := range coroutines {
		s.waiters = append(s.waiters, &waiter{Coroutine: c, wakes: make([]moment, len(c.Yields))})
	}
	return s
}

// runFrame runs the passes of one frame, and appends what each coroutine woke from.
func (s *scheduler) runFrame(r *Row, cells []Cell) []Cell {
	now := moment{frame: r.Frame, tick: r.Tick - r.Steps}
	for range r.Steps {
		now.tick++
		s.runPass(fixedPass, 0, now)
	}
	for _, w := range s.waiters {
		if !w.started && r.Frame >= w.Start {
			w.started = true
			s.yield(w, noPass)
		}
	}
	if r.Update {
		s.runPass(gamePass, r.GameDt, now)
	}
	s.runPass(unscaledPass, r.RealDt, now)
	for _, w := range s.waiters {
		cells = append(cells, Cell{Text: w.woke})
		w.woke = ""
	}
	return cells
}

func (s *scheduler) runPass(p pass, dt float64, now moment) {
	totals := &s.totals[p]
	totals.count++
	totals.seconds += toFloat32(dt)
	for _, w := range s.waiters {
		if w.waitsOn(p) && w.until.count <= totals.count && w.until.seconds <= totals.seconds {
			w.woke = strings.TrimSpace(w.woke + " " + w.Yields[w.current].text)
			w.wakes[w.current] = now
			w.current++
			s.yield(w, p)
		}
	}
}

func (w *waiter) waitsOn(p pass) bool {
	return w.started && w.current < len(w.Yields) && w.Yields[w.current].pass == p
}

// yield makes the waiter's next yield, if it has one, from inside the given pass.
func (s *scheduler) yield(w *waiter, inside pass) {
	if w.current == len(w.Yields) {
		return
	}
	y := w.Yields[w.current]
	w.until = s.totals[y.pass]
	w.until.count += y.count
	w.until.seconds += y.seconds
	if inside != y.pass { // the first pass after the yield does not count
		w.until.count++
	}
}
