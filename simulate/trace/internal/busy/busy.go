// Package busy reads how long each side of the machine worked on a frame, from the
// cells beside the frame's time.
package busy

import (
	"cmp"

	"github.com/aego-tools/aego/simulate/clock"
	"github.com/aego-tools/aego/simulate/trace/internal/column"
	"github.com/aego-tools/aego/simulate/trace/internal/number"
	"github.com/aego-tools/aego/simulate/trace/internal/scan"
)

// A Side is a part of the machine that a capture may time.
type Side int

// The sides.
const (
	CPU Side = iota
	GPU
	GameThread
	RenderThread
	sides
)

// Times are the seconds of each side; 0 where the capture gives none.
type Times [sides]float64

// Names are the folded headings that a tool gives each side, in milliseconds.
type Names [sides][]string

// Columns are those that time the sides, under one header.
type Columns struct {
	bySide [sides]sideColumn
}

type sideColumn struct {
	index int // -1 if there is none
	style number.Style
}

// Find returns the columns of those names, or nil if the sample has none.
func Find(sample *column.Sample, names Names) *Columns {
	var c Columns
	hasAny := false
	for side, folded := range names {
		index := column.Index(sample.Headings, folded...)
		c.bySide[side].index = index
		if index >= 0 {
			c.bySide[side].style = sample.Style(index)
			hasAny = true
		}
	}
	if !hasAny {
		return nil
	}
	return &c
}

// Cell returns a side's cell in the current row. It is nil if there is none, or
// if the file may have been cut inside it.
func (c *Columns) Cell(rows *scan.Rows, side Side) []byte {
	index := c.bySide[side].index
	if rows.IsOpen() && index == rows.Count()-1 {
		return nil
	}
	return rows.Cell(index)
}

// Parse returns the seconds in a side's cell, or 0 if it holds no time. A replay
// does not depend on these cells, so a bad one is no fault.
func (c *Columns) Parse(cell []byte, side Side) float64 {
	if len(cell) == 0 {
		return 0
	}
	q, ok := c.bySide[side].style.Parse(cell)
	if !ok || q.Negative || q.Unit == number.PerSecond {
		return 0
	}
	if seconds := q.In(cmp.Or(q.Unit, number.Milliseconds)).Float(); seconds <= clock.MaxDuration {
		return seconds
	}
	return 0
}

// Read returns the times in the current row.
func (c *Columns) Read(rows *scan.Rows) (times Times) {
	for side := range sides {
		times[side] = c.Parse(c.Cell(rows, side), side)
	}
	return times
}

// ReadAt returns the times in the row of a block that runs from one index of its Bounds up to another.
func (c *Columns) ReadAt(block *scan.Block, first, end int) (times Times) {
	for side := range sides {
		if cell := first + c.bySide[side].index; cell >= first && cell < end {
			times[side] = c.Parse(block.Between(cell, cell+1), side)
		}
	}
	return times
}
