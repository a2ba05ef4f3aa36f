package trace

import (
	"strings"

	"github.com/aego-tools/aego/simulate/trace/internal/cell"
	"github.com/aego-tools/aego/simulate/trace/internal/frames"
	"github.com/aego-tools/aego/simulate/trace/internal/rows"
)

// unityFormat is the frame table that Unity's Profile Analyzer exports.
func unityFormat() format {
	return format{name: "unity", title: unityHeader.title, takes: tableOptions, detect: unityHeader.detect, open: openUnity}
}

var unityHeader = toolHeader{
	title:    "Unity Profile Analyzer CSV",
	expected: "Frame Offset first",
	matches: func(cells []string) bool {
		return len(cells) > 1 && strings.TrimPrefix(cell.Fold(cells[0]), "left") == "frameoffset"
	},
}

func openUnity(file *rows.File, opts Options) (source, error) {
	// A comparison has only Left and Right frame times, so it asks for a column. It
	// pads the shorter side with zeros, and no frame that Unity times has that length.
	return unityHeader.open(file, opts, frames.Format{Lengths: []string{"frametimems"}, PadsWithZeros: true})
}
