package presents

import (
	"github.com/aego-tools/aego/simulate/trace/internal/number"
)

// skim takes the frames of the lines that follow a usual row and differ from it only in their
// figures. It leaves every row that needs more than its frame time read, and the row before it.
func (s *sorter) skim() {
	chain := s.current
	time := s.columns.times[0]
	fixed, ok := s.columns.fixedCells()
	if !ok || chain.clockColumn != nil && chain.inCapture < framesInFull {
		return
	}
	s.skimmer.Fixed = fixed
	s.skimmer.Wanted = time.Index
	s.table.Skim(&s.skimmer, thenEvery-1, func(cells [][]byte) int {
		walls := s.plainWalls(cells)
		walls = walls[:max(len(walls)-1, 0)]
		chain.readClock()
		for _, wall := range walls {
			chain.total += wall
			s.spool.Add(chain.ID, wall)
			if s.columns.busy != nil {
				chain.recent.filter.Passes(wall)
			}
		}
		chain.Frames += int64(len(walls))
		chain.inCapture += int64(len(walls))
		return len(walls)
	})
}

// plainWalls reads the cells up to the first that is no plain number, or whose frame needs its busy times.
func (s *sorter) plainWalls(cells [][]byte) []float64 {
	time := s.columns.times[0]
	filter := s.current.recent.filter // a copy, as the last of these frames is left
	s.walls = s.walls[:0]
	for _, cell := range cells {
		d, isPlain := number.ParseDigits(cell, time.Style.Point)
		wall, isUsual := time.Usual(d)
		if !isPlain || !isUsual || s.columns.busy != nil && filter.Passes(wall) {
			break
		}
		s.walls = append(s.walls, wall)
	}
	return s.walls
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
