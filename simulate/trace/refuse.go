package trace

import (
	"bytes"
	"strings"

	"github.com/aego-tools/aego/internal/words"
	"github.com/aego-tools/aego/simulate/trace/internal/cell"
	"github.com/aego-tools/aego/simulate/trace/internal/rows"
)

// An opening is how a file starts.
type opening struct {
	bytes  []byte
	first  string         // its first line, folded
	lines  []rows.Line    // the first few, cut short
	tables []openingTable // each way to read it as a table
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
	{anyTable(isPresentMonSummary), "this is PresentMon's summary, which holds no frames; use the per-frame capture beside it, without -stats in its name"},
	{anyTable(isOVRMetrics), "this is an OVR Metrics log, which holds polls, not frames; log each frame's time from the game instead"},
	{anyTable(isHWiNFO), "this is a sensor log such as HWiNFO's, which holds polls, not frames; record with PresentMon or CapFrameX instead"},
	{firstLineOpens("namemediantime"), "this is the marker table of Unity's Profile Analyzer, which has a row for each marker and none for frames; export Single Frame Times instead"},
	{firstLineOpens("versionhttpsgitlfs"), "this is a Git LFS pointer, which stands in for the capture; fetch the file with `git lfs pull`, and in CI check out with LFS"},
	{isBinary, "this is a binary file, or UTF-16 without a byte-order mark; export the frame times as CSV or JSON, in UTF-8"},
}

// refuseLookalike returns a fault if the file is known to hold no frame times.
func refuseLookalike(f *rows.File) error {
	o := openingOf(f)
	for _, kind := range lookalikes {
		if kind.matches(o) {
			return rows.Errorf("%s", kind.message)
		}
	}
	return nil
}

func openingOf(f *rows.File) opening {
	const (
		mostBytes  = 512
		mostLines  = 24
		lineWidth  = 16 << 10
		titleWidth = 200
	)
	o := opening{bytes: f.Head[:min(len(f.Head), mostBytes)]}
	for _, line := range f.Lines[:min(len(f.Lines), mostLines)] {
		line.Text = line.Text[:min(len(line.Text), lineWidth)]
		o.lines = append(o.lines, line)
	}
	if len(o.lines) > 0 {
		text := o.lines[0].Text
		o.first = cell.Fold(text[:min(len(text), titleWidth)])
	}
	o.tables = tablesIn(o.lines)
	return o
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

// frapsTotals matches `Frames: 600 - Time: 10000ms - Avg: 60.000`.
var frapsTotals = words.Pattern(`(?i)^\W*frames\W+\d+\W+time\W+\d+\W*ms\W+avg`)

// isFRAPSSummary knows FRAPSLOG.TXT, and its totals as a header. There a title
// precedes each line of totals, so a log with such a line for every frame is none.
func isFRAPSSummary(o opening) bool {
	var found, afterTotals bool
	for _, line := range o.lines {
		isTotals := frapsTotals().MatchString(line.Text)
		if isTotals && afterTotals {
			return false
		}
		found = found || isTotals
		afterTotals = isTotals
	}
	return found || strings.HasPrefix(o.first, "framestimemsminmaxavg")
}

func isBinary(o opening) bool { return bytes.IndexByte(o.bytes, 0) >= 0 }
