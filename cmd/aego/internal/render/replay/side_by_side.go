package replay

import (
	"fmt"
	"io"
	"strings"

	"github.com/aego-tools/aego/cmd/aego/internal/render/terminal"
	"github.com/aego-tools/aego/simulate"
)

const (
	figureLabelWidth = 21
	summaryPadding   = 4 // two spaces before a figure, and two after it for the mark
)

// A summaryColumn holds the figures in which replays of one trace can differ.
type summaryColumn struct {
	title   string
	figures terminal.Facts
	width   int
}

func newSummaryColumn(title string, s simulate.Summary) summaryColumn {
	var figures terminal.Facts
	figures.Add("average frame rate", terminal.FPS(s.AvgFPS))
	figures.Add("wall time", duration(s.WallTime))
	figures.Add("real time", duration(s.RealTime))
	figures.Add("game time", duration(s.GameTime))
	figures.Add("fixed time", duration(s.FixedTime))
	figures.Add("lost time", duration(s.LostTime))
	figures.Add("steps run", terminal.Grouped(s.Ticks))
	figures.Add("ticks dropped", terminal.Grouped(s.Dropped))
	figures.Add("frames clamped", terminal.Grouped(s.ClampedFrames))
	figures.Add("frames with no step", terminal.Grouped(s.StepsHistogram[0]))
	figures.Add("most steps in a frame", terminal.Grouped(s.MaxSteps))
	figures.Add("largest game delta", duration(s.MaxGameDt))

	width := terminal.Width(title)
	for _, figure := range figures {
		width = max(width, terminal.Width(figure.Text))
	}
	return summaryColumn{title: title, figures: figures, width: width}
}

// writeSideBySide marks each figure that differs from the first column's.
// Columns that do not fit the page go in another table below.
func writeSideBySide(w io.Writer, style terminal.Style, columns []summaryColumn) {
	baseline := columns[0]
	for len(columns) > 0 {
		n := countFitting(columns)
		fmt.Fprintln(w)
		writeSummaryTable(w, style, columns[:n], baseline)
		columns = columns[n:]
	}
}

// countFitting returns how many of the columns fit the page, and at least one.
func countFitting(columns []summaryColumn) int {
	used := figureLabelWidth
	for i, column := range columns {
		used += column.width + summaryPadding
		if used > terminal.PageWidth {
			return max(i, 1)
		}
	}
	return len(columns)
}

func writeSummaryTable(w io.Writer, style terminal.Style, columns []summaryColumn, baseline summaryColumn) {
	titles := terminal.Spaces(figureLabelWidth)
	for _, column := range columns {
		titles += "  " + style.Paint(terminal.Strong, terminal.PadLeft(column.title, column.width)) + "  "
	}
	fmt.Fprintln(w, strings.TrimRight(titles, " "))

	for i, base := range baseline.figures {
		line := terminal.PadRight(base.Label, figureLabelWidth)
		for _, column := range columns {
			figure := column.figures[i].Text
			cell := terminal.PadLeft(figure, column.width)
			if figure == base.Text {
				line += "  " + cell + "  "
			} else {
				line += "  " + style.Paint(terminal.Accent, cell+" *")
			}
		}
		fmt.Fprintln(w, strings.TrimRight(line, " "))
	}
}
