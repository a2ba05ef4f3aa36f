package rows

// A Run is some rows of a block, with their cells.
type Run struct {
	Rows      []Row
	Cells     []Cell // those of the first row, and then of the next
	Width     int    // how many each row has
	FirstLine int64  // of the block
}

// Run returns all the rows of the block, which has that many columns selected.
func (b *Block) Run(width int) Run {
	return Run{Rows: b.Rows, Cells: b.Cells, Width: width, FirstLine: b.firstLine}
}

// RunOf returns a run of one row, which stands on that line and need not be of this block.
func (b *Block) RunOf(row Row, cells []Cell, line int64) Run {
	row.line = int32(line - b.firstLine)
	return Run{Rows: []Row{row}, Cells: cells, Width: len(cells), FirstLine: b.firstLine}
}

// CellsOf returns the cells of the row at an index.
func (r *Run) CellsOf(index int) []Cell { return r.Cells[index*r.Width:][:r.Width] }

// Line returns the line of the file on which the row at an index starts.
func (r *Run) Line(index int) int64 { return r.FirstLine + int64(r.Rows[index].line) }

// CountData returns how many rows, from the first on, are [Data].
func (r *Run) CountData() int {
	for i := range r.Rows {
		if r.Rows[i].Kind != Data {
			return i
		}
	}
	return len(r.Rows)
}

// Drop leaves out the first rows.
func (r *Run) Drop(count int) {
	r.Rows = r.Rows[count:]
	r.Cells = r.Cells[count*r.Width:]
}
