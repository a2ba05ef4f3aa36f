package trace

import (
	"slices"

	"github.com/aego-tools/aego/internal/words"
	"github.com/aego-tools/aego/simulate/trace/internal/cell"
	"github.com/aego-tools/aego/simulate/trace/internal/rows"
)

// An openingTable is the start of a file, cut at one separator.
type openingTable struct {
	headings []string
	lines    [][]string
}

// tablesIn cuts the lines at each separator that the header holds. The header is
// the last line before the data.
func tablesIn(lines []rows.Line) []openingTable {
	start := slices.IndexFunc(lines, rows.Line.IsData)
	if start < 1 {
		return nil
	}
	var tables []openingTable
	for _, sep := range append([]byte(rows.Delimiters), rows.Spaces) {
		t := openingTable{headings: lines[start-1].Cells(sep)}
		if len(t.headings) < 2 {
			continue
		}
		for _, line := range lines[start:] {
			t.lines = append(t.lines, line.Cells(sep))
		}
		tables = append(tables, t)
	}
	return tables
}

func anyTable(matches func(openingTable) bool) func(opening) bool {
	return func(o opening) bool { return slices.ContainsFunc(o.tables, matches) }
}

// cells returns a column's, from the rows that reach it.
func (t openingTable) cells(index int) []string {
	var cells []string
	for _, row := range t.lines {
		if index < len(row) {
			cells = append(cells, row[index])
		}
	}
	return cells
}

// count returns how many headings match once they are folded.
func (t openingTable) count(pattern words.LazyRegexp) int {
	count := 0
	for _, heading := range t.headings {
		if pattern().MatchString(cell.Fold(heading)) {
			count++
		}
	}
	return count
}

// mayHoldFrames reports whether frame times could be read from a column, other than
// those whose folded names the lookalike is expected to have.
func (t openingTable) mayHoldFrames(expected ...words.LazyRegexp) bool {
	return slices.ContainsFunc(t.headings, func(heading string) bool {
		isExpected := func(pattern words.LazyRegexp) bool { return pattern().MatchString(cell.Fold(heading)) }
		return cell.IsKnown(heading) && !slices.ContainsFunc(expected, isExpected)
	})
}

// These match folded headings.
var (
	runLength     = words.Pattern(`^(duration|time|date)`)
	rateStatistic = words.Pattern(`^(average|avg|min|max|\d.*(percentile|low)).*fps$`)

	timeStamp     = words.Pattern(`^timestamp`)
	headsetPoll   = words.Pattern(`^(averageframerate|(stale|early)frame.*|screentearcount)$`)
	headsetSensor = words.Pattern(`^(battery.*|displayrefreshrate|[cg]pu(level|utilization.*|frequency.*)|` +
		`eyebuffer.*|foveationlevel|(app|timewarp)gputime.*|availablememory.*)$`)
)

// isPresentMonSummary knows a row for a whole run: a total of frames, and statistics
// of their rate. In a log of frames, such a total would count up.
func isPresentMonSummary(t openingTable) bool {
	total := cell.Index(t.headings, "totalframes")
	if total < 0 || t.count(rateStatistic) == 0 || t.mayHoldFrames(runLength, rateStatistic) {
		return false
	}
	totals := t.cells(total)
	return len(totals) < 2 || !cell.CountsUp(totals)
}

// isOVRMetrics knows a headset's figures for an interval, beside a time stamp alone.
func isOVRMetrics(t openingTable) bool {
	polls := t.count(headsetPoll)
	return polls > 0 && polls+t.count(headsetSensor) > 1 && !t.mayHoldFrames(timeStamp, headsetPoll, headsetSensor)
}

var bracketedUnit = words.Pattern(`\[([^\]]+)\]$`)

// isHWiNFO knows a date, a time of day and readings with their units in brackets.
// A game may log just those too, so the rows must also be much further apart than frames.
func isHWiNFO(t openingTable) bool {
	const (
		timeColumn   = 1
		shortestPoll = 0.2 // seconds; faster polls are left for the file's own clock to put in doubt
	)
	gap := medianGap(t.cells(timeColumn))
	hasSensor := false
	for i, heading := range t.headings {
		bracketed := bracketedUnit().FindStringSubmatch(heading)
		if bracketed == nil {
			continue
		}
		unit := cell.UnitNamed([]byte(bracketed[1]))
		if unit.IsTime() && cell.IsKnown(heading) && median(numbersIn(t.cells(i)))*unit.Seconds() > gap/2 {
			return false // the frames are just slow
		}
		hasSensor = hasSensor || !unit.IsTime()
	}
	return hasSensor && gap >= shortestPoll
}

// medianGap returns the usual seconds between times of day, or 0 if there are none.
func medianGap(cells []string) float64 {
	var gaps []float64
	for i := 1; i < len(cells); i++ {
		earlier, hasEarlier := cell.ParseStamp([]byte(cells[i-1]))
		later, hasLater := cell.ParseStamp([]byte(cells[i]))
		if hasEarlier && hasLater {
			gaps = append(gaps, later.Minus(earlier))
		}
	}
	return median(gaps)
}

// numbersIn returns the number of each cell, or 0 for one that holds none.
func numbersIn(cells []string) []float64 {
	style := cell.StyleOf(cells)
	var numbers []float64
	for _, text := range cells {
		q, _ := style.Parse([]byte(text))
		numbers = append(numbers, q.Float())
	}
	return numbers
}

// median returns the lower median, or 0 of nothing.
func median(numbers []float64) float64 {
	if len(numbers) == 0 {
		return 0
	}
	return slices.Sorted(slices.Values(numbers))[(len(numbers)-1)/2]
}
