package trace

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"io"
	"math"

	"github.com/aego-tools/aego/simulate/clock"
	"github.com/aego-tools/aego/simulate/trace/internal/cell"
	"github.com/aego-tools/aego/simulate/trace/internal/frames"
	"github.com/aego-tools/aego/simulate/trace/internal/rows"
)

// capFrameXFormat is the JSON record of CapFrameX: runs, each with an array for every figure.
func capFrameXFormat() format {
	return format{name: "capframex", title: "CapFrameX JSON", takes: []option{columnOption}, detect: detectCapFrameX, open: openCapFrameX}
}

const (
	runsKey  = "Runs"
	dataKey  = "CaptureData"
	clockKey = "TimeInSeconds"
	// Beside the array of this key, that of clockKey may hold milliseconds.
	qpcKey = "CPUStartQPCTimeInMs"
)

// detectCapFrameX goes by the keys around the runs, where no run's data is within the head.
func detectCapFrameX(file *rows.File, _ Options) bool {
	if !file.IsJSON() {
		return false
	}
	j := rows.NewJSON(bytes.NewReader(file.Head))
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

// capFrameX reads the frames of every run of every record in a file.
type capFrameX struct {
	*rows.JSON
	findings
	spool frames.Spool
}

func openCapFrameX(file *rows.File, opts Options) (source, error) {
	c := &capFrameX{JSON: rows.NewJSON(file.Reader())}
	c.info = Info{Column: cmp.Or(opts.Column, "MsBetweenPresents"), Unit: cell.Milliseconds.String()}
	var err error
	for err == nil && !c.AtEnd() {
		err = c.Explain(c.readRecord())
	}
	spooled, spoolErr := c.spool.Frames(0)
	if err = cmp.Or(err, spoolErr); err != nil {
		return nil, errors.Join(err, c.spool.Close())
	}
	return &spooledSource{findings: c.findings, Spooled: spooled}, nil
}

func (c *capFrameX) readRecord() error {
	line := c.Line()
	var hasRuns bool
	err := c.Member(runsKey, func() error {
		hasRuns = true
		return c.Items(c.readRun)
	})
	if err == nil && !hasRuns {
		return rows.ErrorAt(line, "this JSON has no %s, so it has no frames; pass each capture as a file of its own, or name the right format with --trace-format", runsKey)
	}
	return err
}

// A capturedRun keeps its frames and its times until both are read, since either array may come first.
type capturedRun struct {
	walls, times numberList
	finestDigit  int // the lowest exponent of a time
	hasQPC       bool
}

// readRun holds each run against its own clock, so that sound runs cannot hide a sampled one.
func (c *capFrameX) readRun() error {
	var run capturedRun
	err := c.Member(dataKey, func() error {
		return c.Members(func(key []byte) error { return c.readArray(&run, cell.Fold(string(key))) })
	})
	if err == nil {
		err = c.endRun(&run)
	}
	return errors.Join(err, run.walls.held.Close(), run.times.held.Close())
}

func (c *capFrameX) readArray(run *capturedRun, folded string) error {
	switch folded {
	case cell.Fold(c.info.Column):
		return c.Items(func() error { return c.readFrame(run) })
	case cell.Fold(clockKey):
		return c.Items(func() error { return c.readTime(run) })
	case cell.Fold(qpcKey):
		run.hasQPC = c.Peek() == '['
	}
	return c.Skip()
}

func (c *capFrameX) readFrame(run *capturedRun) error {
	text, err := c.Scalar()
	if err != nil {
		return err
	}
	q, ok := cell.Points.Parse(text)
	wall := q.In(cell.Milliseconds).Float()
	if !ok || q.Negative || wall > clock.MaxDuration {
		return rows.ErrorAt(c.Line(), "%s holds %s; expected a frame time: a number from 0 up", c.info.Column, rows.Quote(cell.Text(text)))
	}
	run.walls.add(wall)
	return nil
}

func (c *capFrameX) readTime(run *capturedRun) error {
	text, err := c.Scalar()
	if q, ok := cell.Points.Parse(text); ok && !q.Negative {
		run.times.add(q.Float())
		run.finestDigit = min(run.finestDigit, q.Exp)
	}
	return err
}

func (c *capFrameX) endRun(run *capturedRun) error {
	if run.times.count > 1 && run.walls.count == 0 {
		c.doubt(frames.Doubtf(frames.Partial, "a run has %q but no frame times, so it was left out; capture it again", clockKey))
	}
	seconds := 1.0
	if run.hasQPC && run.times.last-run.times.first > 100*run.walls.sum {
		seconds = cell.Milliseconds.Seconds()
	}
	own := frames.NewListedClock(clockKey, math.Pow10(run.finestDigit)*seconds)
	nextWall := run.walls.reader()
	nextTime := run.times.reader()
	batch := Batch{Walls: make([]float64, 1)}
	for i := range run.walls.count {
		batch.Walls[0] = nextWall()
		c.spool.Add(0, &batch)
		if i < run.times.count {
			own.See(batch.Walls[0], nextTime()*seconds)
		}
	}
	c.doubt(own.Doubts("pass the record as CapFrameX saved it")...)
	return cmp.Or(run.walls.err, run.times.err)
}

// A numberList holds any number of numbers in flat memory. Its zero value is empty.
type numberList struct {
	held             rows.Spill
	writer           *bufio.Writer
	count            int64
	first, last, sum float64
	err              error // of keeping them or reading them back
}

func (l *numberList) add(x float64) {
	if l.count == 0 {
		l.writer = bufio.NewWriter(&l.held)
		l.first = x
	}
	l.count++
	l.last = x
	l.sum += x
	_, _ = l.writer.Write(binary.LittleEndian.AppendUint64(l.writer.AvailableBuffer(), math.Float64bits(x))) // Flush reports a failure
}

// reader returns a function that gives the numbers in turn. Nothing more may be added.
func (l *numberList) reader() func() float64 {
	if l.count == 0 {
		return nil
	}
	l.err = l.writer.Flush()
	r := bufio.NewReader(l.held.From(0))
	var number [8]byte
	return func() float64 {
		_, err := io.ReadFull(r, number[:])
		l.err = cmp.Or(l.err, err)
		return math.Float64frombits(binary.LittleEndian.Uint64(number[:]))
	}
}
