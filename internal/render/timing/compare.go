// Package comparison writes several replays side by side: every trace under every variant.
package timing

import (
	"fmt"
	"slices"
	"strings"

	"github.com/aego-tools/aego/internal/term"
	"github.com/aego-tools/aego/simulate"
)

// A Replay is one trace under one variant, once it has ended.
type Replay struct {
	Setup
	Variant string // as the user gave it
	Result  simulate.Result
}

// A Comparison holds, for each trace, its replay under each variant. There is at
// least one of each, and all are held against the first.
type Comparison [][]Replay

// A column is a replay with its place in the comparison.
type column struct {
	Replay
	number         string // such as "[2]"
	trace, variant int
}

func (c Comparison) columns() []column {
	var columns []column
	for t, replays := range c {
		for v, r := range replays {
			columns = append(columns, column{Replay: r, number: fmt.Sprintf("[%d]", len(columns)+1), trace: t, variant: v})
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
	rows := Figures(summaries)
	lost := rows[slices.IndexFunc(rows, func(row FigureRow) bool { return row.Label == LostTimeLabel })]
	for i := range lost.Cells {
		if lost.Cells[i].Change.IsJudged() && c.hiddenLoss(i) != "" {
			lost.Cells[i].Change = Differs
		}
	}
	return rows
}

// hiddenLoss is empty unless a column or the first has a clock that counts frames, and runs slow or is
// held against another kind. That loses no time by the count, so it must not pass for better.
func (c Comparison) hiddenLoss(index int) string {
	columns := c.columns()
	isMixed := columns[index].Run.Limits().FollowsFrames != columns[0].Run.Limits().FollowsFrames
	for _, own := range []column{columns[index], columns[0]} {
		result := own.Result
		if !own.Run.Limits().FollowsFrames || result.Summary.LostTime > 0 {
			continue
		}
		if slices.ContainsFunc(result.Findings, isSlow) {
			return fmt.Sprintf("Lost time is not judged: %s runs slow without losing any, as its game time shows.", own.number)
		}
		if isMixed && max(columns[index].Result.Summary.LostTime, columns[0].Result.Summary.LostTime) > 0 {
			return fmt.Sprintf("Lost time is not judged: %s counts frames, so it falls behind in a long one without losing any.", own.number)
		}
	}
	return ""
}

func isSlow(f simulate.Finding) bool { return f.Kind == "slow" }

// heading says what each column is. What they all share is said once.
func (c Comparison) heading() term.Facts {
	var facts term.Facts
	columns := c.columns()
	first := columns[0]
	for t, replays := range c {
		text := replays[0].Describe().Trace
		if c.hasSeveralTraces() {
			text = numbers(columns, func(other column) bool { return other.trace == t }) + " " + text
		}
		facts.Add("Trace", text)
	}
	facts = append(facts, optionFacts(columns)...)
	if !slices.ContainsFunc(columns, func(other column) bool { return other.Result.Summary.Frames != first.Result.Summary.Frames }) {
		facts.Add("Frames", term.Grouped(first.Result.Summary.Frames))
	}
	for v, r := range c[0] {
		own := numbers(columns, func(other column) bool { return other.variant == v })
		text := r.Variant + ": " + r.Describe().Settings
		switch {
		case !c.hasSeveralTraces():
			facts.Add(own, text)
		case c.hasSeveralVariants():
			facts.Add("Settings", own+" "+text)
		default:
			facts.Add("Settings", text)
		}
	}
	return facts
}

// optionFacts says what else shaped the replays. That differs if only some traces measured their steps.
func optionFacts(columns []column) term.Facts {
	var facts term.Facts
	var said []string
	for _, own := range columns {
		options := own.Describe().Options
		if options == "" || slices.Contains(said, options) {
			continue
		}
		said = append(said, options)
		shares := func(other column) bool { return other.Describe().Options == options }
		if len(filter(columns, shares)) == len(columns) {
			facts.Add("With", options)
		} else {
			facts.Add("With", numbers(columns, shares)+" "+options)
		}
	}
	return facts
}

func filter(columns []column, keep func(column) bool) []column {
	return slices.DeleteFunc(slices.Clone(columns), func(c column) bool { return !keep(c) })
}

// numbers lists the chosen columns, as "[1] [3]".
func numbers(columns []column, isChosen func(column) bool) string {
	var list []string
	for _, c := range filter(columns, isChosen) {
		list = append(list, c.number)
	}
	return strings.Join(list, " ")
}

// A VariantVerdict says where one replay is better than the first, and where worse.
type VariantVerdict struct {
	Text string
	Tone term.Tone
}

// verdicts judges each column but the first.
func (c Comparison) verdicts(rows []FigureRow) []VariantVerdict {
	var verdicts []VariantVerdict
	for i, own := range c.columns() {
		if i > 0 {
			text, tone := judge(rows, i)
			text = strings.TrimSpace(c.title(own) + " is " + text + " " + c.hiddenLoss(i))
			verdicts = append(verdicts, VariantVerdict{Text: text, Tone: tone})
		}
	}
	return verdicts
}

func (c Comparison) title(own column) string { return own.number + " " + c.name(own) }

func judge(rows []FigureRow, index int) (string, term.Tone) {
	labels := map[Change][]string{}
	for _, row := range rows {
		change := row.Cells[index].Change
		labels[change] = append(labels[change], row.Label)
	}
	better := strings.Join(labels[Better], ", ")
	worse := strings.Join(labels[Worse], ", ")
	switch {
	case better != "" && worse != "":
		return "mixed against [1]. Better: " + better + ". Worse: " + worse + ".", term.Doubtful
	case better != "":
		return "better than [1]: " + better + ".", term.Good
	case worse != "":
		return "worse than [1]: " + worse + ".", term.Bad
	}
	return "neither better nor worse than [1].", term.Plain
}

// ComparisonWords are all that a page says of a comparison. They hold the user's text as it came.
type ComparisonWords struct {
	Verdicts []VariantVerdict
	Warnings term.Facts
	Titles   []string // of the replays, trace by trace
	Figures  []FigureRow
	Heading  term.Facts
}

// Words puts the comparison into words.
func (c Comparison) Words() ComparisonWords {
	words := ComparisonWords{Figures: c.figures(), Heading: c.heading()}
	words.Verdicts = c.verdicts(words.Figures)
	for _, warning := range c.warnings() {
		label := "Warning"
		if warning.doubt != "" {
			label = "In doubt (" + warning.doubt + ")"
		}
		words.Warnings.Add(label, warning.text())
	}
	for _, own := range c.columns() {
		words.Titles = append(words.Titles, c.title(own))
	}
	return words
}
