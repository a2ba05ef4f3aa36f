package trace

import (
	"cmp"
	"errors"

	"github.com/aego-tools/aego/simulate/trace/internal/capframex"
	"github.com/aego-tools/aego/simulate/trace/internal/input"
	"github.com/aego-tools/aego/simulate/trace/internal/number"
	"github.com/aego-tools/aego/simulate/trace/internal/stream"
)

// capFrameXFormat is the JSON record of CapFrameX.
func capFrameXFormat() format {
	return format{name: "capframex", title: "CapFrameX JSON", takes: []option{columnOption}, detect: detectCapFrameX, open: openCapFrameX}
}

func detectCapFrameX(file *input.File, _ Options) bool {
	return file.IsJSON() && capframex.IsRecord(file.Head)
}

func openCapFrameX(file *input.File, opts Options) (source, error) {
	info := Info{Column: cmp.Or(opts.Column, "MsBetweenPresents"), Unit: number.Milliseconds.String()}
	spool := stream.NewSpool()
	doubts, err := capframex.Read(file.Reader(), info.Column, func(wall float64) { spool.Add(0, wall) })
	if err != nil {
		return nil, errors.Join(err, spool.Close())
	}
	frames, err := newSpooledSource(info, spool, 0)
	if err != nil {
		return nil, err
	}
	frames.beside.Seen = doubts
	return frames, nil
}
