package trace

import (
	"bytes"
	"strings"
)

// refusal recognises files that look like traces but hold no frame times, and
// says what to record instead. It returns "" for all others.
func refusal(in *input) string {
	first, top := "", ""
	for i, line := range in.lines[:min(len(in.lines), 3)] {
		if top += fold(line.text[:min(len(line.text), 200)]) + "\n"; i == 0 {
			first = top
		}
	}
	switch {
	case bytes.HasPrefix(in.head, []byte("PK\x03\x04")), bytes.HasPrefix(in.head, []byte("\xD0\xCF\x11\xE0")):
		return "this is a spreadsheet workbook or another archive; save the sheet as CSV, or unpack the file"
	case strings.Contains(first, "hardwaremonitoringlog"):
		return "this is an MSI Afterburner log, which holds polls, not frames; record with PresentMon or CapFrameX instead"
	case strings.Contains(first, "01minfps"):
		return "this is MangoHud's summary, which holds no frames; use the log beside it, without _summary in its name, recorded with log_interval=0"
	case strings.HasPrefix(first, "timestampapplicationlogname"):
		return "this is FrameView's summary, which holds no frames; use the per-frame log that its Log Name column names"
	case strings.Contains(top, "\nframes") && strings.Contains(top, "msavg"), strings.HasPrefix(first, "framestimemsminmaxavg"):
		return "this is a FRAPS summary, which holds no frames; tick Frametimes in its benchmark settings, and use the file that ends in frametimes.csv"
	case bytes.IndexByte(in.head[:min(len(in.head), 512)], 0) >= 0:
		return "this is a binary file; export the frame times as CSV or JSON"
	}
	return ""
}
