package timing

import (
	"math"
	"slices"

	"github.com/aego-tools/aego/internal/term"
	"github.com/aego-tools/aego/internal/words"
	"github.com/aego-tools/aego/simulate"
)

// A figureChange says how a figure compares with that of the first replay.
// Its exported methods are called by the template of the HTML report.
type figureChange int

// A figure differs if it is not shown the same, but is neither better nor worse.
const (
	same figureChange = iota
	differs
	better
	worse
)

// Mark returns what stands beside a figure with that change.
func (c figureChange) Mark() string {
	return [...]string{same: "", differs: "*", better: "better", worse: "worse"}[c]
}

// IsJudged reports whether the figure is better or worse.
func (c figureChange) IsJudged() bool { return c == better || c == worse }

func (c figureChange) tone() term.Tone {
	return [...]term.Tone{same: term.Plain, differs: term.Accent, better: term.Good, worse: term.Bad}[c]
}

// A FigureRow is one figure, with a cell for each replay.
type FigureRow struct {
	Label string
	Cells []figureCell
}

const lostTimeLabel = "lost time"

// A figureCell is a figure of one replay.
type figureCell struct {
	Text   string
	Change figureChange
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

type figure struct {
	label string
	value float64
	text  string
	goal  goal
}

func figuresOf(s simulate.Summary, hasStalls, hasFrames, hasWork bool) []figure {
	var figures []figure
	rate := func(label string, fps float64) {
		figures = append(figures, figure{label, fps, formatFPS(fps), higher})
	}
	time := func(label string, seconds float64, g goal) {
		figures = append(figures, figure{label, seconds, narrowDuration(seconds), g})
	}
	count := func(label string, n int64, g goal) {
		figures = append(figures, figure{label, float64(n), words.Grouped(n), g})
	}
	if hasFrames {
		count("frames", s.Frames, noGoal)
	}
	if hasWork {
		time("mean work", s.MeanFrame, lower)
	}
	rate("average frame rate", s.AvgFPS)
	rate("1% low", s.Low1FPS)
	rate("0.1% low", s.Low01FPS)
	time("longest frame", s.MaxDt, lower)
	count("spikes", s.Spikes, lowerTotal)
	figures = append(figures, figure{"stutter rate", s.StutterRate, Significant(s.StutterRate, 3) + " ms/s", lowerShare})
	if hasStalls {
		count("stalls", s.Stalls, lowerTotal)
	}
	time("wall time", s.WallTime, noGoal)
	time("real time", s.RealTime, noGoal)
	time("game time", s.GameTime, noGoal)
	time("fixed time", s.FixedTime, noGoal)
	time(lostTimeLabel, s.LostTime, lowerTotal)
	count("steps run", s.Ticks, noGoal)
	count("ticks dropped", s.Dropped, noGoal) // their length depends on the settings, so lost time is judged instead
	count("frames clamped", s.ClampedFrames, noGoal)
	count("frames with no step", s.StepsHistogram[0], noGoal)
	count("most steps in a frame", s.MaxSteps, noGoal)
	time("largest game delta", s.MaxGameDt, noGoal)
	return figures
}

// compareFigures compares each summary with the first. The frames have a row only if
// their number differs, and the stalls only if there are any.
func compareFigures(summaries []simulate.Summary, isHeadless bool) []FigureRow {
	first := summaries[0]
	hasStalls := slices.ContainsFunc(summaries, func(s simulate.Summary) bool { return s.Stalls > 0 })
	hasFrames := slices.ContainsFunc(summaries, func(s simulate.Summary) bool { return s.Frames != first.Frames })
	baseline := figuresOf(first, hasStalls, hasFrames, isHeadless)
	rows := make([]FigureRow, len(baseline))
	for _, s := range summaries {
		for i, f := range figuresOf(s, hasStalls, hasFrames, isHeadless) {
			cell := figureCell{Text: f.text, Change: f.changeFrom(baseline[i], s, first)}
			rows[i] = FigureRow{Label: f.label, Cells: append(rows[i].Cells, cell)}
		}
	}
	return rows
}

// changeFrom compares a figure of s with that of the first summary. A shorter trace has smaller
// totals, and the same frames have smaller shares if they last longer. In those cases a figure
// is judged only if the total and the share agree.
func (f figure) changeFrom(base figure, s, first simulate.Summary) figureChange {
	hasSameFrames := s.Frames == first.Frames
	change := lowerIsBetter(f.value, base.value)
	switch {
	case f.text == base.text:
		return same
	case f.goal == noGoal:
		return differs
	case f.goal == higher:
		return lowerIsBetter(base.value, f.value)
	case f.goal == lowerTotal && !hasSameFrames:
		return agreed(change, lowerIsBetter(f.value*first.WallTime, base.value*s.WallTime))
	case f.goal == lowerShare && hasSameFrames:
		return agreed(change, lowerIsBetter(f.value*s.WallTime, base.value*first.WallTime))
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
