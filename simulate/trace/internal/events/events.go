// Package events reads the Trace Event format, which Chrome and the Aego engine both write.
package events

import (
	"bytes"
	"io"
	"strconv"

	"github.com/aego-tools/aego/simulate/trace/internal/cell"
	"github.com/aego-tools/aego/simulate/trace/internal/rows"
)

const listKey = "traceEvents"

// An Event is one entry of a trace, as the file spells it. It is valid only while
// it is being visited.
type Event struct {
	name, phase, category []byte
	pid, tid              []byte
	label                 []byte // args.name, with which a process is named
	// callback and document are args.data's id and frame, which tie an animation
	// callback to its request.
	callback, document []byte

	ts, dur []byte
	counts  [countKinds][]byte
	reader  *rows.JSON
	held    int // events of the file so far
}

// A countKind is a whole number in the args of the engine's `frame N`.
type countKind int

// The counts.
const (
	firstTick countKind = iota
	lastTick
	collections // args.gc
	lostZones   // args.dropped
	paceWait    // args.paceWaitNs
	idleWait    // args.idleWaitNs
	countKinds
)

// mostHeld bounds the memory that the frames of one file take, since they must be sorted.
// It is 14 hours of the engine's frames at 60 fps.
const mostHeld = 3_000_000

// Hold returns the time of an event that its visitor keeps. It fails past mostHeld of those.
func (e *Event) Hold() (cell.Decimal, error) {
	e.held++
	if e.held > mostHeld {
		return cell.Decimal{}, rows.ErrorAt(e.reader.Line(), "the trace has more than the limit of %d frame events; "+
			"record a shorter part, or record a log, which may be of any length: see docs/traces.md", mostHeld)
	}
	return e.time()
}

// A Visitor is shown the events of a file. Files may have been joined, so there
// may be several captures.
type Visitor interface {
	Visit(*Event) error
	// EndCapture follows the events of each capture that has some.
	EndCapture() error
}

type walk struct {
	*rows.JSON
	visitor   Visitor
	event     Event
	inCapture bool
	inEvent   bool
	found     bool // the document has a list or an event
}

// Read shows the visitor every event of a file. It reports whether the file is cut short after some.
func Read(r io.Reader, visitor Visitor) (isCut bool, err error) {
	w := &walk{JSON: rows.NewJSON(r), visitor: visitor}
	w.event.reader = w.JSON
	for !w.AtEnd() {
		isBareList := w.Peek() == '['
		line := w.Line()
		w.found = false
		err := w.readValue()
		if isBareList && w.IsCutShort(err) && !w.inEvent { // it may lack its end
			break
		}
		if w.found && (w.IsCutShort(err) || w.IsCompressionCut(err)) {
			return true, w.endCapture()
		}
		if err != nil {
			return false, w.Explain(err)
		}
		if !w.found {
			return false, rows.ErrorAt(line, "this JSON has no %s, so it has no frames; pass each capture as a file of its own, or name the right format with --trace-format", listKey)
		}
	}
	return false, w.endCapture()
}

// readValue reads a list, an object that holds one, or an event. Any may be an
// item of a list, where a file was joined to one that lacks its end.
func (w *walk) readValue() error {
	if w.Peek() == '[' {
		return w.readList()
	}
	w.event.clear()
	w.inEvent = w.Peek() == '{'
	if err := w.Members(w.readMember); err != nil {
		return err
	}
	w.inEvent = false
	if len(w.event.name) == 0 || len(w.event.phase)+len(w.event.ts) == 0 && !w.found {
		return nil
	}
	w.found = true
	w.inCapture = true
	return w.visitor.Visit(&w.event)
}

func (w *walk) readList() error {
	w.found = true
	if err := w.endCapture(); err != nil {
		return err
	}
	if err := w.Items(w.readValue); err != nil {
		return err
	}
	return w.endCapture()
}

func (w *walk) endCapture() error {
	if !w.inCapture {
		return nil
	}
	w.inCapture = false
	return w.visitor.EndCapture()
}

func (w *walk) readMember(key []byte) error {
	e := &w.event
	switch string(key) {
	case "name":
		return w.keep(&e.name)
	case "ph":
		return w.keep(&e.phase)
	case "cat":
		return w.keep(&e.category)
	case "pid":
		return w.keep(&e.pid)
	case "tid":
		return w.keep(&e.tid)
	case "ts":
		return w.keep(&e.ts)
	case "dur":
		return w.keep(&e.dur)
	case "args":
		return w.Members(w.readArgument)
	}
	if !isListKey(key) {
		return w.Skip()
	}
	err := w.readList()
	e.clear()
	return err
}

func isListKey(key []byte) bool { return bytes.EqualFold(key, []byte(listKey)) }

func (w *walk) readArgument(key []byte) error {
	switch string(key) {
	case "name":
		return w.keep(&w.event.label)
	case "data":
		return w.Members(w.readDatum)
	case "firstTick":
		return w.keep(&w.event.counts[firstTick])
	case "lastTick":
		return w.keep(&w.event.counts[lastTick])
	case "gc":
		return w.keep(&w.event.counts[collections])
	case "dropped":
		return w.keep(&w.event.counts[lostZones])
	case "paceWaitNs":
		return w.keep(&w.event.counts[paceWait])
	case "idleWaitNs":
		return w.keep(&w.event.counts[idleWait])
	}
	return w.Skip()
}

func (w *walk) readDatum(key []byte) error {
	switch string(key) {
	case "id":
		return w.keep(&w.event.callback)
	case "frame":
		return w.keep(&w.event.document)
	}
	return w.Skip()
}

func (w *walk) keep(field *[]byte) error {
	text, err := w.Scalar()
	*field = append((*field)[:0], text...)
	return err
}

func (e *Event) clear() {
	for _, field := range [...]*[]byte{&e.name, &e.phase, &e.category, &e.pid, &e.tid, &e.label, &e.callback, &e.document, &e.ts, &e.dur} {
		*field = (*field)[:0]
	}
	for i := range e.counts {
		e.counts[i] = e.counts[i][:0]
	}
}

// count returns one of the event's counts, if it has that one.
func (e *Event) count(which countKind) (int64, bool) { return parseCount(e.counts[which]) }

func parseCount(digits []byte) (int64, bool) {
	if !cell.AllDigits(digits) {
		return 0, false
	}
	n, err := strconv.ParseInt(string(digits), 10, 61) // with room to subtract
	if err != nil {
		return 0, false
	}
	return n, true
}

// time returns when the event starts, in seconds.
func (e *Event) time() (cell.Decimal, error) {
	time, ok := e.timeIfAny()
	if !ok {
		return cell.Decimal{}, rows.ErrorAt(e.reader.Line(), "the ts of a %s event is %s; expected microseconds from 0 up",
			rows.Quote(cell.Text(e.name)), rows.Quote(cell.Text(e.ts)))
	}
	return time, nil
}

func (e *Event) timeIfAny() (cell.Decimal, bool) {
	q, ok := cell.Points.Parse(e.ts)
	return q.In(cell.Microseconds), ok && !q.Negative
}

// Duration returns how many seconds the event took, or 0 if it does not say.
func (e *Event) Duration() float64 {
	q, ok := cell.Points.Parse(e.dur)
	if !ok || q.Negative {
		return 0
	}
	return q.In(cell.Microseconds).Float()
}

// EngineFrame returns N, if the event is the engine's `frame N`. A web page may
// give its own marks and measures such names.
func (e *Event) EngineFrame() (int64, bool) {
	digits, ok := bytes.CutPrefix(e.name, []byte("frame "))
	isFromPage := bytes.Contains(e.category, []byte("blink.")) || bytes.Contains(e.category, []byte("devtools."))
	if !ok || string(e.phase) != "X" || isFromPage {
		return 0, false
	}
	return parseCount(digits)
}
