package trace

import (
	"fmt"
	"slices"
	"strings"
)

func openPlain(in *input) error {
	l := in.plainLayout()
	if len(l.columns) == 0 {
		return in.noTable()
	}
	t := in.newTable(l)
	index, err := t.plainColumn()
	if err != nil {
		return err
	}
	if err := t.checkDecimalCommas(index); err != nil {
		return err
	}
	c := t.newColumn(index, noUnit)
	if err := t.settle(c); err != nil {
		return err
	}
	side := newSideColumns(t, c)
	if t.counted = index > 0 && t.isCounter(0) && t.isNumeric(0); side.last < 0 {
		t.stream(c, nil)
	} else {
		t.stream(c, side.read)
		t.need = max(t.need, side.last+1)
	}
	return nil
}

func (in *input) noTable() error {
	if len(in.lines) == 0 && !in.whole {
		return in.errorf(1, "%v", errLongLine)
	}
	if first := slices.IndexFunc(in.lines, func(l headLine) bool { return !l.comment }); first >= 0 {
		return in.errorf(in.lines[first].number, "the trace has no frames; expected numbers, such as 16.7, below %s", excerpt(in.lines[first].text))
	}
	return in.errorf(0, "the trace has no frames; expected a frame time on each line")
}

// plainColumn chooses the frame times: by name, or as the only numbers that are no counter.
func (t *table) plainColumn() (int, error) {
	if t.opts.Column != "" {
		return t.choose()
	}
	var named, numeric []int
	for i, name := range t.columns {
		if rank(name) >= 0 {
			named = append(named, i)
		}
		if t.isNumeric(i) && !t.isCounter(i) && !isSideColumn(name) {
			numeric = append(numeric, i)
		}
	}
	slices.SortStableFunc(named, func(a, b int) int { return rank(t.columns[a]) - rank(t.columns[b]) })
	// A `time` of dates is no running clock, but a `dt` of text is a column of bad cells.
	named = slices.DeleteFunc(named, func(i int) bool {
		base, _ := parseName(t.columns[i])
		return isClockName(base) && !t.isNumeric(i) && len(numeric) > 0
	})
	switch {
	case len(named) > 0:
		return named[0], nil
	case len(numeric) == 1:
		return numeric[0], nil
	case len(t.columns) == 1 && !isCounterName(t.columns[0]):
		return 0, nil
	}
	return t.choose()
}

func (t *table) isNumeric(index int) bool {
	cells, numbers := t.sampled(index), 0
	for _, cell := range cells {
		if isNumber(cell) {
			numbers++
		}
	}
	return numbers > 0 && 2*numbers >= len(cells)
}

func isCounterName(name string) bool {
	return name == "#" || slices.Contains([]string{"frame", "frames", "frameno", "framenumber", "frameindex", "framecount", "index"}, fold(name))
}

func (t *table) isCounter(index int) bool {
	cells := t.sampled(index)
	return len(t.columns) > 1 && (isCounterName(t.columns[index]) || countsUp(cells) || index == 0 && len(cells) == 1 && allDigits([]byte(cells[0])))
}

// checkDecimalCommas refuses `1,16,7` under `frame,dt`, which would read as 16.
func (t *table) checkDecimalCommas(index int) error {
	split := 0
	for _, row := range t.sample {
		if n := len(row); n > len(t.columns) && row[index+1] != "" && allDigits([]byte(row[index]+row[index+1])) {
			split++
		}
	}
	if t.layout.sep != ',' || split == 0 || t.opts.Column != "" && 2*split <= len(t.sample) {
		return nil
	}
	return t.errorf(t.header, "some rows have more cells than the header, as if commas both separated cells and stood inside numbers; "+
		"save the file with semicolons, quotes or decimal points")
}

// settle decides, from the sample, whether c is a running clock and what its unit is.
func (t *table) settle(c *column) error {
	var bare []float64
	var stated unit
	all := []float64{}
	for _, cell := range t.sampled(c.index) {
		if q, ok := c.parse([]byte(cell)); ok && !q.negative {
			if all = append(all, decimal{q.digits, q.exp + q.unit.exp()}.float()); q.unit == noUnit {
				bare = append(bare, q.float())
			} else if stated == noUnit {
				stated = q.unit
			}
		}
	}
	base, _ := parseName(c.name)
	switch rises := risesLikeAClock(all); {
	case c.cumulative && c.unit == perSecond:
		return t.errorf(0, "a frame rate cannot be a running clock; leave out --cumulative or choose another --column")
	case rises && isClockName(base) && c.unit != perSecond:
		c.cumulative = true
	case rises && !c.cumulative && len(all) >= 10 && (rank(c.name) < 0 || base == bareUnit || base == "real" || base == "wall"):
		t.warnings = append(t.warnings, fmt.Sprintf("%q only rises, yet was read as frame times; if it is a running clock, add --cumulative", c.name))
	}
	if len(bare) == 0 && stated != noUnit && !c.forced {
		c.unit = stated
	}
	if c.unit != noUnit {
		return nil
	}
	if c.cumulative && len(bare) > 0 {
		for i := range bare[1:] {
			bare[i] = bare[i+1] - bare[i]
		}
		bare = bare[:len(bare)-1]
	}
	var median float64
	if c.unit, median = unitOfMedian(bare); c.unit == noUnit && (base == "dt" || strings.Contains(base, "delta")) {
		c.unit = seconds
	}
	if c.unit == noUnit {
		return t.errorf(t.header, "a typical frame in %q is %.3g, which could be seconds or milliseconds; say which with --unit s or --unit ms", c.name, median)
	}
	return nil
}

// risesLikeAClock allows a long run one fall, so that a clock that was reset is
// refused at that row and not read as ever longer frames.
func risesLikeAClock(values []float64) bool {
	rises, falls := 0, 0
	for i := 1; i < len(values); i++ {
		if values[i] > values[i-1] {
			rises++
		} else if values[i] < values[i-1] {
			falls++
		}
	}
	return 2*rises > len(values)-1 && rises > 0 && 6*falls <= rises
}
