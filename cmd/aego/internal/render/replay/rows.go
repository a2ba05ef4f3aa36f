package replay

import (
	"strconv"

	"github.com/aego-tools/aego/simulate/clock"
)

// rowColumns are the CSV columns and JSON keys that every model has, in the
// order in which a rowEncoder writes them.
var rowColumns = []string{
	"frame", "wall_dt", "wall_time", "real_dt", "real_time", "game_dt", "game_time",
	"steps", "tick", "fixed_time", "dropped", "alpha", "scale", "paused", "update", "event",
}

func columnNames(extra []clock.Column) []string {
	names := append([]string{}, rowColumns...)
	for _, c := range extra {
		names = append(names, c.Name())
	}
	return names
}

// A rowEncoder spells rows for CSV and JSON alike, without allocating.
type rowEncoder struct {
	leads []string // what precedes each cell
	extra []clock.Column
	quote func(out, text []byte) []byte

	out, scratch     []byte
	next             int
	dt, total, scale spelling
}

// A spelling remembers a number's digits. Finding them is most of a row's cost,
// and the three clocks usually agree.
type spelling struct {
	value  float64
	digits []byte
}

func (e *rowEncoder) encode(r *clock.Row) []byte {
	e.out, e.next = e.out[:0], 0
	e.count(r.Frame)
	e.recall(&e.dt, r.WallDt)
	e.recall(&e.total, r.WallTime)
	e.recall(&e.dt, r.RealDt)
	e.recall(&e.total, r.RealTime)
	e.recall(&e.dt, r.GameDt)
	e.recall(&e.total, r.GameTime)
	e.count(r.Steps)
	e.count(r.Tick)
	e.number(r.FixedTime)
	e.count(r.Dropped)
	e.number(r.Alpha)
	e.recall(&e.scale, r.Scale)
	e.flag(r.Paused)
	e.flag(r.Update)
	e.text(appendEvents(e.scratch[:0], r.Events))
	for i, cell := range r.Extra {
		switch e.extra[i].Kind {
		case clock.Words:
			e.text(append(e.scratch[:0], cell.Text...))
		case clock.Flag:
			e.flag(cell.Number != 0)
		default:
			e.number(cell.Number)
		}
	}
	return e.out
}

func (e *rowEncoder) lead() []byte {
	e.next++
	return append(e.out, e.leads[e.next-1]...)
}

func (e *rowEncoder) count(n int64)    { e.out = strconv.AppendInt(e.lead(), n, 10) }
func (e *rowEncoder) flag(b bool)      { e.out = strconv.AppendBool(e.lead(), b) }
func (e *rowEncoder) number(x float64) { e.out = appendNumber(e.lead(), x) }
func (e *rowEncoder) text(text []byte) { e.out, e.scratch = e.quote(e.lead(), text), text }

func (e *rowEncoder) recall(s *spelling, x float64) {
	if s.digits == nil || s.value != x {
		s.value, s.digits = x, appendNumber(s.digits[:0], x)
	}
	e.out = append(e.lead(), s.digits...)
}

// appendNumber writes the shortest digits that read back exactly.
func appendNumber(out []byte, x float64) []byte {
	if x != 0 && (x < 1e-6 || x >= 1e21) {
		return strconv.AppendFloat(out, x, 'e', -1, 64)
	}
	return strconv.AppendFloat(out, x, 'f', -1, 64)
}
