package events

import (
	"bytes"

	"github.com/aego-tools/aego/simulate/trace/internal/rows"
)

// earlyOffset tells a value that fills the head from one in which the head happens to end.
const earlyOffset = 4 << 10

// IsTrace reports whether a JSON file that starts so holds trace events.
func IsTrace(head []byte) bool {
	j := rows.NewJSON(bytes.NewReader(head))
	if j.Peek() != '[' {
		return readShape(j).isTrace()
	}
	var found bool
	_ = j.Items(func() error { // the head may end anywhere
		s := readShape(j)
		found = found || s.isTrace() || s.isBareEvent()
		return s.err
	})
	return found
}

// A shape is which keys an object has.
type shape struct {
	list, name, phase, ts bool
	foreign               bool // a key that no event has, such as a frame time's
	err                   error
}

func readShape(j *rows.JSON) shape {
	var s shape
	s.err = j.Members(func(key []byte) error {
		kind := j.Peek()
		isEarly := j.Offset() < earlyOffset
		err := j.Skip()
		switch string(key) {
		case "name":
			s.name = true
		case "ph":
			s.phase = kind == '"'
		case "ts":
			s.ts = true
		case "cat", "pid", "tid", "dur", "tts", "tdur", "args", "id", "s":
		case "metadata", "otherData", "stackFrames", "systemTraceEvents":
			// These may come before the list, and be longer than the head.
			s.list = s.list || kind != '[' && j.IsCutShort(err) && isEarly
			s.foreign = true
		default:
			s.list = s.list || isListKey(key)
			s.foreign = true
		}
		return err
	})
	return s
}

func (s shape) isTrace() bool { return s.list || s.phase && (s.name || s.ts) }

func (s shape) isBareEvent() bool { return s.name && s.ts && !s.foreign && s.err == nil }

// HasEngineFrames reports whether the start of a file has one of the engine's `frame N` events.
func HasEngineFrames(head []byte) bool {
	var finder engineFinder
	_, _ = Read(bytes.NewReader(head), &finder) // the head may end anywhere
	return finder.found
}

type engineFinder struct{ found bool }

func (f *engineFinder) Visit(e *Event) error {
	_, isFrame := e.EngineFrame()
	f.found = f.found || isFrame
	return nil
}

func (*engineFinder) EndCapture() error { return nil }
