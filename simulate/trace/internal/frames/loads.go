package frames

import (
	"cmp"

	"github.com/aego-tools/aego/simulate/clock"
	"github.com/aego-tools/aego/simulate/trace/internal/cell"
	"github.com/aego-tools/aego/simulate/trace/internal/rows"
)

// SideNames are the folded headings under which a tool times each side of the machine, in milliseconds.
type SideNames struct{ CPU, GPU, GameThread, RenderThread []string }

// sides are the columns of those names. Each is nil where it is absent.
type sides struct{ cpu, gpu, gameThread, renderThread *sideColumn }

type sideColumn struct{ index, slot int }

// findSides returns nil if the table has none of them.
func (p *plan) findSides(names SideNames) *sides {
	find := func(folded []string) *sideColumn {
		c := p.sample.named(folded...)
		if c == nil {
			return nil
		}
		return &sideColumn{index: c.index, slot: p.slotOf(c, rows.Numbers)}
	}
	found := sides{find(names.CPU), find(names.GPU), find(names.GameThread), find(names.RenderThread)}
	if found == (sides{}) {
		return nil
	}
	return &found
}

// seconds returns the side's time in a row, or 0 if it has none. A replay does not depend on these cells, so a bad one is no fault.
func (c *sideColumn) seconds(row *rows.Row, cells []rows.Cell) float64 {
	if c == nil {
		return 0
	}
	busy := cells[c.slot]
	mayBeCut := row.IsOpen && c.index == int(row.Width)-1
	seconds := busy.Decimal().In(cmp.Or(busy.Unit, cell.Milliseconds)).Float()
	if !busy.HasNumber() || mayBeCut || busy.Unit == cell.PerSecond || seconds > clock.MaxDuration {
		return 0
	}
	return seconds
}

// addLoads takes the batch's frames from an index on, which are those of a run's first rows.
func (r *Reader) addLoads(run *rows.Run, first int) {
	for i := range r.batch.Walls[first:] {
		r.addLoad(&run.Rows[i], run.CellsOf(i), first+i)
	}
}

// addLoad gives the batch's frame at an index a load, if it is long enough to need one.
//
// A time between presents is the last row's wait in Present and this row's CPUBusy,
// so the CPU's figure is always the row's own. That wait is where the last row's GPU
// work shows, if it outlasted its own frame; the longer of the two is then taken.
func (r *Reader) addLoad(row *rows.Row, cells []rows.Cell, index int) {
	wall := r.batch.Walls[index]
	sides := r.plan.sides
	last := &r.stream.present
	gpu := sides.gpu.seconds(row, cells)
	if r.stream.filter.passes(wall) {
		load := Load{
			CPU:          sides.cpu.seconds(row, cells),
			GPU:          gpu,
			GameThread:   sides.gameThread.seconds(row, cells),
			RenderThread: sides.renderThread.seconds(row, cells),
		}
		if waitedMost := 2*load.CPU < wall; waitedMost && last.gpu > last.wall {
			load.GPU = max(load.GPU, last.gpu)
		}
		if load != (Load{}) {
			load.Index = index
			r.batch.Loads = append(r.batch.Loads, load)
		}
	}
	if p := r.plan.presents; p != nil && p.countsAnyPresent {
		last.wall = wall
		last.gpu = gpu
	}
}

// A loadFilter tells the frames that could be the worst of an episode. Its zero value has seen no frames.
type loadFilter struct {
	// The shortest frames of the current block and of the one before.
	shortest, shortestBefore float64
	inBlock                  int
	isSettled                bool // a whole block has been seen
}

// passes takes a stream's next frame. It is true of the first few, of any that is
// long, and of one that is well over the shortest of the last 10 to 19.
func (f *loadFilter) passes(wall float64) bool {
	const (
		blockFrames = 10
		alwaysLong  = 0.0175       // a little over a frame at 60 fps
		leastRise   = 0.008 - 1e-9 // over the recent frames, less room for rounding
	)
	if f.inBlock == 0 || wall < f.shortest {
		f.shortest = wall
	}
	passes := !f.isSettled || wall > alwaysLong || wall-f.shortest >= leastRise || wall-f.shortestBefore >= leastRise
	f.inBlock++
	if f.inBlock == blockFrames {
		f.shortestBefore = f.shortest
		f.inBlock = 0
		f.isSettled = true
	}
	return passes
}
