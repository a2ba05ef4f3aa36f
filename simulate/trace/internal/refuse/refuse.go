// Package refuse recognises files that look like traces but hold no frame times.
package refuse

import (
	"bytes"
	"slices"
	"strings"

	"github.com/aego-tools/aego/simulate/trace/internal/column"
	"github.com/aego-tools/aego/simulate/trace/internal/fault"
	"github.com/aego-tools/aego/simulate/trace/internal/input"
)

// An opening is how a file starts.
type opening struct {
	bytes []byte
	first string   // its first line, folded
	later []string // the next few
}

// A lookalike is a kind of file that is taken for a trace.
type lookalike struct {
	matches func(opening) bool
	message string // what it is, and what to record instead
}

var lookalikes = []lookalike{
	{isArchive, "this is a spreadsheet workbook or another archive; save the sheet as CSV, or unpack the file"},
	{firstLineHas("hardwaremonitoringlog"), "this is an MSI Afterburner log, which holds polls, not frames; record with PresentMon or CapFrameX instead"},
	{firstLineHas("01minfps"), "this is MangoHud's summary, which holds no frames; use the log beside it, without _summary in its name, recorded with log_interval=0"},
	{firstLineOpens("timestampapplicationlogname"), "this is FrameView's summary, which holds no frames; use the per-frame log that its Log Name column names"},
	{isFRAPSSummary, "this is a FRAPS summary, which holds no frames; tick Frametimes in its benchmark settings, and use the file that ends in frametimes.csv"},
	{isBinary, "this is a binary file; export the frame times as CSV or JSON"},
}

// Check returns a fault if the file is known to hold no frame times.
func Check(f *input.File) error {
	const lines, width = 3, 200
	o := opening{bytes: f.Head[:min(len(f.Head), 512)]}
	for i, line := range f.Lines[:min(len(f.Lines), lines)] {
		folded := column.Fold(line.Text[:min(len(line.Text), width)])
		if i == 0 {
			o.first = folded
		} else {
			o.later = append(o.later, folded)
		}
	}
	for _, kind := range lookalikes {
		if kind.matches(o) {
			return fault.InFile("%s", kind.message)
		}
	}
	return nil
}

func firstLineHas(folded string) func(opening) bool {
	return func(o opening) bool { return strings.Contains(o.first, folded) }
}

func firstLineOpens(folded string) func(opening) bool {
	return func(o opening) bool { return strings.HasPrefix(o.first, folded) }
}

// isArchive knows ZIP, which newer workbooks are, and the compound file of older ones.
func isArchive(o opening) bool {
	return bytes.HasPrefix(o.bytes, []byte("PK\x03\x04")) || bytes.HasPrefix(o.bytes, []byte("\xD0\xCF\x11\xE0"))
}

// isFRAPSSummary knows `Frames: 600 - Time: 10000ms - Avg: ...`, and the same as a header.
func isFRAPSSummary(o opening) bool {
	isTotals := func(line string) bool { return strings.HasPrefix(line, "frames") && strings.Contains(line, "msavg") }
	return slices.ContainsFunc(o.later, isTotals) || strings.HasPrefix(o.first, "framestimemsminmaxavg")
}

func isBinary(o opening) bool { return bytes.IndexByte(o.bytes, 0) >= 0 }
