package trace

import (
	"bytes"

	"github.com/aego-tools/aego/simulate/trace/internal/busy"
	"github.com/aego-tools/aego/simulate/trace/internal/column"
	"github.com/aego-tools/aego/simulate/trace/internal/input"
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
	isComment: isUnrealMetadata, // an event is free text, and may open with #
}

// unrealBusyNames has the profiler's name for each side, and then the chart's.
var unrealBusyNames = busy.Names{
	busy.GameThread:   {"gamethreadtime", "gtms"},
	busy.RenderThread: {"renderthreadtime", "rtms"},
	busy.GPU:          {"gputime", "gpums"},
}

func isUnrealHeader(cells []string) bool {
	if len(cells) < 2 {
		return false
	}
	isChart := column.Fold(cells[0]) == "timesec" && column.Fold(cells[1]) == "framems" && column.Index(cells, "gtms") >= 0
	return isChart || cells[0] == "EVENTS"
}

// isUnrealMetadata is false where another file's header was joined to the line, so that it is refused.
func isUnrealMetadata(line []byte) bool {
	return bytes.HasPrefix(line, []byte("[HasHeaderRowAtEnd]")) && !bytes.Contains(line, []byte("EVENTS,"))
}

func openUnreal(file *input.File, opts Options) (source, error) {
	t, err := unrealHeader.table(file)
	if err != nil {
		return nil, err
	}
	t.RowsGrow = true
	return rowFormat{choose: inMilliseconds(opts, "frametime", "framems"), busyNames: unrealBusyNames}.open(file, t)
}
