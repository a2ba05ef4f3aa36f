package trace

import (
	"bytes"
	"io"
)

// The file of Unreal's CSV profiler. Its rows grow as statistics are added, so
// it ends with the header again, and then a line of metadata that is not CSV.

func isUnrealHeader(cells []string) bool { return len(cells) > 1 && cells[0] == "EVENTS" }

func detectUnreal(in *input) bool {
	_, ok := in.findHeader(isUnrealHeader)
	return ok
}

func openUnreal(in *input) error {
	t, err := in.captureTable(isUnrealHeader, "EVENTS first")
	if err != nil {
		return err
	}
	index, err := t.choose("frametime")
	if err != nil {
		return err
	}
	t.noComments = true // the first cell is free text
	t.stream(t.newColumn(index, milliseconds), func(*Batch) error {
		if first := t.cell(0); string(first) == "EVENTS" || bytes.HasPrefix(first, []byte("[HasHeaderRowAtEnd]")) {
			return io.EOF
		}
		return nil
	})
	return nil
}
