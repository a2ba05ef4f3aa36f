package frames

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/aego-tools/aego/simulate/trace/internal/cell"
	"github.com/aego-tools/aego/simulate/trace/internal/rows"
)

// A Request is what the user has said about the column. Its zero value says nothing.
type Request struct {
	Name       string // a heading, or a number from 1
	Unit       cell.Unit
	Cumulative bool
}

func (s *sample) titles() string {
	var titles []string
	for _, c := range s.all() {
		titles = append(titles, c.title())
	}
	return rows.ListNames(titles)
}

func (s *sample) askForColumn() error {
	return rows.ErrorAt(s.HeaderLine, "cannot tell which column holds the frame times; choose one with --column: %s", s.titles())
}

// find returns a column by its exact heading, else its folded one, else its number.
func (s *sample) find(want string) (*column, error) {
	index := slices.Index(s.Headings, want)
	if index < 0 && cell.Fold(want) != "" {
		index = cell.Index(s.Headings, cell.Fold(want))
	}
	if dot := strings.LastIndexByte(want, '.'); index < 0 && dot >= 0 { // a path in JSON
		index = slices.Index(s.Headings, want[dot+1:])
	}
	if index < 0 && s.IsLog { // `dt` for the label `Update dt`
		index = slices.IndexFunc(s.Headings, func(heading string) bool { return strings.HasSuffix(heading, " "+want) })
	}
	if n, err := strconv.Atoi(strings.TrimPrefix(want, unnamed)); index < 0 && err == nil && n <= len(s.Headings) {
		index = n - 1
	}
	if index < 0 {
		return nil, rows.ErrorAt(s.HeaderLine, "there is no column %q; the columns are %s", want, s.titles())
	}
	return s.column(index), nil
}

// numbers returns the numeric columns that are neither counters nor controls.
func (s *sample) numbers() []*column {
	return slices.DeleteFunc(slices.Clone(s.all()), func(c *column) bool {
		return !c.isNumeric() || s.isCounter(c) || cell.IsControl(c.heading)
	})
}

// measures returns those of the numbers that are no clocks either.
func (s *sample) measures() []*column { return slices.DeleteFunc(s.numbers(), s.isClock) }

// guess chooses the frame times of a table that no known tool wrote: the column
// with the best name, or the only numbers beside counters and clocks.
func (s *sample) guess() (*column, error) {
	numbers := s.numbers()
	measures := s.measures()
	best := s.bestNamed(len(numbers) > 0)
	switch deltas := s.callbackDeltasOver(best); {
	case len(deltas) == 1:
		return deltas[0], nil
	case len(deltas) > 1:
		return nil, s.askForColumn()
	case best != nil && best.name.Meaning == cell.Rate:
		return cmp.Or(lengthsOf(best, measures), best), nil
	case best != nil:
		return best, nil
	case len(measures) == 1:
		return measures[0], nil
	case len(numbers) == 1:
		return numbers[0], nil
	case len(s.Headings) == 1 && !s.isCounter(s.column(0)):
		return s.column(0), nil
	}
	return nil, s.askForColumn()
}

// bestNamed returns the column whose heading ranks highest, or nil.
func (s *sample) bestNamed(hasNumbers bool) *column {
	var best *column
	bestRank := cell.Unranked
	for _, c := range s.all() {
		rank := c.name.Rank
		if c.name.IsVague && c.name.Meaning == cell.Length && c.alwaysRises() { // such as `ms` beside `fps`
			rank = cell.Unranked - 1
		}
		// A `time` of dates gives way to numbers, but a `dt` of text is a column of bad cells.
		givesWay := c.name.Meaning == cell.RunningClock && hasNumbers && !c.isNumeric()
		if rank < bestRank && !givesWay {
			best = c
			bestRank = rank
		}
	}
	return best
}

// callbacks are called once a frame. Before most names such a word marks a cost, as in `update time`.
var callbacks = []string{"update", "draw", "render"}

// callbackDelta returns the name that follows the callback in a heading such as `Update dt`, the time since the last such call.
func (c *column) callbackDelta() (cell.Name, bool) {
	words := cell.Words(c.heading)
	if len(words) < 2 || !slices.Contains(callbacks, words[0]) || !c.isNumeric() {
		return cell.Name{}, false
	}
	name := cell.ParseName(strings.Join(words[1:], " "), cell.NoUnit)
	return name, name.Meaning == cell.Length && name.IsDelta()
}

// callbackDeltasOver returns the callbacks' deltas that are likelier the frames than best is. That may be nil.
func (s *sample) callbackDeltasOver(best *column) []*column {
	var deltas []*column
	for _, c := range s.all() {
		name, isDelta := c.callbackDelta()
		if isDelta && (best == nil || best.name.IsVague || name.IsUnscaled && !best.name.IsUnscaled) {
			deltas = append(deltas, c)
		}
	}
	return deltas
}

// lengthsOf returns the one of the others that gives the same frames as a column of rates, or nil. A rate is often smoothed.
func lengthsOf(rates *column, others []*column) *column {
	for _, c := range others {
		unit := cmp.Or(c.unitInCells, c.statedUnit())
		switch {
		case c == rates:
		case unit.IsTime() && agreeOnAverage(rates, c.typicalIn(unit)):
			return c
		case unit == cell.NoUnit && c.holdsFractions() && (areInverse(rates, c, 1) || areInverse(rates, c, 1e3)):
			return c
		}
	}
	return nil
}

// typicalIn returns the median of the cells in seconds, taking those that name no unit to be in that one.
func (c *column) typicalIn(unit cell.Unit) float64 {
	if c.unitInCells != cell.NoUnit {
		return lowerMedian(c.values)
	}
	return lowerMedian(c.values) * unit.Seconds()
}

func agreeOnAverage(rates *column, length float64) bool {
	share := lowerMedian(rates.values) * length
	return share > lowestShare && share < highestShare
}

// areInverse reports whether, in three rows of four, a rate times a length is
// about that product. A column without a unit must not agree by chance.
func areInverse(rates, lengths *column, product float64) bool {
	agreeing := 0
	for i, rate := range rates.parsed {
		if share := rate.Decimal().Float() * lengths.parsed[i].Decimal().Float() / product; share > 0.93 && share < 1.07 {
			agreeing++
		}
	}
	return agreeing > 0 && 4*agreeing >= 3*len(rates.values)
}
