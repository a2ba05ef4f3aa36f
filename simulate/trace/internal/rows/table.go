// Package rows turns the bytes of a trace into rows of cells, whether the file is
// delimited text, a log, JSON or a list. It knows nothing of frames but their names.
package rows

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"strconv"
	"time"

	"github.com/aego-tools/aego/simulate/trace/internal/cell"
)

// A Table is rows of cells under headings.
type Table interface {
	// Sample returns the headings and the first rows.
	Sample() *Sample
	// Select says which cells a block gives for each row. The first column holds the frames' lengths.
	Select(columns []Column)
	// Next returns some rows, which are valid until the next call. After the last it returns
	// io.EOF. After [ErrNewHeader] the table has another Sample, and Select must be called again.
	Next() (*Block, error)
	// WaitUntil reports whether, by the deadline, Next can answer without waiting for a live source.
	WaitUntil(deadline time.Time) bool
}

// ErrNewHeader means that another capture follows, under other headings.
var ErrNewHeader = errors.New("the table goes on under another header")

// SampleRows is how many rows are looked at to decide how a file is written.
const SampleRows = 1200

// FewRows are too few to judge a column by, if more can be had.
const FewRows = 30

// MuchLonger is the factor from which another length in a file shows that the frames' own were cut.
const MuchLonger = 1.5

// A Sample is the headings and first rows of a table, from which its columns are judged.
type Sample struct {
	Headings   []string   // empty ones if there is no header
	Units      []string   // from a line below the header
	HeaderLine int64      // 0 if there is none
	Rows       [][]string // the cells are trimmed
	IsWhole    bool       // there are no further rows

	IsLog  bool // the rows are lines of labelled numbers
	IsJSON bool
	// OfFixedSteps is set if the lines speak of a game's fixed steps.
	OfFixedSteps bool
}

// Cells returns the sample's cells of a column, without the missing ones.
func (s *Sample) Cells(index int) []string {
	cells := make([]string, 0, len(s.Rows))
	for _, row := range s.Rows {
		if index < len(row) && !cell.IsMissing([]byte(row[index])) {
			cells = append(cells, row[index])
		}
	}
	return cells
}

// A Column says how to read the cells under one heading.
type Column struct {
	Index int
	Holds Content
	Style cell.Style
}

// Content is what a column holds.
type Content uint8

// The contents.
const (
	Numbers Content = iota
	FrameNumbers
	TimesOfDay
	Words // whose cells may be Text and yet be empty, or say NA
)

// A Block is a run of rows, with the selected cells of each.
type Block struct {
	Rows []Row
	// Cells has those of the first row, in the order of their selection, and then those of the next.
	Cells []Cell

	firstLine int64
	cellText  []byte  // holds the cells of Text: it is text, or copies
	copies    []byte  // of cells, each on a line
	starts    []int32 // of each row in text, for a log

	// For a block that is cut from whole lines of text:
	text   []byte // ends in a line end, which is made up if isOpen is set
	isOpen bool
	end    int   // how much of text has been cut
	lines  int32 // the lines in that part
	// Why cutting stopped before the end, if it did.
	fault    string
	header   *Layout
	inQuotes bool

	// Buffers of whichever cutter works on the block.
	split  [][]byte
	parser lineParser
}

// A Row is what is known of a row beside its cells.
type Row struct {
	line int32 // counted from the block's first
	// Width is how many cells a row of delimited text has, up to the most that it can hold.
	Width uint16
	Kind  Kind
	// IsOpen is set for a last line without a line end, whose last cell may be cut.
	IsOpen bool
}

func widthOf(cells int) uint16 { return uint16(min(cells, math.MaxUint16)) }

// A Kind says what a row is.
type Kind uint8

// The kinds of row.
const (
	Data Kind = iota
	// NewLength is Data that also gives a much longer frame, under a label that most rows lack.
	NewLength
	// NewControl is Data with an event, a scale or a pause that the sample lacks.
	NewControl
	// Broken is a row that is cut short, or that sums up the others.
	Broken
	// Narrow is a row that has numbers, but ends before the frames' column.
	Narrow
	// RepeatedHeader is the table's own header again.
	RepeatedHeader
	// OtherLine is a line of a log that has another shape than the frames.
	OtherLine
	// LabelledLine is an OtherLine whose length stands under the frames' own label.
	LabelledLine
	// OtherFrames is an OtherLine in a long run that seems to log frames in another way.
	OtherFrames
)

// A Cell is a value in a row. Its zero value is a missing one. It has only four
// fields, since the compiler keeps no larger struct in registers.
type Cell struct {
	digits uint64 // for Text, its length
	exp    int16
	cellKind
	start int32 // of its text; a plain number keeps none
}

type cellKind struct {
	Unit  cell.Unit // the one that the cell names
	State State
}

// A State says what a cell holds.
type State uint8

// The states of a cell.
const (
	Missing State = iota
	Number
	// Ambiguous is a number such as `1,016`, in a column whose other numbers have no such mark.
	Ambiguous
	Negative
	Text
)

// Decimal returns the cell's number, without its sign.
func (c *Cell) Decimal() cell.Decimal { return cell.Decimal{Digits: c.digits, Exp: int(c.exp)} }

// HasNumber reports whether the cell holds a number from 0 up.
func (c Cell) HasNumber() bool { return c.State == Number || c.State == Ambiguous }

// IsBare reports whether the cell holds a number from 0 up, with one reading and no unit.
func (c *Cell) IsBare() bool { return c.State == Number && c.Unit == cell.NoUnit }

// Is reports whether the cell holds that whole number, written as just its digits.
func (c *Cell) Is(n int64) bool {
	return c.digits == uint64(n) && c.exp == 0 && c.IsBare()
}

// Count returns the whole number that the cell holds, if it is one.
func (c Cell) Count() (int64, bool) {
	const tooMany = 1 << 53
	x := c.Decimal().Float()
	return int64(x), c.HasNumber() && c.Unit == cell.NoUnit && x < tooMany && x == math.Trunc(x)
}

// textCell returns the cell of that part of a block's cellText.
func textCell(start, end int) Cell {
	return Cell{digits: uint64(end - start), cellKind: cellKind{State: Text}, start: int32(start)}
}

// NumberCell returns the cell of a number that names that unit.
func NumberCell(d cell.Decimal, unit cell.Unit) Cell {
	return Cell{digits: d.Digits, exp: int16(d.Exp), cellKind: cellKind{unit, Number}}
}

// Line returns the line of the file on which a row starts.
func (b *Block) Line(row *Row) int64 { return b.firstLine + int64(row.line) }

// Text returns a cell of [Text] as it was written. It is empty for any other.
func (b *Block) Text(c Cell) []byte {
	if c.State != Text {
		return nil
	}
	return b.cellText[c.start:][:c.digits]
}

// Quote returns a cell as a message shows it.
func (b *Block) Quote(c Cell) string {
	text := b.Text(c)
	switch {
	case c.State == Ambiguous || c.State == Negative:
		text, _, _ = bytes.Cut(b.copies[c.start:], []byte("\n"))
	case c.State == Number && c.exp > 0:
		text = fmt.Appendf(nil, "%de%d%s", c.digits, c.exp, c.Unit)
	case c.State == Number:
		text = append(strconv.AppendFloat(nil, c.Decimal().Float(), 'f', -1, 64), c.Unit.String()...)
	}
	return Quote(cell.Text(cell.Trim(text)))
}

func (b *Block) reset() {
	b.Rows = b.Rows[:0]
	b.Cells = b.Cells[:0]
	b.copies = b.copies[:0]
	b.starts = b.starts[:0]
	b.end = 0
	b.lines = 0
	b.fault = ""
	b.header = nil
	b.inQuotes = false
}

// addRow adds a row on the line that cutting has got to, and returns its cells, all missing.
func (b *Block) addRow(columns int) (*Row, []Cell) {
	b.Rows = append(b.Rows, Row{line: b.lines})
	row := &b.Rows[len(b.Rows)-1]
	for range columns {
		b.Cells = append(b.Cells, Cell{})
	}
	return row, b.Cells[len(b.Cells)-columns:]
}

// parse reads a record's cell of a column.
func (b *Block) parse(text []byte, column *Column) Cell {
	c := column.Parse(text)
	if c.State > Number {
		c.start = b.keep(text)
		b.cellText = b.copies
	}
	return c
}

// keep copies a cell's text, and returns where the copy starts.
func (b *Block) keep(text []byte) int32 {
	start := len(b.copies)
	b.copies = append(b.copies, text...)
	b.copies = append(b.copies, '\n')
	return int32(start)
}

// Parse reads a cell of the column, and keeps none of its text.
func (c *Column) Parse(text []byte) Cell {
	switch c.Holds {
	case Numbers, FrameNumbers:
		if q, ok := c.Style.Parse(text); ok {
			return c.cellOf(q, text)
		}
	case TimesOfDay:
		if seconds, ok := cell.ParseStamp(text); ok {
			return NumberCell(seconds, cell.Seconds)
		}
	}
	if cell.IsMissing(text) {
		return Cell{}
	}
	return textCell(0, len(text))
}

func (c *Column) cellOf(q cell.Quantity, text []byte) Cell {
	number := NumberCell(q.Decimal, q.Unit)
	switch {
	case q.Negative:
		number.State = Negative
	case q.Exp == 0 && q.Digits < 1000, q.Exp != 0 && !c.Style.IsWhole(): // it has no mark, or the column's own
	case q.Unit != cell.Seconds && c.Style.IsAmbiguous(text): // Go writes 1.016s among 17ms
		number.State = Ambiguous
	}
	return number
}
