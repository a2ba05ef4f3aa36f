package footage

import (
	"slices"

	"github.com/aego-tools/aego/simulate/clock"
)

// A MarkKind says why time did not pass as usual. It is also a class of the style sheet.
type MarkKind string

// The kinds of mark.
const (
	Pause  MarkKind = "pause"
	Scaled MarkKind = "scale"
	Stall  MarkKind = "stall"
)

// A Mark is a part of the replay that was paused, scaled or left out. Times are seconds.
type Mark struct {
	Kind       MarkKind
	Start, End float64
	// The lowest and the highest time scale, if the kind is Scaled.
	Lowest, Highest float64
	// HasGaps is set if it stands for several, with usual frames between them.
	HasGaps bool
}

// mostMarks is how many marks of one kind are kept apart.
const mostMarks = 200

// A markList keeps a bounded number of marks. When there are too many of a kind, the closest two join.
type markList struct{ pauses, scales, stalls []Mark }

func (l *markList) addRow(row *clock.Row) {
	mark := Mark{Start: row.Start, End: row.Start + row.WallDt}
	switch {
	case row.Paused:
		mark.Kind = Pause
		l.pauses = appendMark(l.pauses, mark)
	case row.Scale != 1:
		mark.Kind = Scaled
		mark.Lowest = row.Scale
		mark.Highest = row.Scale
		l.scales = appendMark(l.scales, mark)
	}
}

func (l *markList) addStall(start, length float64) {
	l.stalls = appendMark(l.stalls, Mark{Kind: Stall, Start: start, End: start + length})
}

// Marks returns the pauses, the changes of time scale, and the stalls.
func (r *Reel) Marks() []Mark { return slices.Concat(r.marks.pauses, r.marks.scales, r.marks.stalls) }

func appendMark(marks []Mark, next Mark) []Mark {
	if len(marks) > 0 {
		last := &marks[len(marks)-1]
		if last.touches(next) && last.Lowest == next.Lowest && last.Highest == next.Highest {
			last.End = next.End
			return marks
		}
	}
	if len(marks) == mostMarks {
		marks = joinClosest(marks)
	}
	return append(marks, next)
}

func (m Mark) touches(next Mark) bool {
	const rounding = 1e-6
	return next.Start-m.End < rounding
}

// joinClosest makes one mark of the two neighbours that cover the least time together.
func joinClosest(marks []Mark) []Mark {
	cover := func(i int) float64 { return marks[i+1].End - marks[i].Start }
	best := 0
	for i := range len(marks) - 1 {
		if cover(i) < cover(best) {
			best = i
		}
	}
	joined := &marks[best]
	next := marks[best+1]
	joined.HasGaps = joined.HasGaps || next.HasGaps || !joined.touches(next)
	joined.End = next.End
	joined.Lowest = min(joined.Lowest, next.Lowest)
	joined.Highest = max(joined.Highest, next.Highest)
	return slices.Delete(marks, best+1, best+2)
}
