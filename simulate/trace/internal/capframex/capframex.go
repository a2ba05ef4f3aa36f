// Package capframex reads the JSON record of CapFrameX: runs, each with an array for every figure.
package capframex

import (
	"bytes"
	"io"

	"github.com/aego-tools/aego/simulate/clock"
	"github.com/aego-tools/aego/simulate/trace/internal/column"
	"github.com/aego-tools/aego/simulate/trace/internal/doubt"
	"github.com/aego-tools/aego/simulate/trace/internal/fault"
	"github.com/aego-tools/aego/simulate/trace/internal/jsonwalk"
	"github.com/aego-tools/aego/simulate/trace/internal/number"
	"github.com/aego-tools/aego/simulate/trace/internal/scan"
)

const (
	runsKey  = "Runs"
	dataKey  = "CaptureData"
	clockKey = "TimeInSeconds"
)

// IsRecord reports whether a JSON file that starts so is a record. Where no run's
// data is within the head, the keys around it must tell.
func IsRecord(head []byte) bool {
	j := jsonwalk.New(bytes.NewReader(head))
	var hasInfo, hasHash, hasData bool
	readRun := func() error {
		return j.Member(dataKey, func() error {
			hasData = true
			return j.Skip()
		})
	}
	_ = j.Members(func(key []byte) error { // the head may end anywhere
		switch string(key) {
		case "Info":
			hasInfo = j.Peek() == '{'
		case "Hash":
			hasHash = true
		case runsKey:
			return j.Items(readRun)
		}
		return j.Skip()
	})
	return hasData || hasInfo && hasHash
}

type reader struct {
	*jsonwalk.Reader
	name   string
	add    func(wall float64)
	run    run
	doubts []doubt.Doubt
}

// Read gives add the frames, in seconds, of the array of that name in every run
// of every record in the file. It returns the doubts about the first run that has any.
func Read(file io.Reader, name string, add func(wall float64)) ([]doubt.Doubt, error) {
	r := &reader{Reader: jsonwalk.New(file), name: name, add: add}
	for !r.AtEnd() {
		if err := r.readRecord(); err != nil {
			return nil, r.Explain(err)
		}
	}
	return r.doubts, nil
}

func (r *reader) readRecord() error {
	line := r.Line()
	var hasRuns bool
	err := r.Member(runsKey, func() error {
		hasRuns = true
		return r.Items(r.readRun)
	})
	if err == nil && !hasRuns {
		return fault.At(line, "this JSON has no %s, so it has no frames; pass each capture as a file of its own, or name the right format with --trace-format", runsKey)
	}
	return err
}

func (r *reader) readRun() error {
	r.run = run{}
	err := r.Member(dataKey, func() error { return r.Members(r.readArray) })
	if len(r.doubts) == 0 {
		r.doubts = r.run.judge()
	}
	return err
}

func (r *reader) readArray(key []byte) error {
	switch column.Fold(string(key)) {
	case column.Fold(r.name):
		return r.Items(r.readFrame)
	case column.Fold(clockKey):
		return r.Items(r.readTime)
	}
	return r.Skip()
}

func (r *reader) readFrame() error {
	cell, err := r.Scalar()
	if err != nil {
		return err
	}
	q, ok := number.Points.Parse(cell)
	wall := q.In(number.Milliseconds).Float()
	if !ok || q.Negative || wall > clock.MaxDuration {
		return fault.At(r.Line(), "%s holds %s; expected a frame time: a number from 0 up", r.name, fault.Quote(scan.Text(cell)))
	}
	r.run.addFrame(wall)
	r.add(wall)
	return nil
}

func (r *reader) readTime() error {
	cell, err := r.Scalar()
	if q, ok := number.Points.Parse(cell); ok && !q.Negative {
		r.run.addTime(q.In(number.Seconds))
	}
	return err
}
