package presents

import "github.com/aego-tools/aego/simulate/trace/internal/busy"

// recentFrames is what a stream's earlier rows say about the next one's busy times.
type recentFrames struct {
	filter   busy.Filter
	lastWall float64
	lastGPU  []byte // the cell, which is seldom needed
}

// addBusy spools the busy times of the current row's frame, if it is long enough to need them.
//
// A time between presents is the last row's wait in Present and this row's CPUBusy,
// so the CPU's figure is always the row's own. That wait is where the last row's GPU
// work shows, if it outlasted its own frame; the longer of the two is then taken.
func (s *sorter) addBusy(chain *swapchain, wall float64) {
	rows := s.table.Rows
	columns := s.columns.busy
	recent := &chain.recent
	if recent.filter.Passes(wall) {
		times := columns.Read(rows)
		if waitedMost := 2*times[busy.CPU] < wall; waitedMost {
			if earlier := columns.Parse(recent.lastGPU, busy.GPU); earlier > recent.lastWall {
				times[busy.GPU] = max(times[busy.GPU], earlier)
			}
		}
		s.spool.AddBusy(chain.ID, times)
	}
	if s.columns.countsAnyPresent {
		recent.lastWall = wall
		recent.lastGPU = append(recent.lastGPU[:0], columns.Cell(rows, busy.GPU)...)
	}
}
