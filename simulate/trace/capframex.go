package trace

import (
	"bytes"
	"cmp"
	"errors"

	"github.com/aego-tools/aego/simulate/clock"
	"github.com/aego-tools/aego/simulate/trace/internal/fault"
	"github.com/aego-tools/aego/simulate/trace/internal/input"
	"github.com/aego-tools/aego/simulate/trace/internal/jsonwalk"
	"github.com/aego-tools/aego/simulate/trace/internal/number"
	"github.com/aego-tools/aego/simulate/trace/internal/scan"
	"github.com/aego-tools/aego/simulate/trace/internal/stream"
)

// capFrameXFormat is the JSON record of CapFrameX: runs, each with an array for every figure.
func capFrameXFormat() format {
	return format{name: "capframex", title: "CapFrameX JSON", takes: []option{columnOption}, detect: detectCapFrameX, open: openCapFrameX}
}

func detectCapFrameX(file *input.File, _ Options) bool {
	has := func(key string) bool { return bytes.Contains(file.Head, []byte(`"`+key+`"`)) }
	return file.IsJSON() && !has("traceEvents") && (has("Runs") || has("Info") && has("Hash"))
}

func openCapFrameX(file *input.File, opts Options) (source, error) {
	info := Info{Column: cmp.Or(opts.Column, "MsBetweenPresents"), Unit: number.Milliseconds.String()}
	spool := stream.NewSpool()
	if err := readCapFrameX(jsonwalk.New(file.Reader()), info.Column, spool); err != nil {
		return nil, errors.Join(err, spool.Close())
	}
	return newSpooledSource(info, spool, 0)
}

// readCapFrameX spools the array of that name from every run, in order.
func readCapFrameX(j *jsonwalk.Reader, name string, spool *stream.Spool) error {
	readFrame := func() error {
		cell, err := j.Scalar()
		if err != nil {
			return err
		}
		q, ok := number.Points.Parse(cell)
		wall := q.In(number.Milliseconds).Float()
		if !ok || q.Negative || wall > clock.MaxDuration {
			return fault.At(j.Line(), "%s holds %s; expected a frame time: a number from 0 up", name, fault.Quote(scan.Text(cell)))
		}
		spool.Add(0, wall)
		return nil
	}
	readFrames := func() error { return j.Items(readFrame) }
	readData := func() error { return j.Member(name, readFrames) }
	readRun := func() error { return j.Member("CaptureData", readData) }
	return j.Explain(j.Member("Runs", func() error { return j.Items(readRun) }))
}
