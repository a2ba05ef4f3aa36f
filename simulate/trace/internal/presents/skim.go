package presents

import (
	"math"

	"github.com/aego-tools/aego/simulate/trace/internal/number"
	"github.com/aego-tools/aego/simulate/trace/internal/scan"
)

// skim takes the frames of the lines that follow a usual row and differ from it only in their
// figures. It leaves every row that needs more than its frame time read, and the row before it.
func (s *sorter) skim() {
	chain := s.current
	if chain.clockColumn != nil && chain.inCapture < framesInFull {
		return
	}
	s.table.Skim(&s.skimmer, thenEvery-1, func(walls []float64) int {
		walls = walls[:max(s.countQuiet(walls)-1, 0)]
		chain.readClock()
		s.spool.AddAll(chain.ID, walls)
		total := chain.total
		for _, wall := range walls {
			total += wall
			if s.columns.busy != nil {
				chain.recent.filter.Passes(wall)
			}
		}
		chain.total = total
		chain.Frames += int64(len(walls))
		chain.inCapture += int64(len(walls))
		return len(walls)
	})
}

// countQuiet returns how many frames come before the first that needs its busy times.
func (s *sorter) countQuiet(walls []float64) int {
	if s.columns.busy == nil {
		return len(walls)
	}
	filter := s.current.recent.filter // a copy, as the last of these frames is left
	for i, wall := range walls {
		if filter.Passes(wall) {
			return i
		}
	}
	return len(walls)
}

// aimSkimmer sets the skimmer to the current columns, or turns it off if they do not suit it.
func (s *sorter) aimSkimmer() {
	s.skimmer.Aim = nil
	fixed, suits := s.columns.fixedCells()
	if !suits {
		return
	}
	time := s.columns.times[0]
	read := func(cell []byte) float64 {
		d, isPlain := number.ParseDigits(cell, time.Style.Point)
		if wall, isUsual := time.Usual(d); isPlain && isUsual {
			return wall
		}
		return math.NaN()
	}
	s.skimmer.Aim = &scan.Aim{Fixed: fixed, Wanted: time.Index, Read: read}
}

// fixedCells returns how many cells come before the first that changes from row to row.
// It fails unless they hold all that says whose frame a row is.
func (c *columns) fixedCells() (count int, ok bool) {
	count = c.times[0].Index
	if c.clock != nil {
		count = min(count, c.clock.Index)
	}
	return count, count > max(c.process, c.pid, c.swapchain, c.frameType, 0)
}
