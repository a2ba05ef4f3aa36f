package trace

import (
	"github.com/aego-tools/aego/simulate/trace/internal/cell"
	"github.com/aego-tools/aego/simulate/trace/internal/frames"
	"github.com/aego-tools/aego/simulate/trace/internal/rows"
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
		has := func(folded string) bool { return cell.Index(cells, folded) >= 0 }
		return has("msbetweenpresents") || has("processid") && has("swapchainaddress")
	},
}

func openPresentMon(file *rows.File, opts Options) (source, error) {
	t, err := presentMonHeader.table(file)
	if err != nil {
		return nil, err
	}
	game, err := frames.ReadGame(t, opts.column(), opts.stream())
	if err != nil {
		return nil, err
	}
	info := infoOf(game.Reading)
	info.Stream = game.Stream
	return &spooledSource{findings: findings{info: info, noted: game.Warnings, beside: game.Evidence}, Spooled: game.Spooled}, nil
}
