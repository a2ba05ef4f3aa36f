package frames

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/aego-tools/aego/simulate/trace/internal/cell"
	"github.com/aego-tools/aego/simulate/trace/internal/rows"
)

// A column is what a table's sample shows of the cells under one heading.
type column struct {
	index   int
	heading string // may be empty
	name    cell.Name
	// unitBelow is the one that the line of units gives.
	unitBelow cell.Unit
	cells     []string // without the missing ones
	holds     rows.Content
	style     cell.Style

	// parsed has a cell for each row of the sample.
	parsed []rows.Cell
	// values are the numbers among those, in seconds where a cell names a unit of time.
	values       []float64
	unitInCells  cell.Unit // the first that one names
	rises, falls int       // from one value to the next
	fractions    int       // values that have a unit or are no whole numbers
}

// A sample is a table's first rows, by column.
type sample struct {
	*rows.Sample
	columns []*column // each is made when it is first wanted
}

func newSample(s *rows.Sample) *sample {
	return &sample{Sample: s, columns: make([]*column, len(s.Headings))}
}

// all returns every column.
func (s *sample) all() []*column {
	for i := range s.columns {
		s.column(i)
	}
	return s.columns
}

// named returns the column of the first of the folded names that is there, or nil.
func (s *sample) named(folded ...string) *column {
	if index := cell.Index(s.Headings, folded...); index >= 0 {
		return s.column(index)
	}
	return nil
}

func (s *sample) column(index int) *column {
	if s.columns[index] != nil {
		return s.columns[index]
	}
	c := &column{index: index, heading: s.Headings[index], cells: s.Cells(index)}
	s.columns[index] = c
	if index < len(s.Units) {
		c.unitBelow = cell.UnitIn(s.Units[index])
	}
	c.style = cell.StyleOf(c.cells)
	if s.IsJSON && c.style.IsWhole() {
		c.style = cell.Points
	}
	if len(c.cells) > 0 {
		if _, isStamp := cell.ParseStamp([]byte(c.cells[0])); isStamp {
			c.holds = rows.TimesOfDay
		}
	}
	c.parse(s.Rows)
	c.name = cell.ParseName(c.heading, c.unitInCells)
	return c
}

func (c *column) parse(sampled [][]string) {
	reader := c.selected()
	c.parsed = make([]rows.Cell, len(sampled))
	var last cell.Decimal
	for i, row := range sampled {
		if c.index < len(row) {
			c.parsed[i] = reader.Parse([]byte(row[c.index]))
		}
		parsed := c.parsed[i]
		if !parsed.HasNumber() {
			continue
		}
		value := parsed.Decimal().In(parsed.Unit)
		if rise := value.Minus(last); len(c.values) > 0 && rise > 0 {
			c.rises++
		} else if len(c.values) > 0 && rise < 0 {
			c.falls++
		}
		last = value
		c.values = append(c.values, value.Float())
		c.unitInCells = cmp.Or(c.unitInCells, parsed.Unit)
		if _, isCount := parsed.Count(); !isCount {
			c.fractions++
		}
	}
}

// selected returns how a table is to read the column.
func (c *column) selected() rows.Column {
	return rows.Column{Index: c.index, Holds: c.holds, Style: c.style}
}

// unnamed precedes the number of a column without a heading.
const unnamed = "column "

// title returns what messages call the column.
func (c *column) title() string { return cmp.Or(c.heading, unnamed+strconv.Itoa(c.index+1)) }

// statedUnit returns the unit that the line of units or the heading gives, or NoUnit.
func (c *column) statedUnit() cell.Unit { return cmp.Or(c.unitBelow, c.name.Unit) }

// isNumeric reports whether at least half of the cells are numbers.
func (c *column) isNumeric() bool {
	numbers := 0
	for _, parsed := range c.parsed {
		if parsed.HasNumber() || parsed.State == rows.Negative {
			numbers++
		}
	}
	return c.holds == rows.Numbers && numbers > 0 && 2*numbers >= len(c.cells)
}

func (c *column) holdsFractions() bool { return 2*c.fractions > len(c.cells) }

// manyRises in a row do not happen by chance.
const manyRises = 9

func (c *column) alwaysRises() bool { return c.rises >= manyRises && c.falls == 0 }

// risesSteadily allows for a clock that is reset now and then.
func (c *column) risesSteadily() bool { return c.rises > 0 && 6*c.falls <= c.rises }

// lowerMedian is that of the first 1,000 values above 0, or 0 if there are none.
func lowerMedian(values []float64) float64 {
	values = slices.DeleteFunc(slices.Clone(values), func(x float64) bool { return x <= 0 })
	values = values[:min(len(values), 1000)]
	if len(values) == 0 {
		return 0
	}
	slices.Sort(values)
	return values[(len(values)-1)/2]
}
