package trace

import (
	"slices"

	"github.com/aego-tools/aego/simulate/trace/internal/cell"
	"github.com/aego-tools/aego/simulate/trace/internal/frames"
	"github.com/aego-tools/aego/simulate/trace/internal/rows"
)

// frapsFormat is the frametimes file of FRAPS: a counter and a running clock.
func frapsFormat() format {
	return format{name: "fraps", title: frapsHeader.title, takes: tableOptions, detect: detectFRAPS, open: openFRAPS}
}

var frapsHeader = toolHeader{title: "FRAPS frame times", expected: "Frame and Time (ms)", matches: isFRAPSHeader}

func isFRAPSHeader(cells []string) bool {
	if len(cells) < 2 || cell.Fold(cells[0]) != "frame" || cell.Fold(cells[1]) != "timems" {
		return false
	}
	return !slices.ContainsFunc(cells[2:], func(text string) bool { return text != "" })
}

// detectFRAPS also wants the first time to be 0: the header alone could be anyone's.
func detectFRAPS(file *rows.File, _ Options) bool {
	layout, ok := rows.FindHeader(file, isFRAPSHeader)
	if !ok {
		return false
	}
	first := slices.IndexFunc(file.Lines, func(line rows.Line) bool { return line.Number > layout.HeaderLine && line.IsData() })
	if first < 0 {
		return false
	}
	cells := file.Lines[first].Cells(layout.Sep)
	if len(cells) < 2 {
		return false
	}
	time, ok := cell.Points.Parse([]byte(cells[1]))
	return ok && time.Digits == 0
}

func openFRAPS(file *rows.File, opts Options) (source, error) {
	opts.Cumulative = true
	return frapsHeader.open(file, opts, frames.Format{Lengths: []string{"timems"}})
}
