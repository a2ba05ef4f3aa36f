package events

import (
	"cmp"
	"io"

	"github.com/aego-tools/aego/simulate/clock"
	"github.com/aego-tools/aego/simulate/trace/internal/fault"
	"github.com/aego-tools/aego/simulate/trace/internal/number"
)

// Compare orders two times.
func Compare(a, b number.Decimal) int { return cmp.Compare(a.Minus(b), 0) }

// Gaps are the frames between the starts of frames, capture by capture. No frame
// spans two captures. The zero value has none.
type Gaps struct {
	captures [][]number.Decimal
}

// Add takes the starts of one capture's frames, in order.
func (g *Gaps) Add(starts []number.Decimal) { g.captures = append(g.captures, starts) }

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
			return walls, fault.InFile("two frames start %g seconds apart; expected the timestamps of one recording", wall)
		}
		walls = append(walls, wall)
		g.captures[0] = starts[1:]
	}
	return walls, io.EOF
}
