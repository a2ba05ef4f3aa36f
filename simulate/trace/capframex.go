package trace

import (
	"bytes"
	"cmp"
	"encoding/json"

	"github.com/aego-tools/aego/simulate/clock"
)

func detectCapFrameX(in *input) bool {
	has := func(key string) bool { return bytes.Contains(in.head, []byte(`"`+key+`"`)) }
	return in.isJSON() && !has("traceEvents") && (has("Runs") || has("Info") && has("Hash"))
}

func openCapFrameX(in *input) error {
	in.info.Column, in.info.Unit = cmp.Or(in.opts.Column, "MsBetweenPresents"), milliseconds.String()
	in.spool = newSpool()
	j := in.newJSONReader()
	var cell json.RawMessage
	frame := func() error {
		if err := j.Decode(&cell); err != nil {
			return err
		}
		q, ok := style{point: '.'}.parse(cell)
		q.exp += milliseconds.exp()
		if !ok || q.negative || q.float() > clock.MaxDuration {
			return in.errorf(j.line(), "%s holds %s; expected a frame time: a number from 0 up", in.info.Column, excerpt(text(cell)))
		}
		in.spool.add(0, q.float())
		return nil
	}
	run := func() error {
		return j.member("CaptureData", func() error {
			return j.member(in.info.Column, func() error { return j.each('[', frame) })
		})
	}
	err := j.member("Runs", func() error { return j.each('[', run) })
	if err != nil {
		return j.explain(err)
	}
	in.fill, err = in.spool.frames(0)
	return err
}
