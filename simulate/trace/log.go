package trace

import (
	"github.com/aego-tools/aego/simulate/trace/internal/cell"
	"github.com/aego-tools/aego/simulate/trace/internal/frames"
	"github.com/aego-tools/aego/simulate/trace/internal/rows"
)

const logName = "log"

// logFormat is lines of text with labelled numbers, such as `frame 12 dt=16.7ms`.
func logFormat() format {
	return format{name: logName, title: "log lines", takes: tableOptions, detect: detectLog, open: openLog}
}

// detectLog takes a file for a log where that explains its lines better than a table does.
func detectLog(file *rows.File, opts Options) bool {
	var tableRows, loneNumbers int
	for _, line := range file.Lines {
		if line.IsData() {
			tableRows++
		}
		if cell.Is(line.Text) {
			loneNumbers++
		}
	}
	if 2*loneNumbers > len(file.Lines) {
		return false
	}
	// A table's notes may have numbers in them, and a log may have stray rows of numbers.
	const many = 10
	if many*tableRows >= len(file.Lines) {
		if layout := rows.FindLayout(file, opts.Column); layout.HasKnownHeader() {
			return false
		}
	}
	guess := rows.GuessLog(file, opts.Column)
	if guess.NamesFrames {
		return 2*guess.Frames >= tableRows
	}
	isRegular := guess.Frames >= many || guess.Frames > 1 && 2*guess.Frames > guess.Numbered
	return isRegular && guess.Frames > tableRows
}

func openLog(file *rows.File, opts Options) (source, error) {
	t, err := rows.Log(file, opts.Column)
	if err != nil {
		return nil, err
	}
	return openTable(t, opts, frames.Format{})
}
