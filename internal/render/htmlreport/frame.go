package htmlreport

import (
	"math"

	"github.com/aego-tools/aego/simulate/clock"
)

// A pageTime counts hundredths of a millisecond, the finest that the report shows.
type pageTime int64

// pageSecond is one second as a [Time].
const pageSecond pageTime = 100_000

// toPageTime rounds seconds. It stops at a count that JavaScript still holds exactly.
func toPageTime(seconds float64) pageTime {
	const largest = 1 << 52
	return pageTime(min(math.Round(seconds*float64(pageSecond)), largest))
}

// seconds returns t in seconds.
func (t pageTime) seconds() float64 { return float64(t) / float64(pageSecond) }

// A frameKind decides how a frame is coloured. A bar of several frames takes the highest kind among them.
type frameKind int64

// These are in the order of `tones` in assets/data.js.
const (
	typicalFrame frameKind = iota
	pausedFrame
	longFrame   // it belongs to an episode
	losingFrame // it lost simulation time
)

// A pageFrame is what the report shows of a row.
type pageFrame struct {
	Number, EngineNumber int64
	Start, Length        pageTime
	Game, Lost           pageTime
	Steps, Dropped       int64
	Kind                 frameKind
}

func frameOf(row *clock.Row) pageFrame {
	f := pageFrame{
		Number:       row.Frame,
		EngineNumber: row.EngineFrame,
		Start:        toPageTime(row.Start),
		Length:       toPageTime(row.WallDt),
		Game:         toPageTime(row.GameDt),
		Lost:         toPageTime(row.Lost),
		Steps:        row.Steps,
		Dropped:      row.Dropped,
	}
	switch {
	case row.Lost > 0:
		f.Kind = losingFrame
	case row.Paused:
		f.Kind = pausedFrame
	}
	return f
}

// end returns when the frame ended.
func (f pageFrame) end() pageTime { return f.Start + f.Length }

// isWorseThan decides which of two frames stands for both.
func (f pageFrame) isWorseThan(other pageFrame) bool {
	if f.Kind != other.Kind {
		return f.Kind > other.Kind
	}
	return f.Length > other.Length
}

// A frameDelta is a frame stored relative to the frame before it. Most of its fields are
// usually 0, so they take little room. assets/data.js reads them in this order.
type frameDelta struct {
	skipped, engineShift, gap, length, gameShift, lost, steps, dropped, kind int64
}

const deltaFields = 9

func (delta *frameDelta) fields() [deltaFields]*int64 {
	return [...]*int64{&delta.skipped, &delta.engineShift, &delta.gap, &delta.length, &delta.gameShift, &delta.lost, &delta.steps, &delta.dropped, &delta.kind}
}

func (f pageFrame) deltaFrom(before pageFrame) frameDelta {
	return frameDelta{
		skipped:     f.Number - before.Number - 1,
		engineShift: (f.EngineNumber - f.Number) - (before.EngineNumber - before.Number),
		gap:         int64(f.Start - before.end()),
		length:      int64(f.Length),
		gameShift:   int64(f.Game - f.Length),
		lost:        int64(f.Lost),
		steps:       f.Steps,
		dropped:     f.Dropped,
		kind:        int64(f.Kind),
	}
}

// next undoes deltaFrom: it returns the frame that differs from f by delta.
func (f pageFrame) next(delta frameDelta) pageFrame {
	number := f.Number + 1 + delta.skipped
	return pageFrame{
		Number:       number,
		EngineNumber: number + (f.EngineNumber - f.Number) + delta.engineShift,
		Start:        f.end() + pageTime(delta.gap),
		Length:       pageTime(delta.length),
		Game:         pageTime(delta.length + delta.gameShift),
		Lost:         pageTime(delta.lost),
		Steps:        delta.steps,
		Dropped:      delta.dropped,
		Kind:         frameKind(delta.kind),
	}
}
