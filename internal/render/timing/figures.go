package timing

import (
	"math"
	"slices"

	"github.com/aego-tools/aego/internal/term"
	"github.com/aego-tools/aego/internal/words"
	"github.com/aego-tools/aego/simulate"
)

// A figureChange says how a figure compares with that of the replay that it is held against.
// Mark is called by the template of the HTML report.
type figureChange int

// A figure differs if it is not shown the same, but is neither better nor worse.
const (
	same figureChange = iota
	differs
	better
	worse
)

// Mark names a change that is judged, and is empty for any other.
func (c figureChange) Mark() string {
	return [...]string{better: "better", worse: "worse"}[c]
}

func (c figureChange) tone() term.Tone {
	return [...]term.Tone{same: term.Plain, differs: term.Plain, better: term.Good, worse: term.Bad}[c]
}

// A FigureRow is one figure, with a cell for each replay.
type FigureRow struct {
	Label string
	Cells []figureCell
}

// A figureCell is a figure of one replay.
type figureCell struct {
	Text   string
	Delta  string // such as "10.6 s less"; empty if it is the same
	Change figureChange
	IsBest bool // of its row
}

// change returns the Delta as it follows the value, or "".
func (c figureCell) change() string {
	if c.Delta == "" {
		return ""
	}
	return " (" + c.Delta + ")"
}

// A goal says which way a figure is better.
type goal int

const (
	noGoal goal = iota
	higher
	lower
	lowerTotal // lower, for a figure that grows with the length of a trace
	lowerShare // lower, for a share of the wall time
)

// A quantity says how to write a figure, and a difference in it.
type quantity struct {
	write      func(float64) string
	less, more string
}

var (
	asTime   = quantity{narrowDuration, "less", "more"}
	asLength = quantity{narrowDuration, "shorter", "longer"}
	asRate   = quantity{formatFPS, "lower", "higher"}
	asShare  = quantity{func(x float64) string { return Significant(x, 3) + " ms/s" }, "lower", "higher"}
	asCount  = quantity{func(x float64) string { return words.Grouped(int64(x)) }, "fewer", "more"}
)

// A figure is one number of a summary.
type figure struct {
	label string
	value float64
	quantity
	goal goal
}

func (f figure) text() string { return f.write(f.value) }

func (f figure) differenceFrom(base figure) string {
	if f.value < base.value {
		return f.write(base.value-f.value) + " " + f.less
	}
	return f.write(f.value-base.value) + " " + f.more
}

// The labels of the figures that have rules of their own.
const (
	lostLabel      = "lost time"
	framesLabel    = "frames"
	workLabel      = "mean work"
	stallsLabel    = "stalls"
	stallTimeLabel = "stall time"
)

// figuresOf lists first those that are judged.
func figuresOf(s simulate.Summary) []figure {
	longest := s.MaxRunningDt
	if s.IsAllPaused() {
		longest = s.MaxDt
	}
	return []figure{
		{workLabel, s.MeanFrame, asTime, lower},
		{lostLabel, s.LostTime, asTime, lowerTotal},
		{"average frame rate", s.AvgFPS, asRate, higher},
		{"1% low", s.Low1FPS, asRate, higher},
		{"0.1% low", s.Low01FPS, asRate, higher},
		{"longest frame", longest, asLength, lower},
		{"spikes", float64(s.Spikes), asCount, lowerTotal},
		{"stutter rate", s.StutterRate, asShare, lowerShare},
		{stallsLabel, float64(s.Stalls), asCount, lowerTotal},
		{stallTimeLabel, s.StallTime, asTime, lowerTotal},
		{framesLabel, float64(s.Frames), asCount, noGoal},
		{"wall time", s.WallTime, asTime, noGoal},
		{"real time", s.RealTime, asTime, noGoal},
		{"game time", s.GameTime, asTime, noGoal},
		{"fixed time", s.FixedTime, asTime, noGoal},
		{"steps run", float64(s.Ticks), asCount, noGoal},
		{"ticks dropped", float64(s.Dropped), asCount, noGoal}, // their length depends on the settings, so lost time is judged instead
		{"frames clamped", float64(s.ClampedFrames), asCount, noGoal},
		{"frames with no step", float64(s.StepsHistogram[0]), asCount, noGoal},
		{"most steps in a frame", float64(s.MaxSteps), asCount, noGoal},
		{"largest game delta", s.MaxGameDt, asTime, noGoal},
	}
}

// An entrant is a replay whose figures are held against those of others.
type entrant struct {
	simulate.Summary
	figures []figure
	// hidesLoss is set if it falls behind without losing time, and must not look better for that.
	hidesLoss bool
}

// entrantsOf gives each summary the same figures. The frames are among them only if their number
// differs, the stalls only if there are any, and the work only if every trace is headless.
func entrantsOf(summaries []simulate.Summary, isHeadless bool) []entrant {
	hasStalls := slices.ContainsFunc(summaries, func(s simulate.Summary) bool { return s.Stalls > 0 })
	hasFrames := slices.ContainsFunc(summaries, func(s simulate.Summary) bool { return s.Frames != summaries[0].Frames })
	isLeftOut := map[string]bool{stallsLabel: !hasStalls, stallTimeLabel: !hasStalls, framesLabel: !hasFrames, workLabel: !isHeadless}
	return convert(summaries, func(s simulate.Summary) entrant {
		return entrant{Summary: s, figures: slices.DeleteFunc(figuresOf(s), func(f figure) bool { return isLeftOut[f.label] })}
	})
}

// compareFigures holds each entrant against the first.
func compareFigures(group []entrant) []FigureRow {
	var rows []FigureRow
	for row, base := range group[0].figures {
		var cells []figureCell
		for _, e := range group {
			f := e.figures[row]
			cell := figureCell{Text: f.text(), Change: e.changeFrom(group[0], row), IsBest: e.isBestIn(group, row)}
			if cell.Change != same && e.isComparable(group[0], row) {
				cell.Delta = f.differenceFrom(base)
			}
			cells = append(cells, cell)
		}
		rows = append(rows, FigureRow{Label: base.label, Cells: cells})
	}
	return rows
}

func (e entrant) isComparable(other entrant, row int) bool {
	return e.figures[row].label != lostLabel || !e.hidesLoss && !other.hidesLoss
}

// isBestIn reports whether a figure is better than some other entrant's, and worse than none.
func (e entrant) isBestIn(group []entrant, row int) bool {
	changes := convert(group, func(other entrant) figureChange { return e.changeFrom(other, row) })
	return slices.Contains(changes, better) && !slices.Contains(changes, worse)
}

// changeFrom compares the figure of that row with another entrant's. A shorter trace has smaller
// totals, and the same frames have smaller shares if they last longer. In those cases a figure
// is judged only if the total and the share agree.
func (e entrant) changeFrom(other entrant, row int) figureChange {
	f, base := e.figures[row], other.figures[row]
	hasSameFrames := e.Frames == other.Frames
	change := lowerIsBetter(f.value, base.value)
	switch {
	case f.text() == base.text():
		return same
	case f.goal == noGoal, !e.isComparable(other, row):
		return differs
	case f.goal == higher:
		return lowerIsBetter(base.value, f.value)
	case f.goal == lowerTotal && !hasSameFrames:
		return agreed(change, lowerIsBetter(f.value*other.WallTime, base.value*e.WallTime))
	case f.goal == lowerShare && hasSameFrames:
		return agreed(change, lowerIsBetter(f.value*e.WallTime, base.value*other.WallTime))
	}
	return change
}

func agreed(a, b figureChange) figureChange {
	if a != b {
		return differs
	}
	return a
}

func lowerIsBetter(value, base float64) figureChange {
	const noise = 0.02 // of the larger
	switch {
	case math.Abs(value-base) <= noise*max(value, base):
		return differs
	case value < base:
		return better
	}
	return worse
}
