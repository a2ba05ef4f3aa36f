package simulate

import (
	"cmp"
	"math"
	"slices"
)

// A recurrence tells whether most of some moments come at even intervals, whatever strays
// lie among them. It follows a few guesses at once, in bounded memory. It may be copied.
type recurrence struct {
	count   int64
	recent  [2]float64 // the latest moments, last first
	guesses [12]periodGuess
}

// A periodGuess follows the moments that keep to one period. Its zero value is unused.
type periodGuess struct {
	last      float64 // the moment that the next interval starts from
	intervals int64
	sum       float64 // of the intervals
	born      int64   // how many moments came before its first
}

// periodSlack is the share by which an interval may differ from its period.
const periodSlack = 0.15

func (g *periodGuess) period() float64 { return g.sum / float64(g.intervals) }

func (g *periodGuess) fits(interval float64) bool {
	return math.Abs(interval-g.period()) <= periodSlack*g.period()
}

// follow passes over a moment that is early, as a stray, and starts afresh from one that is late.
func (g *periodGuess) follow(moment float64) {
	interval := moment - g.last
	if g.fits(interval) {
		g.intervals++
		g.sum += interval
		g.last = moment
	} else if interval > g.period() {
		g.last = moment
	}
}

func (r *recurrence) add(moment float64) {
	for i := range r.guesses {
		if r.guesses[i].intervals > 0 {
			r.guesses[i].follow(moment)
		}
	}
	for back, earlier := range r.recent[:min(r.count, int64(len(r.recent)))] {
		r.guess(periodGuess{last: moment, intervals: 1, sum: moment - earlier, born: r.count - int64(back) - 1})
	}
	r.recent = [...]float64{moment, r.recent[0]}
	r.count++
}

// guess puts a new guess in place of the one that has come true least often, unless it is followed already.
func (r *recurrence) guess(fresh periodGuess) {
	success := func(g *periodGuess) float64 { return float64(g.intervals) / float64(r.count-g.born) }
	weakest := &r.guesses[0]
	for i := range r.guesses {
		g := &r.guesses[i]
		if g.intervals > 0 && g.last == fresh.last && g.fits(fresh.sum) {
			return
		}
		if success(g) < success(weakest) {
			weakest = g
		}
	}
	*weakest = fresh
}

// period returns the mean interval of the even moments, and how many they are.
// Both are 0 unless those are at least five, and three quarters of all.
func (r *recurrence) period() (seconds float64, moments int64) {
	const fewest = 5
	best := slices.MaxFunc(r.guesses[:], func(a, b periodGuess) int { return cmp.Compare(a.intervals, b.intervals) })
	moments = best.intervals + 1
	if moments < fewest || 4*moments < 3*r.count {
		return 0, 0
	}
	return best.period(), moments
}
