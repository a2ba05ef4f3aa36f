package trace

import (
	"github.com/aego-tools/aego/simulate/trace/internal/column"
	"github.com/aego-tools/aego/simulate/trace/internal/input"
	"github.com/aego-tools/aego/simulate/trace/internal/presents"
)

// presentMonFormat is PresentMon's CSV in every version, and that of the tools
// built on it: OCAT, FrameView and CapFrameX.
func presentMonFormat() format {
	return format{
		name:   "presentmon",
		title:  presentMonHeader.title,
		takes:  []option{columnOption, unitOption, processOption, swapchainOption},
		detect: presentMonHeader.detect,
		open:   openPresentMon,
	}
}

var presentMonHeader = toolHeader{
	title:    "PresentMon CSV",
	expected: "MsBetweenPresents, or with ProcessID and SwapChainAddress",
	matches: func(cells []string) bool {
		has := func(folded string) bool { return column.Index(cells, folded) >= 0 }
		return has("msbetweenpresents") || has("processid") && has("swapchainaddress")
	},
}

func openPresentMon(file *input.File, opts Options) (source, error) {
	t, err := presentMonHeader.table(file)
	if err != nil {
		return nil, err
	}
	game, err := presents.Read(t, opts.column(), opts.stream())
	if err != nil {
		return nil, err
	}
	info := Info{Column: game.Column, Unit: game.Unit.String(), Stream: game.Stream.String()}
	frames, err := newSpooledSource(info, game.Spool, game.Stream.IDs()...)
	if err != nil {
		return nil, err
	}
	frames.noted = game.Warnings
	frames.beside.Seen = game.Doubts
	return frames, nil
}
