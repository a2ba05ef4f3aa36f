package timing

import (
	"slices"
	"strconv"

	"github.com/aego-tools/aego/simulate/clock"
)

// commonColumns are the CSV columns and JSON keys that every model has, in the
// order in which appendRow writes them.
var commonColumns = []string{
	"frame", "wall_dt", "wall_time", "real_dt", "real_time", "game_dt", "game_time",
	"steps", "tick", "fixed_time", "dropped", "alpha", "scale", "paused", "update", "event",
}

// profiledColumns come last, so that every other column is where it is for any trace.
var profiledColumns = []string{"engine_frame", "recorded_steps"}

func (s Setup) columnNames() []string {
	names := slices.Clone(commonColumns)
	for _, column := range s.Run.Columns() {
		names = append(names, column.Name())
	}
	if s.Trace.PausesLate {
		names = append(names, "began_running")
	}
	if s.Trace.Profiled {
		names = append(names, profiledColumns...)
	}
	return names
}

// A rowEncoder writes the cells of a row for CSV and JSON alike. It runs once a
// frame, so it allocates nothing.
type rowEncoder struct {
	prefixes               []string // what precedes each cell: a comma and, in JSON, the key
	extra                  []clock.Column
	isProfiled, pausesLate bool
	appendText             func(out, text []byte) []byte
	unknown                string // stands for a number that the trace does not give

	out      []byte // the row so far
	nextCell int
	scratch  []byte // holds a cell's text before it is quoted

	// Finding a number's digits is most of a row's cost. The wall, real and game
	// clocks usually agree, and the scale seldom changes.
	lastDelta, lastTotal, lastScale cachedNumber
}

// A cachedNumber is a number with its digits.
type cachedNumber struct {
	value  float64
	digits []byte
}

// newRowEncoder returns an encoder that writes key(name) before each cell, quotes
// text with appendText, and writes unknown for a number that is missing.
func (s Setup) newRowEncoder(key func(name string) string, appendText func(out, text []byte) []byte, unknown string) rowEncoder {
	var prefixes []string
	separator := ""
	for _, name := range s.columnNames() {
		prefixes = append(prefixes, separator+key(name))
		separator = ","
	}
	return rowEncoder{prefixes: prefixes, extra: s.Run.Columns(), isProfiled: s.Trace.Profiled, pausesLate: s.Trace.PausesLate, appendText: appendText, unknown: unknown}
}

func (e *rowEncoder) appendRow(out []byte, row *clock.Row) []byte {
	e.out = out
	e.nextCell = 0
	e.count(row.Frame)
	e.cached(&e.lastDelta, row.WallDt)
	e.cached(&e.lastTotal, row.WallTime)
	e.cached(&e.lastDelta, row.RealDt)
	e.cached(&e.lastTotal, row.RealTime)
	e.cached(&e.lastDelta, row.GameDt)
	e.cached(&e.lastTotal, row.GameTime)
	e.count(row.Steps)
	e.count(row.Tick)
	e.number(row.FixedTime)
	e.count(row.Dropped)
	e.number(row.Alpha)
	e.cached(&e.lastScale, row.Scale)
	e.flag(row.Paused)
	e.flag(row.Update)
	e.scratch = appendEvents(e.scratch[:0], row.Events)
	e.text(e.scratch)
	for i, cell := range row.Extra {
		switch e.extra[i].Kind {
		case clock.Words:
			e.scratch = append(e.scratch[:0], cell.Text...)
			e.text(e.scratch)
		case clock.Flag:
			e.flag(cell.Number != 0)
		default:
			e.number(cell.Number)
		}
	}
	if e.pausesLate {
		e.flag(row.BeganRunning)
	}
	if e.isProfiled {
		e.count(row.EngineFrame)
		e.countIfKnown(row.RecordedSteps)
	}
	return e.out
}

// countIfKnown takes a negative count for an unknown one.
func (e *rowEncoder) countIfKnown(n int64) {
	if n < 0 {
		e.out = append(e.startCell(), e.unknown...)
		return
	}
	e.count(n)
}

// startCell returns the row so far, followed by the next cell's prefix.
func (e *rowEncoder) startCell() []byte {
	prefix := e.prefixes[e.nextCell]
	e.nextCell++
	return append(e.out, prefix...)
}

func (e *rowEncoder) count(n int64)    { e.out = strconv.AppendInt(e.startCell(), n, 10) }
func (e *rowEncoder) flag(b bool)      { e.out = strconv.AppendBool(e.startCell(), b) }
func (e *rowEncoder) number(x float64) { e.out = appendNumber(e.startCell(), x) }
func (e *rowEncoder) text(text []byte) { e.out = e.appendText(e.startCell(), text) }

// cached is number for a value that is likely to be the one in last.
func (e *rowEncoder) cached(last *cachedNumber, x float64) {
	if last.digits == nil || last.value != x {
		last.value = x
		last.digits = appendNumber(last.digits[:0], x)
	}
	e.out = append(e.startCell(), last.digits...)
}

// Outside this range a number is written with an exponent, as in JavaScript.
const (
	smallestPlain = 1e-6
	plainBelow    = 1e21
)

// appendNumber appends the shortest digits that read back exactly.
func appendNumber(out []byte, x float64) []byte {
	if x != 0 && (x < smallestPlain || x >= plainBelow) {
		return strconv.AppendFloat(out, x, 'e', -1, 64)
	}
	return strconv.AppendFloat(out, x, 'f', -1, 64)
}

// appendEvents appends events as they are written, with spaces between them.
// Unlike [clock.Event.String], it allocates nothing.
func appendEvents(out []byte, events []clock.Event) []byte {
	for i, event := range events {
		if i > 0 {
			out = append(out, ' ')
		}
		if event.Target != "" {
			out = append(out, event.Target...)
			out = append(out, '.')
		}
		out = append(out, event.Name...)
		if event.Value != "" {
			out = append(out, '=')
			out = append(out, event.Value...)
		}
	}
	return out
}
