package trace

import (
	"bytes"
	"cmp"
	"encoding/json"
	"io"
	"slices"
	"strings"

	"github.com/aego-tools/aego/simulate/clock"
)

// A traceEvent is one entry of the Trace Event format, which Chrome and the Aego
// engine both write.
type traceEvent struct {
	Name string          `json:"name"`
	Ph   string          `json:"ph"`
	Pid  json.RawMessage `json:"pid"`
	Tid  json.RawMessage `json:"tid"`
	Ts   json.RawMessage `json:"ts"`
	Args json.RawMessage `json:"args"`
}

// readEvents calls visit for each event, with the timestamp reader.
func (in *input) readEvents(visit func(e *traceEvent, stamp func() (decimal, error)) error) error {
	in.info.Unit, in.info.Cumulative = microseconds.String(), true
	j := in.newJSONReader()
	var e traceEvent
	stamp := func() (decimal, error) {
		q, ok := style{point: '.'}.parse(bytes.Trim(e.Ts, `"`))
		if q.exp += microseconds.exp(); !ok || q.negative {
			return q.decimal, in.errorf(j.line(), "the ts of a %s event is %s; expected microseconds from 0 up", excerpt(e.Name), excerpt(text(e.Ts)))
		}
		return q.decimal, nil
	}
	events := func() error {
		return j.each('[', func() error {
			e = traceEvent{Pid: e.Pid[:0], Tid: e.Tid[:0], Ts: e.Ts[:0], Args: e.Args[:0]}
			if err := j.Decode(&e); err != nil {
				return err
			}
			return visit(&e, stamp)
		})
	}
	if bytes.HasPrefix(bytes.TrimSpace(in.head), []byte("{")) {
		return j.explain(j.member("traceEvents", events))
	}
	err := events()
	if j.guard.err == nil && isCutShort(err) { // the bare array may lack its end
		return nil
	}
	return j.explain(err)
}

func (e *traceEvent) thread() [2]string {
	return [2]string{strings.Trim(string(e.Pid), `"`), strings.Trim(string(e.Tid), `"`)}
}

// yieldGaps makes the trace yield the differences of the stamps, in time order.
func (t *Trace) yieldGaps(stamps []decimal) {
	slices.SortFunc(stamps, func(a, b decimal) int {
		return cmp.Compare(a.minus(b), 0)
	})
	t.fill = func(b *Batch) error {
		for ; len(stamps) > 1 && len(b.Walls) < batchSize; stamps = stamps[1:] {
			wall := stamps[1].minus(stamps[0])
			if !(wall <= clock.MaxDuration) {
				return t.errorf(0, "two %s events are %g seconds apart; expected the timestamps of one recording", t.info.Column, wall)
			}
			b.Walls = append(b.Walls, wall)
		}
		if len(stamps) <= 1 {
			return io.EOF
		}
		return nil
	}
}
