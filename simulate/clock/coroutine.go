package clock

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// A Yield is what a coroutine waits for.
type Yield struct {
	text    string
	pass    int
	count   int64   // passes
	seconds float64 // rounded to float32, as the engine holds it
}

// The passes that wake coroutines.
const (
	fixedPass = iota
	gamePass
	unscaledPass
	noPass
)

// Yields lists the forms that [ParseYield] reads.
func Yields() []string {
	return []string{"wait(SECONDS)", "waitUnscaled(SECONDS)", "frames(N)", "fixed(N)"}
}

// ParseYield reads a yield such as `wait(0.5)`.
func ParseYield(text string) (Yield, error) {
	y := Yield{text: strings.Join(strings.Fields(text), ""), count: 1}
	name, argument, _ := strings.Cut(y.text, "(")
	argument, closed := strings.CutSuffix(argument, ")")
	x, err := strconv.ParseFloat(argument, 64)
	kind := slices.IndexFunc(Yields(), func(form string) bool { return strings.HasPrefix(form, name+"(") })
	counts := kind >= 2
	switch {
	case kind < 0 || !closed:
		return y, fmt.Errorf("%q is not a yield; the yields are %s", text, strings.Join(Yields(), ", "))
	case err != nil || math.IsNaN(x) || math.Abs(x) > 1e9 || counts && x != math.Trunc(x):
		return y, fmt.Errorf("%q must be written %s, with a plain number up to 1e9", text, Yields()[kind])
	}
	y.pass = []int{gamePass, unscaledPass, gamePass, fixedPass}[kind]
	if counts {
		y.count = max(int64(x), 1)
	} else if y.seconds = toFloat32(x); y.seconds <= 0 {
		y.pass, y.seconds = gamePass, 0
	}
	return y, nil
}

// String returns the yield as it was written, without spaces.
func (y Yield) String() string { return y.text }

// A Wake says when a coroutine's yield ended.
type Wake struct {
	Coroutine string
	Yield     string
	Frame     int64 // 0 if it never did
}

// Wakes lists every yield of the clock's coroutines, in order.
func Wakes(c Clock) []Wake {
	var wakes []Wake
	if s, ok := c.(*stage); ok {
		for _, w := range s.waiters {
			for i, y := range w.Yields {
				wakes = append(wakes, Wake{w.Name, y.text, w.ended[i]})
			}
		}
	}
	return wakes
}

type scheduler struct {
	passes [noPass]struct {
		counter int64
		sum     float64
	}
	waiters []*waiter
}

type waiter struct {
	Coroutine
	started  bool
	next     int // index of the yield that it waits on
	due      int64
	deadline float64
	ended    []int64
	woke     string
}

func newScheduler(coroutines []Coroutine) scheduler {
	var s scheduler
	for _, c := range coroutines {
		s.waiters = append(s.waiters, &waiter{Coroutine: c, ended: make([]int64, len(c.Yields))})
	}
	return s
}

// schedule runs the passes of one frame, and appends what each coroutine woke from.
func (s *scheduler) schedule(r *Row, cells []Cell) []Cell {
	for range r.Steps {
		s.pass(fixedPass, 0, r.Frame)
	}
	for _, w := range s.waiters {
		if !w.started && r.Frame >= w.Start {
			w.started = true
			s.yield(w, noPass)
		}
	}
	if r.Update {
		s.pass(gamePass, r.GameDt, r.Frame)
	}
	s.pass(unscaledPass, r.RealDt, r.Frame)
	for _, w := range s.waiters {
		cells, w.woke = append(cells, Cell{Text: w.woke}), ""
	}
	return cells
}

func (s *scheduler) pass(pass int, dt float64, frame int64) {
	p := &s.passes[pass]
	p.counter++
	p.sum += toFloat32(dt)
	for _, w := range s.waiters {
		if w.started && w.next < len(w.Yields) && w.Yields[w.next].pass == pass && w.due <= p.counter && w.deadline <= p.sum {
			w.woke = strings.TrimSpace(w.woke + " " + w.Yields[w.next].text)
			w.ended[w.next] = frame
			w.next++
			s.yield(w, pass)
		}
	}
}

// yield makes the waiter's next yield, from inside the given pass.
func (s *scheduler) yield(w *waiter, inside int) {
	if w.next == len(w.Yields) {
		return
	}
	y := w.Yields[w.next]
	p := s.passes[y.pass]
	w.due, w.deadline = p.counter+y.count, p.sum+y.seconds
	if inside != y.pass {
		w.due++
	}
}
