package trace

import (
	"bytes"

	"github.com/aego-tools/aego/simulate/trace/internal/input"
)

// unrealFormat is the file of Unreal's CSV profiler. Its rows grow as statistics
// are added, so it ends with the header again, and then a line of metadata that is not CSV.
func unrealFormat() format {
	return format{name: "unreal", title: unrealHeader.title, takes: tableOptions, detect: unrealHeader.detect, open: openUnreal}
}

var unrealHeader = toolHeader{
	title:    "Unreal CSV profile",
	expected: "EVENTS first",
	matches:  func(cells []string) bool { return len(cells) > 1 && cells[0] == "EVENTS" },
	freeText: true,
}

func openUnreal(file *input.File, opts Options) (source, error) {
	frames, err := unrealHeader.milliseconds(file, opts, "frametime")
	if err != nil {
		return nil, err
	}
	frames.inspect = func() bool {
		first := frames.table.Rows.Cell(0)
		return string(first) != "EVENTS" && !bytes.HasPrefix(first, []byte("[HasHeaderRowAtEnd]"))
	}
	return frames, nil
}
