package trace

import (
	"slices"

	"github.com/aego-tools/aego/simulate/trace/internal/column"
	"github.com/aego-tools/aego/simulate/trace/internal/input"
	"github.com/aego-tools/aego/simulate/trace/internal/number"
	"github.com/aego-tools/aego/simulate/trace/internal/table"
)

// frapsFormat is the frametimes file of FRAPS: a counter and a running clock.
func frapsFormat() format {
	return format{name: "fraps", title: frapsHeader.title, takes: tableOptions, detect: detectFRAPS, open: openFRAPS}
}

var frapsHeader = toolHeader{title: "FRAPS frame times", expected: "Frame and Time (ms)", matches: isFRAPSHeader}

func isFRAPSHeader(cells []string) bool {
	if len(cells) < 2 || column.Fold(cells[0]) != "frame" || column.Fold(cells[1]) != "timems" {
		return false
	}
	return !slices.ContainsFunc(cells[2:], func(cell string) bool { return cell != "" })
}

// detectFRAPS also wants the first time to be 0: the header alone could be anyone's.
func detectFRAPS(file *input.File, _ Options) bool {
	layout, ok := table.FindHeader(file, isFRAPSHeader)
	if !ok {
		return false
	}
	first := slices.IndexFunc(file.Lines, func(line input.Line) bool { return line.Number > layout.HeaderLine && line.IsData() })
	if first < 0 {
		return false
	}
	cells := file.Lines[first].Cells(layout.Sep)
	if len(cells) < 2 {
		return false
	}
	time, ok := number.Points.Parse([]byte(cells[1]))
	return ok && time.Digits == 0
}

func openFRAPS(file *input.File, opts Options) (source, error) {
	opts.Cumulative = true
	return rowFormat{choose: inMilliseconds(opts, "timems")}.openUnder(frapsHeader, file)
}
