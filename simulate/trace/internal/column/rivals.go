package column

import (
	"cmp"
	"slices"
	"strings"

	"github.com/aego-tools/aego/simulate/trace/internal/doubt"
	"github.com/aego-tools/aego/simulate/trace/internal/number"
)

// This file finds what may be a game's frames more truly than the column that its name chose.

// Twin returns another column that is named for frames' lengths and usually agrees with them, or nil.
// Where the two part, the frames' column is likely clamped, smoothed or a fixed step.
func (s *Sample) Twin(frames *Column) *Column {
	if !frames.IsDirect() {
		return nil
	}
	usual := s.medianSeconds(frames)
	for i := range s.Headings {
		if i == frames.Index || s.name(i).meaning != frameLength || !s.IsNumeric(i) || s.alwaysRises(i) {
			continue
		}
		twin := s.Column(i, Request{}, number.NoUnit)
		if _, err := s.Infer(twin); err != nil {
			continue
		}
		if share := s.medianSeconds(twin) / usual; share > 0.8 && share < 1.25 {
			return twin
		}
	}
	return nil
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
