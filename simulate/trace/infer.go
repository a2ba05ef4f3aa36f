package trace

import (
	"fmt"
	"slices"
	"strings"
)

// sampledNumbers returns the sample of c: all of it, with units that cells name
// applied, and the cells that name none. stated is the first unit named.
func (t *table) sampledNumbers(c *column) (all, bare []float64, stated unit) {
	for _, cell := range t.sampled(c.index) {
		if q, ok := c.parse([]byte(cell)); ok && !q.negative {
			if all = append(all, decimal{q.digits, q.exp + q.unit.exp()}.float()); q.unit == noUnit {
				bare = append(bare, q.float())
			} else if stated == noUnit {
				stated = q.unit
			}
		}
	}
	return all, bare, stated
}

// settle decides, from the sample, whether c is a running clock and what its unit is.
func (t *table) settle(c *column) error {
	all, bare, stated := t.sampledNumbers(c)
	base, _ := parseName(c.name)
	switch rises, falls := trend(all); {
	case c.cumulative && c.unit == perSecond:
		return t.errorf(0, "a frame rate cannot be a running clock; leave out --cumulative or choose another --column")
	case c.cumulative || c.unit == perSecond:
	// A long run may fall now and then: a clock that was reset is then refused at that row.
	case isClockName(base) && 2*rises >= len(all) && rises > 0 && 6*falls <= rises:
		c.cumulative = true
	case isClockName(base) && rises > 2*falls, rises >= 9 && falls == 0 && !strings.Contains(base, "frame") && !isDeltaName(base):
		t.warnOfClock(c)
	}
	if c.cumulative && len(bare) > 0 {
		for i := range bare[1:] {
			bare[i] = bare[i+1] - bare[i]
		}
		bare = bare[:len(bare)-1]
	}
	guessed, median := unitOfMedian(bare)
	switch {
	case median == 0 && stated != noUnit && !c.forced:
		c.unit = stated
	case c.unit != noUnit:
		t.warnOfGroups(c, median)
	case median == 0 && (!t.whole || len(t.sample) == sampleRows):
		return t.errorf(t.header, "the first rows of %q hold no frame time above 0, so its unit cannot be told; give it with --unit", c.name)
	case guessed != noUnit:
		c.unit = guessed
	case isDeltaName(base):
		c.unit = seconds
	default:
		return t.errorf(t.header, "a typical frame in %q is %.3g, which could be seconds or milliseconds; say which with --unit s or --unit ms", c.name, median)
	}
	return nil
}

func isDeltaName(base string) bool {
	return strings.HasSuffix(base, "dt") || strings.Contains(base, "delta")
}

func trend(values []float64) (rises, falls int) {
	for i := 1; i < len(values); i++ {
		if values[i] > values[i-1] {
			rises++
		} else if values[i] < values[i-1] {
			falls++
		}
	}
	return rises, falls
}

func (t *table) warnOfClock(c *column) {
	t.warnings = append(t.warnings, fmt.Sprintf("%q rises like a running clock, yet was read as frame times; if it is a clock, add --cumulative", c.name))
}

// warnOfGroups speaks up when `16,667` was read as a decimal and gives frames
// that no game has.
func (t *table) warnOfGroups(c *column, median float64) {
	cells := t.sampled(c.index)
	if c.unit >= microseconds && c.unit != perSecond && median < 1000 && !c.cumulative && len(cells) > 0 &&
		!slices.ContainsFunc(cells, func(cell string) bool { return !isGrouped([]byte(cell)) }) {
		t.warnings = append(t.warnings, fmt.Sprintf("%q in %q was read as a decimal, which makes a typical frame %.5g %s; "+
			"if that is a thousands separator, save the file without it", cells[0], c.name, median, c.unit))
	}
}
