package column

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/aego-tools/aego/simulate/trace/internal/fault"
	"github.com/aego-tools/aego/simulate/trace/internal/number"
)

// A Request is what the user has said about the column. Its zero value says nothing.
type Request struct {
	Name       string // a heading, or a number from 1
	Unit       number.Unit
	Cumulative bool
}

// Choose returns the column that was asked for or, without one, the first of the
// folded names that is there.
func (s *Sample) Choose(request Request, folded ...string) (int, error) {
	if request.Name != "" {
		return s.find(request.Name)
	}
	if index := Index(s.Headings, folded...); index >= 0 {
		return index, nil
	}
	return 0, fault.At(s.HeaderLine, "cannot tell which column holds the frame times; choose one with --column: %s", s.listNames())
}

// find returns a column by its exact heading, else its folded one, else its number.
func (s *Sample) find(want string) (int, error) {
	if index := slices.Index(s.Headings, want); index >= 0 {
		return index, nil
	}
	if index := Index(s.Headings, Fold(want)); index >= 0 && Fold(want) != "" {
		return index, nil
	}
	if dot := strings.LastIndexByte(want, '.'); dot >= 0 && slices.Contains(s.Headings, want[dot+1:]) { // a path in JSON
		return slices.Index(s.Headings, want[dot+1:]), nil
	}
	n, err := strconv.Atoi(strings.TrimPrefix(want, unnamed))
	if err != nil || n < 1 || n > len(s.Headings) {
		return 0, fault.At(s.HeaderLine, "there is no column %q; the columns are %s", want, s.listNames())
	}
	return n - 1, nil
}

// Guess chooses the frame times of a table that no known tool wrote: the column
// with the best name, or the only numbers that are no counter.
func (s *Sample) Guess(request Request) (int, error) {
	if request.Name != "" {
		return s.find(request.Name)
	}
	var numeric []int
	for i, heading := range s.Headings {
		if s.IsNumeric(i) && !s.IsCounter(i) && !IsControl(heading) {
			numeric = append(numeric, i)
		}
	}
	best := s.bestNamed(len(numeric) > 0)
	switch deltas := s.callbackDeltasOver(best); {
	case len(deltas) == 1:
		return deltas[0], nil
	case len(deltas) > 1:
		return s.Choose(request)
	case best >= 0:
		return s.preferLengths(best, numeric), nil
	case len(numeric) == 1:
		return numeric[0], nil
	case len(s.Headings) == 1 && !s.IsCounter(0):
		return 0, nil
	}
	return s.Choose(request)
}

// bestNamed returns the column whose heading ranks highest, or -1.
func (s *Sample) bestNamed(hasNumbers bool) int {
	best := -1
	bestRank := len(knownNames)
	for i := range s.Headings {
		n := s.name(i)
		if n.isVague && n.meaning == frameLength && s.alwaysRises(i) { // such as `ms` beside `fps`
			n.rank = len(knownNames) - 1
		}
		if n.meaning == unknown || n.rank >= bestRank {
			continue
		}
		// A `time` of dates gives way to numbers, but a `dt` of text is a column of bad cells.
		if n.meaning == runningClock && hasNumbers && !s.IsNumeric(i) {
			continue
		}
		best = i
		bestRank = n.rank
	}
	return best
}

// callbacks are called once a frame. Before most names such a word marks a cost, as in `update time`.
var callbacks = []string{"update", "draw", "render"}

// callbackDeltasOver returns the columns such as `Update dt`, the time since the last
// such call, that are likelier the frames than best is. That may be -1.
func (s *Sample) callbackDeltasOver(best int) []int {
	var deltas []int
	for i, heading := range s.Headings {
		list := words(heading)
		if len(list) < 2 || !slices.Contains(callbacks, list[0]) || !s.IsNumeric(i) {
			continue
		}
		n := parseName(strings.Join(list[1:], " "))
		if n.meaning != frameLength || !n.isDelta() {
			continue
		}
		if best < 0 || s.name(best).isVague || n.isUnscaled && !s.name(best).isUnscaled {
			deltas = append(deltas, i)
		}
	}
	return deltas
}

// preferLengths returns, in place of a column of rates, one of the others that
// gives the same frames as lengths. A rate is often smoothed.
func (s *Sample) preferLengths(best int, others []int) int {
	if s.name(best).meaning != frameRate {
		return best
	}
	rates := s.values(best).all
	rate := lowerMedian(rates)
	for _, i := range others {
		v := s.values(i)
		length := lowerMedian(v.all)
		if v.stated == number.NoUnit {
			length *= number.Decimal{Digits: 1}.In(s.name(i).unit).Float()
		}
		share := rate * length
		agrees := share > 0.9 && share < 1.1
		if hasUnit := isTime(cmp.Or(v.stated, s.name(i).unit)); !hasUnit {
			agrees = s.holdsFractions(i) && (areInverse(rates, v.all, 1) || areInverse(rates, v.all, 1e3))
		}
		if agrees && !s.alwaysRises(i) {
			return i
		}
	}
	return best
}

// areInverse reports whether, in three rows of four, a rate times a length is
// about that product. A column without a unit must not agree by chance.
func areInverse(rates, lengths []float64, product float64) bool {
	agreeing := 0
	for i := range min(len(rates), len(lengths)) {
		if share := rates[i] * lengths[i] / product; share > 0.93 && share < 1.07 {
			agreeing++
		}
	}
	return agreeing > 0 && 4*agreeing >= 3*len(rates)
}
