// Package scan cuts delimited text into rows of cells, without allocating.
//
// A [Scanner] finds the delimiters of a [Block] of lines at a time, and [Rows]
// hands the block's rows out one by one.
package scan

// A Block is some rows that have been cut into cells. Each cell is followed by
// one byte that is not part of it: its separator, or its line end.
type Block struct {
	Text    []byte
	Bounds  []int32 // where each cell starts in Text, and where one more would
	RowEnds []int32 // for each row, the index in Bounds of the next row's first cell
	Line    int64   // where the first row starts; each further row is one line on
	// Unsifted is set if blank lines and comments may be among the rows.
	Unsifted bool
	// Open is set if the block is the file's last line, and that has no line end.
	Open bool
}

// Between returns the text from the cell at one index of Bounds up to that at
// another, without the delimiter before the second or the CR of a CRLF.
func (b *Block) Between(from, to int) []byte { return Cut(b.Text, b.Bounds[from], b.Bounds[to]) }

// Cut is [Block.Between] by offsets, for a loop that keeps the text in a register.
func Cut(text []byte, start, next int32) []byte {
	end := next - 1
	if end > start && text[end-1] == '\r' {
		end--
	}
	return text[start:end]
}

// StartRow empties the block, for a source that adds the cells of one row to it.
func (b *Block) StartRow(line int64) {
	*b = Block{Text: b.Text[:0], Bounds: append(b.Bounds[:0], 0), RowEnds: append(b.RowEnds[:0], 0), Line: line}
}

// AddCell adds a cell to the row that StartRow began.
func (b *Block) AddCell(cell []byte) {
	b.Text = append(b.Text, cell...)
	b.Text = append(b.Text, NoSeparator)
	b.Bounds = append(b.Bounds, int32(len(b.Text)))
	b.RowEnds[0]++
}

// A Source cuts a file into blocks.
type Source interface {
	// NextBlock overwrites b with at least one row, or returns why it cannot:
	// io.EOF at the end of the file.
	NextBlock(b *Block) error
	// HasBlock reports whether NextBlock could answer from what has been read.
	HasBlock() bool
}

// Rows walks the rows of a [Source]. It skips blank lines and comments.
type Rows struct {
	// IsComment tells the lines of an unsifted block that are no rows. It sees only
	// those that open with punctuation or padding.
	IsComment func(line []byte) bool

	source Source
	block  Block
	handed int // rows of the block so far, the current one included
	first  int // the current row's first cell, in block.Bounds
	count  int // its cells
	err    error
}

// NewRows returns the rows of a source, before the first.
func NewRows(source Source) *Rows { return &Rows{source: source, IsComment: IsComment} }

// Next moves to the next row. If there is none, [Rows.Err] says why.
func (r *Rows) Next() bool {
	for r.handed < len(r.block.RowEnds) || r.nextBlock() {
		r.first += r.count
		r.count = int(r.block.RowEnds[r.handed]) - r.first
		r.handed++
		if OpensRow(r.block.Text[r.block.Bounds[r.first]]) || !r.block.Unsifted || !isSkipped(r.Cells(0, r.count), r.IsComment) {
			return true
		}
	}
	return false
}

// OpensRow reports whether a line that opens with that byte is surely no comment and not blank.
func OpensRow(opening byte) bool {
	return opening >= '0' && opening != '[' // a line end, padding, `#` and `/` all sort before the digits
}

// EndsBlock reports whether the current row is the last that has been cut.
func (r *Rows) EndsBlock() bool { return r.handed == len(r.block.RowEnds) }

// IsDrained reports whether the next row has yet to be read from the file.
func (r *Rows) IsDrained() bool { return r.EndsBlock() && !r.source.HasBlock() }

func (r *Rows) nextBlock() bool {
	r.handed = 0
	r.first = 0
	r.count = 0
	if r.err == nil {
		r.err = r.source.NextBlock(&r.block)
	}
	if r.err != nil {
		r.block.RowEnds = nil
	}
	return r.err == nil
}

// Err returns why the rows ended: io.EOF if all is well.
func (r *Rows) Err() error { return r.err }

// Line returns the line on which the current row starts.
func (r *Rows) Line() int64 { return r.block.Line + int64(r.handed) - 1 }

// Count returns the number of cells in the current row.
func (r *Rows) Count() int { return r.count }

// IsOpen reports whether the current row ends the file without a line end.
func (r *Rows) IsOpen() bool { return r.block.Open }

// Cell returns a cell of the current row, or nil if the row has none at that
// index. It is valid until the next row.
func (r *Rows) Cell(i int) []byte {
	if uint(i) >= uint(r.count) { // a negative index becomes a huge one
		return nil
	}
	return r.Cells(i, i+1)
}

// Cells returns the cells from i up to j, which the current row must have, with their separators.
func (r *Rows) Cells(i, j int) []byte { return r.block.Between(r.first+i, r.first+j) }

// Ahead returns the rest of the block, for a tight loop: the ends of its rows,
// and the index in its Bounds of their first cell. Those rows are not sifted yet.
func (r *Rows) Ahead() (block *Block, rowEnds []int32, first int) {
	return &r.block, r.block.RowEnds[r.handed:], r.first + r.count
}

// Pass moves over n of the rows that are ahead. There is then no current row.
func (r *Rows) Pass(n int) {
	r.handed += n
	r.first = int(r.block.RowEnds[r.handed-1])
	r.count = 0
}
