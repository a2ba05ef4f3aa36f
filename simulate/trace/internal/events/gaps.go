package events

import (
	"cmp"
	"io"

	"github.com/aego-tools/aego/simulate/clock"
	"github.com/aego-tools/aego/simulate/trace/internal/cell"
	"github.com/aego-tools/aego/simulate/trace/internal/frames"
	"github.com/aego-tools/aego/simulate/trace/internal/rows"
)

// Compare orders two times.
func Compare(a, b cell.Decimal) int { return cmp.Compare(a.Minus(b), 0) }

// Gaps are the frames between the starts of frames, capture by capture. No frame
// spans two captures. The zero value has none.
type Gaps struct {
	captures [][]cell.Decimal
}

// Add takes the starts of one capture's frames, in order.
func (g *Gaps) Add(starts []cell.Decimal) { g.captures = append(g.captures, starts) }

// Append appends frames until walls holds size. With the last it returns io.EOF.
func (g *Gaps) Append(walls []float64, size int) ([]float64, error) {
	for len(g.captures) > 0 {
		starts := g.captures[0]
		if len(starts) <= 1 {
			g.captures = g.captures[1:]
			continue
		}
		if len(walls) >= size {
			return walls, nil
		}
		wall := starts[1].Minus(starts[0])
		if isPossible := wall <= clock.MaxDuration; !isPossible { // NaN is not
			return walls, rows.Errorf("two frames start %g seconds apart; expected the timestamps of one recording", wall)
		}
		walls = append(walls, wall)
		g.captures[0] = starts[1:]
	}
	return walls, io.EOF
}

// DoubtLastFrame speaks up if a capture whose frames have those starts ends in its longest frame by far, which lasted
// that many seconds. No frame follows to time it by, yet a trace that was saved for a freeze may end just there.
func DoubtLastFrame(starts []cell.Decimal, name string, lasted float64) []frames.Doubt {
	const leastFactor, noticeable = 1.75, 0.05
	longest := 0.0
	for i := 1; i < len(starts); i++ {
		longest = max(longest, starts[i].Minus(starts[i-1]))
	}
	if len(starts) < 2 || lasted < max(leastFactor*longest, noticeable) {
		return nil
	}
	return []frames.Doubt{frames.Doubtf(frames.Partial, "%s took %s, but no frame follows it, so the clock never got that time "+
		"and it was left out; if it was not the game's exit, record for longer", name, clock.FormatDuration(lasted))}
}
