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
// least one of each, and every replay is compared with the first.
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

func (c Comparison) figures() []FigureRow {
	var summaries []simulate.Summary
	for _, column := range c.columns() {
		summaries = append(summaries, column.Result.Summary)
	}
	rows := compareFigures(summaries, !slices.ContainsFunc(c, func(replays []Replay) bool { return !replays[0].Trace.Headless }))
	lost := rows[slices.IndexFunc(rows, func(row FigureRow) bool { return row.Label == lostTimeLabel })]
	for i := range lost.Cells {
		if lost.Cells[i].Change.IsJudged() && c.lostTimeCaveat(i) != "" {
			lost.Cells[i].Change = differs
		}
	}
	return rows
}

// lostTimeCaveat says why a column's lost time cannot be compared with the first's, or returns "".
// A clock that counts frames falls behind without losing any time, and must not look better for that.
func (c Comparison) lostTimeCaveat(index int) string {
	columns := c.columns()
	isMixed := columns[index].Run.Limits().FollowsFrames != columns[0].Run.Limits().FollowsFrames
	for _, column := range []compareColumn{columns[index], columns[0]} {
		result := column.Result
		if !column.Run.Limits().FollowsFrames || result.Summary.LostTime > 0 {
			continue
		}
		if slices.ContainsFunc(result.Findings, isSlow) {
			return fmt.Sprintf("Lost time is not judged: %s runs slow without losing any, as its game time shows.", column.number)
		}
		if isMixed && max(columns[index].Result.Summary.LostTime, columns[0].Result.Summary.LostTime) > 0 {
			return fmt.Sprintf("Lost time is not judged: %s counts frames, so it falls behind in a long one without losing any.", column.number)
		}
	}
	return ""
}

func isSlow(f simulate.Finding) bool { return f.Kind == "slow" }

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

// A variantVerdict says where one replay is better than the first, and where worse.
type variantVerdict struct {
	Text string
	Tone term.Tone
}

// verdicts judges each column but the first.
func (c Comparison) verdicts(rows []FigureRow) []variantVerdict {
	var verdicts []variantVerdict
	for i, column := range c.columns() {
		if i > 0 {
			text, tone := judgeColumn(rows, i)
			text = strings.TrimSpace(c.title(column) + " is " + text + " " + c.lostTimeCaveat(i))
			verdicts = append(verdicts, variantVerdict{Text: text, Tone: tone})
		}
		if fault := column.Result.SpeedFault(); fault != "" { // which no judged figure shows
			verdicts = append(verdicts, variantVerdict{Text: column.number + " has a problem. " + fault, Tone: term.Bad})
		}
	}
	return verdicts
}

func (c Comparison) title(column compareColumn) string { return column.number + " " + c.name(column) }

func judgeColumn(rows []FigureRow, index int) (string, term.Tone) {
	labels := map[figureChange][]string{}
	for _, row := range rows {
		change := row.Cells[index].Change
		labels[change] = append(labels[change], row.Label)
	}
	gains := strings.Join(labels[better], ", ")
	losses := strings.Join(labels[worse], ", ")
	switch {
	case gains != "" && losses != "":
		return "mixed against [1]. Better: " + gains + ". Worse: " + losses + ".", term.Doubtful
	case gains != "":
		return "better than [1]: " + gains + ".", term.Good
	case losses != "":
		return "worse than [1]: " + losses + ".", term.Bad
	}
	return "neither better nor worse than [1].", term.Plain
}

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
	text.Verdicts = c.verdicts(text.Figures)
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
