package htmlreport

import (
	"slices"

	"github.com/aego-tools/aego/simulate/clock"
)

// A markKind says why time did not pass as usual. It is also a class of the style sheet.
type markKind string

const (
	pauseMark markKind = "pause"
	scaleMark markKind = "scale"
	stallMark markKind = "stall"
)

// A timeMark is a part of the replay that was paused, scaled or left out. Times are seconds.
type timeMark struct {
	Kind       markKind
	Start, End float64
	// The lowest and the highest time scale, of a scaleMark.
	Lowest, Highest float64
	// HasGaps is set if it stands for several, with ordinary frames between them.
	HasGaps bool
}

// maxMarks is how many marks of one kind are kept.
const maxMarks = 200

// A markList keeps a bounded number of marks. When there are too many of a kind, the closest two join.
type markList struct{ pauses, scales, stalls []timeMark }

// all returns the pauses, the changes of time scale, and the stalls.
func (l *markList) all() []timeMark { return slices.Concat(l.pauses, l.scales, l.stalls) }

// addStall takes a frame that the replay leaves out. Times are seconds.
func (l *markList) addStall(start, length float64) {
	l.stalls = appendMark(l.stalls, timeMark{Kind: stallMark, Start: start, End: start + length})
}

func (l *markList) addRow(row *clock.Row) {
	mark := timeMark{Start: row.Start, End: row.Start + row.WallDt}
	switch {
	case row.Paused:
		mark.Kind = pauseMark
		l.pauses = appendMark(l.pauses, mark)
	case row.Scale != 1:
		mark.Kind = scaleMark
		mark.Lowest = row.Scale
		mark.Highest = row.Scale
		l.scales = appendMark(l.scales, mark)
	}
}

func appendMark(marks []timeMark, next timeMark) []timeMark {
	if len(marks) > 0 {
		last := &marks[len(marks)-1]
		if last.touches(next) && last.Lowest == next.Lowest && last.Highest == next.Highest {
			last.End = next.End
			return marks
		}
	}
	if len(marks) == maxMarks {
		marks = joinClosest(marks)
	}
	return append(marks, next)
}

func (m timeMark) touches(next timeMark) bool {
	const rounding = 1e-6
	return next.Start-m.End < rounding
}

// joinClosest makes one mark of the two neighbours that cover the least time together.
func joinClosest(marks []timeMark) []timeMark {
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
