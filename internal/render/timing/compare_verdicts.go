package timing

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/aego-tools/aego/internal/term"
	"github.com/aego-tools/aego/internal/words"
)

// A variantVerdict is one statement of how the replays did.
type variantVerdict struct {
	Text string
	Tone term.Tone
}

// verdicts names the best of each contest, and then holds each other column against the contest's first.
func (c Comparison) verdicts() []variantVerdict {
	var verdicts []variantVerdict
	add := func(tone term.Tone, sentences ...string) {
		text := strings.Join(slices.DeleteFunc(sentences, func(s string) bool { return s == "" }), " ")
		verdicts = append(verdicts, variantVerdict{Text: text, Tone: tone})
	}
	for _, contest := range c.contests() {
		winners := contest.winners()
		titles := convert(winners, func(i int) string { return c.title(contest.columns[i]) })
		if len(winners) > 2 {
			titles = convert(winners, func(i int) string { return contest.columns[i].number })
		}
		best := " the best."
		if c.hasSeveralTraces() && c.hasSeveralVariants() {
			best = " the best on that trace."
		}
		told := 0 // the column whose amounts stand in the first line, or the first, which has none
		switch {
		case len(winners) == 1 && winners[0] > 0:
			told = winners[0]
			gains, _ := contest.amounts(told)
			add(term.Good, titles[0]+" is"+best, sentence("Against "+contest.columns[0].number, gains))
		case len(winners) == 1:
			add(term.Good, titles[0]+" is"+best)
		case len(winners) > 1:
			add(term.Good, words.And(titles)+" are"+best)
		case len(contest.columns) > 2 && contest.describeBests() != "":
			add(term.Doubtful, "None is the best in everything.", contest.describeBests())
		}
		for i, column := range contest.columns {
			fault := faultOf(column)
			switch {
			case fault != "":
				add(term.Bad, c.title(column)+" has a problem.", fault)
			case i > 0 && i != told:
				text, tone := contest.judge(i)
				add(tone, c.title(column)+" "+text, contest.howLossIsHidden(i))
			case contest.howLossIsHidden(i) != "":
				add(term.Doubtful, contest.howLossIsHidden(i))
			}
		}
		if caveat := contest.describeLengths(); caveat != "" {
			add(term.Doubtful, caveat)
		}
	}
	return verdicts
}

// describeLengths warns of traces that cannot be of the same piece of play, or returns "".
func (c contest) describeLengths() string {
	const muchLonger = 1.25
	byTime := func(a, b compareColumn) int { return cmp.Compare(a.Result.Summary.WallTime, b.Result.Summary.WallTime) }
	shortest, longest := slices.MinFunc(c.columns, byTime), slices.MaxFunc(c.columns, byTime)
	short, long := shortest.Result.Summary, longest.Result.Summary
	if long.Frames <= short.Frames || long.WallTime <= muchLonger*short.WallTime {
		return ""
	}
	return fmt.Sprintf("%s lasts %s, and %s only %s. So a total is judged only where its amount for each second agrees, "+
		"and one hitch weighs less in the longer trace's rates. --until cuts them to one length.",
		longest.number, duration(long.WallTime), shortest.number, duration(short.WallTime))
}

// winners returns the columns that are worse than no other in any figure, and better than some in one.
// One whose figures leave out a fault neither wins nor beats another.
func (c contest) winners() []int {
	var sound []entrant
	var indexes, winners []int
	for i, e := range c.entrants {
		if !e.hidesLoss && faultOf(c.columns[i]) == "" {
			sound = append(sound, e)
			indexes = append(indexes, i)
		}
	}
	for i, e := range sound {
		var changes []figureChange
		for _, other := range sound {
			for row := range e.figures {
				changes = append(changes, e.changeFrom(other, row))
			}
		}
		if slices.Contains(changes, better) && !slices.Contains(changes, worse) {
			winners = append(winners, indexes[i])
		}
	}
	return winners
}

// describeBests says in which figures each column is the best.
func (c contest) describeBests() string {
	var parts []string
	for i, column := range c.columns {
		var labels []string
		for _, row := range c.rows {
			if row.Cells[i].IsBest {
				labels = append(labels, row.Label)
			}
		}
		if labels != nil {
			parts = append(parts, fmt.Sprintf("%s is best in %s.", column.number, words.And(labels)))
		}
	}
	return strings.Join(parts, " ")
}

// amounts says by how much a column is better than the first, and by how much worse.
func (c contest) amounts(index int) (gains, losses []string) {
	for _, row := range c.rows {
		cell := row.Cells[index]
		switch amount := row.Label + " " + cell.Text + cell.change(); cell.Change {
		case better:
			gains = append(gains, amount)
		case worse:
			losses = append(losses, amount)
		case same, differs:
		}
	}
	return gains, losses
}

// judge returns the rest of a sentence about a column.
func (c contest) judge(index int) (string, term.Tone) {
	first := c.columns[0].number
	gains, losses := c.amounts(index)
	switch {
	case gains != nil && losses != nil:
		return "is mixed against " + first + ". " + sentence("Better", gains) + " " + sentence("Worse", losses), term.Doubtful
	case gains != nil:
		return sentence("is better than "+first, gains), term.Good
	case losses != nil:
		return sentence("is worse than "+first, losses), term.Bad
	}
	return "is neither better nor worse than " + first + ".", term.Plain
}

// sentence lists the first few amounts after a lead. It is empty if there are none.
func sentence(lead string, amounts []string) string {
	const few = 3
	if more := len(amounts) - few; more > 1 {
		amounts = append(amounts[:few:few], "and "+words.Plural(more, "other figure"))
	}
	if amounts == nil {
		return ""
	}
	return lead + ": " + strings.Join(amounts, ", ") + "."
}
