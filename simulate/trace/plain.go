package trace

import (
	"cmp"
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
	t.counted = index > 0 && t.isCounter(0) && t.isNumeric(0)
	t.stream(c, sideReader(t, c))
	return nil
}

func (in *input) noTable() error {
	if len(in.lines) == 0 && len(in.head) > maxLine {
		return in.errorf(1, "%v", errLongLine)
	}
	if first := slices.IndexFunc(in.lines, func(l headLine) bool { return !l.comment }); first >= 0 {
		return in.errorf(in.lines[first].number, "the trace has no frames; expected numbers, such as 16.7, below %s", excerpt(in.lines[first].text))
	}
	if !in.whole {
		return in.errorf(0, "the first 1 MiB holds only comments and empty lines; remove them")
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
	return isCounterName(t.columns[index]) || len(t.columns) > 1 && (countsUp(cells) || index == 0 && len(cells) == 1 && allDigits([]byte(cells[0])))
}

const splitNumber = "a row has more cells than the header, as if commas both separated cells and stood inside numbers; " +
	"save the file with semicolons, quotes or decimal points"

// checkDecimalCommas refuses `1,16,7` under `frame,dt`, which would read as 16.
func (t *table) checkDecimalCommas(index int) error {
	if t.layout.sep != ',' {
		return nil
	}
	split, longer, line := 0, 0, int64(0)
	for i, row := range t.sample {
		if len(row) > len(t.columns) {
			longer++
			if next := row[index+1]; row[index] != "" && next != "" && allDigits([]byte(row[index]+strings.Replace(next, ".", "", 1))) {
				split, line = split+1, cmp.Or(line, t.sampleLines[i])
			}
		}
	}
	t.tidy = longer == 0 && index == len(t.columns)-1
	if split == 0 || t.opts.Column != "" && 2*split <= len(t.sample) {
		return nil
	}
	return t.errorf(line, "%s", splitNumber)
}
