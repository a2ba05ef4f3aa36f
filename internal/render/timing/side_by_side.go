package timing

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/aego-tools/aego/internal/term"
	"github.com/aego-tools/aego/simulate"
	"github.com/aego-tools/aego/simulate/clock"
)

// A Description is a replay's heading in parts, for one that stands beside others.
type Description struct {
	Trace, Settings string
	Options         string // empty for none
}

// Describe says what was replayed, and how.
func (s Setup) Describe() Description {
	return Description{
		Trace:    describeTrace(s.Trace),
		Settings: assignments(s.Run.Config().Settings),
		Options:  s.describeOptions(),
	}
}

// A Change says how a figure stands to that of the first replay.
type Change int

// A figure Differs if it is not shown the same, but is neither Better nor Worse.
const (
	Same Change = iota
	Differs
	Better
	Worse
)

// Mark returns what stands beside a figure with that change.
func (c Change) Mark() string {
	return [...]string{Same: "", Differs: "*", Better: "better", Worse: "worse"}[c]
}

// IsJudged reports whether the figure is better or worse.
func (c Change) IsJudged() bool { return c == Better || c == Worse }

func (c Change) tone() term.Tone {
	return [...]term.Tone{Same: term.Plain, Differs: term.Accent, Better: term.Good, Worse: term.Bad}[c]
}

// A FigureRow is one figure, with a cell for each replay.
type FigureRow struct {
	Label string
	Cells []FigureCell
}

// LostTimeLabel is that of the row of lost time.
const LostTimeLabel = "lost time"

// A FigureCell is a figure of one replay.
type FigureCell struct {
	Text   string
	Change Change
}

// A goal says which way a figure is better.
type goal int

const (
	noGoal goal = iota
	higher
	lower
	lowerTotal // of a figure that grows with the length of a trace
	lowerShare // of the wall time
)

type figure struct {
	label string
	value float64
	text  string
	goal  goal
}

// narrowDuration writes a minute or more as on a stopwatch, such as 29:50.906, so that columns fit side by side.
func narrowDuration(seconds float64) string {
	millis := math.Round(seconds * 1e3)
	if millis < 60_000 {
		return duration(seconds)
	}
	return fmt.Sprintf("%s%02.0f", clock.FormatTime(millis/1e3), math.Mod(millis, 100))
}

func figuresOf(s simulate.Summary, hasStalls, hasFrames bool) []figure {
	var figures []figure
	rate := func(label string, fps float64) {
		figures = append(figures, figure{label, fps, term.FPS(fps), higher})
	}
	time := func(label string, seconds float64, g goal) {
		figures = append(figures, figure{label, seconds, narrowDuration(seconds), g})
	}
	count := func(label string, n int64, g goal) {
		figures = append(figures, figure{label, float64(n), term.Grouped(n), g})
	}
	if hasFrames {
		count("frames", s.Frames, noGoal)
	}
	rate("average frame rate", s.AvgFPS)
	rate("1% low", s.Low1FPS)
	rate("0.1% low", s.Low01FPS)
	time("longest frame", s.MaxDt, lower)
	count("spikes", s.Spikes, lowerTotal)
	figures = append(figures, figure{"stutter rate", s.StutterRate, term.Significant(s.StutterRate, 3) + " ms/s", lowerShare})
	if hasStalls {
		count("stalls", s.Stalls, lowerTotal)
	}
	time("wall time", s.WallTime, noGoal)
	time("real time", s.RealTime, noGoal)
	time("game time", s.GameTime, noGoal)
	time("fixed time", s.FixedTime, noGoal)
	time(LostTimeLabel, s.LostTime, lowerTotal)
	count("steps run", s.Ticks, noGoal)
	count("ticks dropped", s.Dropped, noGoal) // their length depends on the settings, so lost time is judged instead
	count("frames clamped", s.ClampedFrames, noGoal)
	count("frames with no step", s.StepsHistogram[0], noGoal)
	count("most steps in a frame", s.MaxSteps, noGoal)
	time("largest game delta", s.MaxGameDt, noGoal)
	return figures
}

// Figures holds each summary against the first. The frames have a row only if
// their number differs, and the stalls only if there are any.
func Figures(summaries []simulate.Summary) []FigureRow {
	first := summaries[0]
	hasStalls := slices.ContainsFunc(summaries, func(s simulate.Summary) bool { return s.Stalls > 0 })
	hasFrames := slices.ContainsFunc(summaries, func(s simulate.Summary) bool { return s.Frames != first.Frames })
	baseline := figuresOf(first, hasStalls, hasFrames)
	rows := make([]FigureRow, len(baseline))
	for _, s := range summaries {
		for i, f := range figuresOf(s, hasStalls, hasFrames) {
			cell := FigureCell{Text: f.text, Change: f.changeFrom(baseline[i], s, first)}
			rows[i] = FigureRow{Label: f.label, Cells: append(rows[i].Cells, cell)}
		}
	}
	return rows
}

// changeFrom holds a figure of s against that of the first summary. A trace is not
// better merely for being shorter, nor are the same frames for lasting longer.
func (f figure) changeFrom(base figure, s, first simulate.Summary) Change {
	hasSameFrames := s.Frames == first.Frames
	change := lowerIsBetter(f.value, base.value)
	switch {
	case f.text == base.text:
		return Same
	case f.goal == noGoal:
		return Differs
	case f.goal == higher:
		return lowerIsBetter(base.value, f.value)
	case f.goal == lowerTotal && !hasSameFrames:
		return agreed(change, lowerIsBetter(f.value*first.WallTime, base.value*s.WallTime))
	case f.goal == lowerShare && hasSameFrames:
		return agreed(change, lowerIsBetter(f.value*s.WallTime, base.value*first.WallTime))
	}
	return change
}

func agreed(a, b Change) Change {
	if a != b {
		return Differs
	}
	return a
}

func lowerIsBetter(value, base float64) Change {
	const noise = 0.02 // of the larger
	switch {
	case math.Abs(value-base) <= noise*max(value, base):
		return Differs
	case value < base:
		return Better
	}
	return Worse
}

const (
	figureLabelWidth = 21
	figureGap        = "  "
)

// A figureColumn is the layout of one replay's figures.
type figureColumn struct {
	index            int
	width, markWidth int
}

func newFigureColumn(index int, titles [][]string, rows []FigureRow) figureColumn {
	column := figureColumn{index: index, markWidth: len(Differs.Mark())}
	for _, line := range titles {
		column.width = max(column.width, term.Width(line[index]))
	}
	for _, row := range rows {
		cell := row.Cells[index]
		column.width = max(column.width, term.Width(cell.Text))
		column.markWidth = max(column.markWidth, len(cell.Change.Mark()))
	}
	return column
}

func (c figureColumn) cell(style term.Style, tone term.Tone, text, mark string) string {
	text = strings.TrimRight(term.PadLeft(text, c.width)+" "+mark, " ")
	return figureGap + style.Paint(tone, text) + term.Spaces(c.room()-len(figureGap)-term.Width(text))
}

func (c figureColumn) room() int { return len(figureGap) + c.width + len(" ") + c.markWidth }

// WriteSideBySide writes the rows under lines of titles, which are already clean.
// Columns that do not fit the page go in another table below.
func WriteSideBySide(w io.Writer, style term.Style, rows []FigureRow, titles ...[]string) {
	var columns []figureColumn
	for i := range rows[0].Cells {
		columns = append(columns, newFigureColumn(i, titles, rows))
	}
	for len(columns) > 0 {
		n := countFitting(columns, style.Width())
		fmt.Fprintln(w)
		writeFigureTable(w, style, columns[:n], titles, rows)
		columns = columns[n:]
	}
}

// countFitting returns how many of the columns fit the page, and at least one.
func countFitting(columns []figureColumn, width int) int {
	used := figureLabelWidth
	for i, column := range columns {
		used += column.room()
		if used > width {
			return max(i, 1)
		}
	}
	return len(columns)
}

func writeFigureTable(w io.Writer, style term.Style, columns []figureColumn, titles [][]string, rows []FigureRow) {
	for _, texts := range titles {
		line := term.Spaces(figureLabelWidth)
		for _, column := range columns {
			line += column.cell(style, term.Strong, texts[column.index], "")
		}
		fmt.Fprintln(w, strings.TrimRight(line, " "))
	}
	for _, row := range rows {
		line := term.PadRight(row.Label, figureLabelWidth)
		for _, column := range columns {
			cell := row.Cells[column.index]
			line += column.cell(style, cell.Change.tone(), cell.Text, cell.Change.Mark())
		}
		fmt.Fprintln(w, strings.TrimRight(line, " "))
	}
}
