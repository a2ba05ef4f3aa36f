package trace

import (
	"bytes"

	"github.com/aego-tools/aego/simulate/trace/internal/cell"
	"github.com/aego-tools/aego/simulate/trace/internal/frames"
	"github.com/aego-tools/aego/simulate/trace/internal/rows"
)

// unrealFormat is the file of Unreal's CSV profiler, or its FPS chart.
//
// The profiler's rows grow as statistics are added, so its file ends with the
// header again, and then a line of metadata that is not CSV. The chart has a table
// of percentiles above that of its frames.
func unrealFormat() format {
	return format{name: "unreal", title: unrealHeader.title, takes: tableOptions, detect: unrealHeader.detect, open: openUnreal}
}

var unrealHeader = toolHeader{
	title:     "Unreal CSV profile",
	expected:  "EVENTS first, or Time (sec) and Frame (ms)",
	matches:   isUnrealHeader,
	rowsGrow:  true,
	isComment: isUnrealMetadata, // an event is free text, and may open with #
}

// unrealSides has the profiler's name for each side, and then the chart's.
var unrealSides = frames.SideNames{
	GameThread:   []string{"gamethreadtime", "gtms"},
	RenderThread: []string{"renderthreadtime", "rtms"},
	GPU:          []string{"gputime", "gpums"},
}

func isUnrealHeader(cells []string) bool {
	if len(cells) < 2 {
		return false
	}
	isChart := cell.Fold(cells[0]) == "timesec" && cell.Fold(cells[1]) == "framems" && cell.Index(cells, "gtms") >= 0
	return isChart || cells[0] == "EVENTS"
}

// isUnrealMetadata is false where another file's header was joined to the line, so that it is refused.
func isUnrealMetadata(text []byte) bool {
	if !bytes.HasPrefix(text, []byte("[HasHeaderRowAtEnd]")) {
		return false
	}
	line, _, _ := bytes.Cut(text, []byte("\n"))
	return !bytes.Contains(line, []byte("EVENTS,"))
}

func openUnreal(file *rows.File, opts Options) (source, error) {
	return unrealHeader.open(file, opts, frames.Format{Lengths: []string{"frametime", "framems"}, Sides: unrealSides})
}
