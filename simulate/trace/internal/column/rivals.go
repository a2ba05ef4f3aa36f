package column

import (
	"cmp"
	"slices"
	"strings"

	"github.com/aego-tools/aego/simulate/trace/internal/doubt"
	"github.com/aego-tools/aego/simulate/trace/internal/number"
)

// This file finds what may be a game's frames more truly than the column that its name chose.

// Twins returns the other columns that hold frames' lengths, by their names and by usually agreeing
// with the frames. Where they part, the frames' column is likely clamped, smoothed or a fixed step.
func (s *Sample) Twins(frames *Column) []*Column {
	if !frames.IsDirect() {
		return nil
	}
	var twins []*Column
	for i := range s.Headings {
		followsScale := s.name(frames.Index).isUnscaled && slices.Contains(scaledNames, s.name(i).base)
		if i == frames.Index || followsScale || !s.IsNumeric(i) || s.alwaysRises(i) {
			continue
		}
		twin := s.Column(i, Request{}, number.NoUnit)
		_, err := s.Infer(twin)
		if err == nil && twin.IsDirect() && s.isTwin(twin, frames) {
			twins = append(twins, twin)
		}
	}
	return twins
}

// scaledNames may follow the time scale, so that fast forward makes them longer than the frames.
var scaledNames = []string{"dt", "delta", "deltatime"}

// measuredWords are what people call the length that a frame really had.
var measuredWords = []string{"raw", "actual", "measured", "true", "unclamped", "uncapped", "elapsed"}

// isTwin asks more of a column whose name says less, since a cost may have the frames' median by chance.
func (s *Sample) isTwin(twin, frames *Column) bool {
	n := s.name(twin.Index)
	usual := s.medianSeconds(frames)
	if n.meaning == frameLength {
		share := s.medianSeconds(twin) / usual
		return share > 0.8 && share < 1.25
	}
	saysMeasured := slices.ContainsFunc(words(twin.Name), func(word string) bool { return slices.Contains(measuredWords, word) })
	isOwnDelta := n.isDelta() && !s.name(frames.Index).isUnscaled
	if !saysMeasured && !isOwnDelta || namesOtherTime(twin.Name) {
		return false
	}
	share := s.medianSeconds(twin) / usual
	return share > 0.95 && share < 1.05
}

func (s *Sample) medianSeconds(c *Column) float64 {
	v := s.values(c.Index)
	if v.stated != number.NoUnit {
		return lowerMedian(v.all)
	}
	return lowerMedian(v.all) * number.Decimal{Digits: 1}.In(c.Unit).Float()
}

// NamesFixedStep reports whether some words speak of a game's fixed steps, which are not its frames.
func NamesFixedStep(text string) bool {
	return slices.ContainsFunc(words(text), func(word string) bool { return strings.HasPrefix(word, "fixed") || word == "physics" })
}

// DoubtFixedSteps speaks up if the frames' column is named for fixed steps, or if another
// column marks some rows as those, which then all have one length.
func (s *Sample) DoubtFixedSteps(frames *Column) []doubt.Doubt {
	if NamesFixedStep(frames.Name) {
		return []doubt.Doubt{doubt.New(doubt.Partial, "%q is named for fixed steps, which show no hitch; log each frame's time, or confirm the column with --column", frames.Name)}
	}
	for i, heading := range s.Headings {
		if mark := s.markOfFixedRows(i, frames.Index); mark != "" && !IsControl(heading) {
			return []doubt.Doubt{doubt.New(doubt.OverClock, "the rows whose %q is %q seem to be fixed steps, and were read as frames; "+
				"keep one row for each frame", s.Name(i), mark)}
		}
	}
	return nil
}

// markOfFixedRows returns what a column calls the rows of fixed steps, if there are many among the frames.
func (s *Sample) markOfFixedRows(index, frames int) string {
	const many = 10
	if s.IsNumeric(index) {
		return ""
	}
	var mark, length string
	changes := 0
	wasFixed := false
	for _, row := range s.Rows {
		if max(index, frames) >= len(row.Cells) {
			continue
		}
		isFixed := NamesFixedStep(row.Cells[index])
		if isFixed != wasFixed {
			changes++
		}
		wasFixed = isFixed
		if !isFixed {
			continue
		}
		mark = row.Cells[index]
		length = cmp.Or(length, row.Cells[frames])
		if row.Cells[frames] != length {
			return ""
		}
	}
	if changes < many {
		return ""
	}
	return mark
}
