// Package events reads the Trace Event format, which Chrome and the Aego engine both write.
package events

import (
	"bytes"
	"cmp"
	"io"
	"slices"
	"strings"

	"github.com/aego-tools/aego/simulate/clock"
	"github.com/aego-tools/aego/simulate/trace/internal/fault"
	"github.com/aego-tools/aego/simulate/trace/internal/input"
	"github.com/aego-tools/aego/simulate/trace/internal/jsonwalk"
	"github.com/aego-tools/aego/simulate/trace/internal/number"
	"github.com/aego-tools/aego/simulate/trace/internal/scan"
)

// An Event is one entry of a trace. It is valid only while it is being visited.
type Event struct {
	Name, Phase  string
	Pid, Tid, Ts []byte
	Label        string // args.name

	reader *jsonwalk.Reader
}

// Read calls visit for each event of a file.
func Read(f *input.File, visit func(*Event) error) error {
	j := jsonwalk.New(f.Reader())
	var e Event
	readEvent := func() error {
		e = Event{Pid: e.Pid[:0], Tid: e.Tid[:0], Ts: e.Ts[:0], reader: j}
		if err := j.Members(e.readMember); err != nil {
			return err
		}
		return visit(&e)
	}
	readList := func() error { return j.Items(readEvent) }
	if bytes.HasPrefix(bytes.TrimSpace(f.Head), []byte("{")) {
		return j.Explain(j.Member("traceEvents", readList))
	}
	err := readList()
	if j.IsCutShort(err) { // the bare array may lack its end
		return nil
	}
	return j.Explain(err)
}

// Time returns when the event starts, in seconds.
func (e *Event) Time() (number.Decimal, error) {
	q, ok := number.Points.Parse(bytes.Trim(e.Ts, `"`))
	if !ok || q.Negative {
		return number.Decimal{}, fault.At(e.reader.Line(), "the ts of a %s event is %s; expected microseconds from 0 up",
			fault.Quote(e.Name), fault.Quote(scan.Text(e.Ts)))
	}
	return q.In(number.Microseconds), nil
}

// Process returns the id of the event's process.
func (e *Event) Process() string { return strings.Trim(string(e.Pid), `"`) }

// Thread returns the id of the event's thread.
func (e *Event) Thread() string { return strings.Trim(string(e.Tid), `"`) }

// Gaps are the frames between the times of the events of one name.
type Gaps struct {
	name  string
	times []number.Decimal
}

// NewGaps takes the times in any order.
func NewGaps(name string, times []number.Decimal) *Gaps {
	slices.SortFunc(times, func(a, b number.Decimal) int { return cmp.Compare(a.Minus(b), 0) })
	return &Gaps{name: name, times: times}
}

// Append appends frames until walls holds size. With the last it returns io.EOF.
func (g *Gaps) Append(walls []float64, size int) ([]float64, error) {
	for len(g.times) > 1 && len(walls) < size {
		wall := g.times[1].Minus(g.times[0])
		if isPossible := wall <= clock.MaxDuration; !isPossible { // NaN is not
			return walls, fault.InFile("two %s events are %g seconds apart; expected the timestamps of one recording", g.name, wall)
		}
		walls = append(walls, wall)
		g.times = g.times[1:]
	}
	if len(g.times) <= 1 {
		return walls, io.EOF
	}
	return walls, nil
}

func (e *Event) readMember(key []byte) error {
	if string(key) == "args" {
		return e.reader.Member("name", func() error {
			text, err := e.reader.Scalar()
			e.Label = string(text)
			return err
		})
	}
	text, err := e.reader.Scalar()
	switch string(key) {
	case "name":
		e.Name = string(text)
	case "ph":
		e.Phase = string(text)
	case "pid":
		e.Pid = append(e.Pid, text...)
	case "tid":
		e.Tid = append(e.Tid, text...)
	case "ts":
		e.Ts = append(e.Ts, text...)
	}
	return err
}
