// Package footage keeps a replay's frames until its episodes are known, and then
// cuts them down to what a report can hold. Its memory does not grow with the trace.
package footage

import (
	"math"

	"github.com/aego-tools/aego/simulate/clock"
)

// A Time counts hundredths of a millisecond, the finest that the report shows.
type Time int64

// Second is one second as a [Time].
const Second Time = 100_000

// TimeOf rounds seconds. It stops at the largest count that a script holds exactly.
func TimeOf(seconds float64) Time {
	const largest = 1 << 52
	return Time(min(math.Round(seconds*float64(Second)), largest))
}

// Seconds returns t in seconds.
func (t Time) Seconds() float64 { return float64(t) / float64(Second) }

// A Tone is how a frame is coloured. Of several frames, that with the highest stands for all.
type Tone int64

// The tones, in the order of tones in assets/data.js.
const (
	Calm Tone = iota
	Paused
	Long   // it belongs to an episode
	Losing // it lost simulation time
)

// A Frame is what the report shows of a row.
type Frame struct {
	Number, EngineNumber int64
	Start, Length        Time
	Game, Lost           Time
	Steps, Dropped       int64
	Tone                 Tone
}

func frameOf(row *clock.Row) Frame {
	f := Frame{
		Number:       row.Frame,
		EngineNumber: row.EngineFrame,
		Start:        TimeOf(row.Start),
		Length:       TimeOf(row.WallDt),
		Game:         TimeOf(row.GameDt),
		Lost:         TimeOf(row.Lost),
		Steps:        row.Steps,
		Dropped:      row.Dropped,
	}
	switch {
	case row.Lost > 0:
		f.Tone = Losing
	case row.Paused:
		f.Tone = Paused
	}
	return f
}

// End returns when the frame ended.
func (f Frame) End() Time { return f.Start + f.Length }

// isWorseThan decides which of two frames stands for both.
func (f Frame) isWorseThan(other Frame) bool {
	if f.Tone != other.Tone {
		return f.Tone > other.Tone
	}
	return f.Length > other.Length
}

// A change is a frame as its differences from what the one before it leads one to
// expect. Most of those are 0, so they take little room. assets/data.js reads them in this order.
type change struct {
	skipped, engineShift, gap, length, gameShift, lost, steps, dropped, tone int64
}

const changeFields = 9

func (c *change) fields() [changeFields]*int64 {
	return [...]*int64{&c.skipped, &c.engineShift, &c.gap, &c.length, &c.gameShift, &c.lost, &c.steps, &c.dropped, &c.tone}
}

func (f Frame) changeFrom(before Frame) change {
	return change{
		skipped:     f.Number - before.Number - 1,
		engineShift: (f.EngineNumber - f.Number) - (before.EngineNumber - before.Number),
		gap:         int64(f.Start - before.End()),
		length:      int64(f.Length),
		gameShift:   int64(f.Game - f.Length),
		lost:        int64(f.Lost),
		steps:       f.Steps,
		dropped:     f.Dropped,
		tone:        int64(f.Tone),
	}
}

// next undoes changeFrom: it returns the frame that differs from f by c.
func (f Frame) next(c change) Frame {
	number := f.Number + 1 + c.skipped
	return Frame{
		Number:       number,
		EngineNumber: number + (f.EngineNumber - f.Number) + c.engineShift,
		Start:        f.End() + Time(c.gap),
		Length:       Time(c.length),
		Game:         Time(c.length + c.gameShift),
		Lost:         Time(c.lost),
		Steps:        c.steps,
		Dropped:      c.dropped,
		Tone:         Tone(c.tone),
	}
}
