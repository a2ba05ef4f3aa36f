package timing

import (
	"fmt"
	"slices"
	"strings"

	"github.com/aego-tools/aego/internal/term"
	"github.com/aego-tools/aego/internal/words"
	"github.com/aego-tools/aego/simulate"
)

// A Replay is one trace under one variant, once it has ended.
type Replay struct {
	Setup
	Variant string // as the user gave it
	Result  simulate.Result
}

// A Comparison holds, for each trace, its replay under each variant. There is at
// least one of each.
type Comparison [][]Replay

// A compareColumn is a replay with its place in the comparison.
type compareColumn struct {
	Replay
	number         string // such as "[2]"
	trace, variant int
}

func (c Comparison) columns() []compareColumn {
	var columns []compareColumn
	for t, replays := range c {
		for v, r := range replays {
			columns = append(columns, compareColumn{Replay: r, number: fmt.Sprintf("[%d]", len(columns)+1), trace: t, variant: v})
		}
	}
	return columns
}

func (c Comparison) hasSeveralTraces() bool   { return len(c) > 1 }
func (c Comparison) hasSeveralVariants() bool { return len(c[0]) > 1 }

// A contest is the columns that are held against each other, and all against the first.
type contest struct {
	columns  []compareColumn
	entrants []entrant
	rows     []FigureRow
}

// contests returns one for each trace if there are several variants too, and otherwise one of all the columns.
func (c Comparison) contests() []contest {
	columns := c.columns()
	isHeadless := len(filter(columns, func(column compareColumn) bool { return !column.Trace.Headless })) == 0
	entrants := entrantsOf(convert(columns, func(column compareColumn) simulate.Summary { return column.Result.Summary }), isHeadless)
	size := len(columns)
	if c.hasSeveralVariants() {
		size = len(c[0])
	}
	var contests []contest
	for first := 0; first < len(columns); first += size {
		one := contest{columns: columns[first : first+size], entrants: entrants[first : first+size]}
		for i := range one.entrants {
			one.entrants[i].hidesLoss = one.howLossIsHidden(i) != ""
		}
		one.rows = compareFigures(one.entrants)
		contests = append(contests, one)
	}
	return contests
}

// faultOf describes a wrong speed that no judged figure shows, or returns "".
func faultOf(column compareColumn) string {
	result := column.Result
	slow := slices.IndexFunc(result.Findings, func(f simulate.Finding) bool { return f.Kind == "slow" })
	if slow >= 0 && result.Summary.LostTime == 0 {
		return result.Findings[slow].Account
	}
	return result.SpeedFault()
}

// howLossIsHidden says why a column's lost time cannot be compared with the others', or returns "".
// A clock that counts frames falls behind without losing any time.
func (c contest) howLossIsHidden(index int) string {
	column := c.columns[index]
	losesByTheClock := func(other compareColumn) bool {
		return !other.Run.Limits().FollowsFrames && other.Result.Summary.LostTime > 0
	}
	switch {
	case !column.Run.Limits().FollowsFrames || column.Result.Summary.LostTime > 0:
		return ""
	case faultOf(column) != "":
		return fmt.Sprintf("Lost time is not judged: %s counts frames, so it loses none.", column.number)
	case slices.ContainsFunc(c.columns, losesByTheClock):
		return fmt.Sprintf("Lost time is not judged: %s counts frames, so it falls behind in a long one without losing any.", column.number)
	}
	return ""
}

func (c Comparison) figures() []FigureRow {
	contests := c.contests()
	rows := contests[0].rows
	for _, other := range contests[1:] {
		for i := range rows {
			rows[i].Cells = append(rows[i].Cells, other.rows[i].Cells...)
		}
	}
	return rows
}

// heading says what each column is. What they all share is said once.
func (c Comparison) heading() term.Facts {
	var facts term.Facts
	columns := c.columns()
	for t, replays := range c {
		text := describeTrace(replays[0].Trace)
		if c.hasSeveralTraces() {
			text = numbersOf(columns, func(other compareColumn) bool { return other.trace == t }) + " " + text
		}
		facts.Add("Trace", text)
	}
	facts = append(facts, optionFacts(columns)...)
	frames := columns[0].Result.Summary.Frames
	if !slices.ContainsFunc(columns, func(other compareColumn) bool { return other.Result.Summary.Frames != frames }) {
		facts.Add("Frames", words.Grouped(frames))
	}
	for v, r := range c[0] {
		label := numbersOf(columns, func(other compareColumn) bool { return other.variant == v })
		text := r.Variant + ": " + assignments(r.Run.Config().Settings)
		switch {
		case !c.hasSeveralTraces():
			facts.Add(label, text)
		case c.hasSeveralVariants():
			facts.Add("Settings", label+" "+text)
		default:
			facts.Add("Settings", text)
		}
	}
	return facts
}

// optionFacts says what else shaped the replays. That differs if only some traces measured their steps.
func optionFacts(columns []compareColumn) term.Facts {
	var facts term.Facts
	var said []string
	for _, column := range columns {
		options := column.describeOptions()
		if options == "" || slices.Contains(said, options) {
			continue
		}
		said = append(said, options)
		shares := func(other compareColumn) bool { return other.describeOptions() == options }
		if len(filter(columns, shares)) == len(columns) {
			facts.Add("With", options)
		} else {
			facts.Add("With", numbersOf(columns, shares)+" "+options)
		}
	}
	return facts
}

func filter(columns []compareColumn, keep func(compareColumn) bool) []compareColumn {
	return slices.DeleteFunc(slices.Clone(columns), func(c compareColumn) bool { return !keep(c) })
}

// numbersOf lists the chosen columns, as "[1] [3]".
func numbersOf(columns []compareColumn, isChosen func(compareColumn) bool) string {
	var list []string
	for _, c := range filter(columns, isChosen) {
		list = append(list, c.number)
	}
	return strings.Join(list, " ")
}

func (c Comparison) title(column compareColumn) string { return column.number + " " + c.name(column) }

// ComparisonWords are all that a page says of a comparison. The user's text in them is not escaped.
type ComparisonWords struct {
	Verdicts []variantVerdict
	Warnings term.Facts
	Titles   []string // of the replays, trace by trace
	Figures  []FigureRow
	Heading  term.Facts
}

// Words puts the comparison into words.
func (c Comparison) Words() ComparisonWords {
	text := ComparisonWords{Figures: c.figures(), Heading: c.heading()}
	text.Verdicts = c.verdicts()
	for _, warning := range c.warnings() {
		label := "Warning"
		if warning.doubt != "" {
			label = doubtLabel(warning.doubt)
		}
		text.Warnings.Add(label, warning.text())
	}
	for _, column := range c.columns() {
		text.Titles = append(text.Titles, c.title(column))
	}
	return text
}
