package rows

import (
	"bytes"
	"slices"
	"unicode/utf8"

	"github.com/aego-tools/aego/simulate/trace/internal/cell"
)

// A rowCutter is the [cutter] of delimited text.
type rowCutter struct {
	layout  Layout
	columns []Column
	// There is a step for each cell of a row, up to the last that is selected. Those before the first number are leading.
	leading, steps []step
	fit            fit
	// hasPlainRows is set unless spaces align the cells, or a selected number needs quotes or is a time of day.
	hasPlainRows bool
	// marks are the quote and the other separators, unless the cells have no room for them.
	marks []byte
	// opensPlainRow tells the bytes that no comment or total opens with.
	opensPlainRow [256]bool
}

// A step says what to do with one cell of a row.
type step struct {
	slot int32 // its place in the selection, or -1
	// point is the decimal mark of a number, and 0 for a cell that is none.
	point byte
}

func (s step) isWords() bool { return s.point == 0 }

func newRowCutter(l Layout, columns []Column, f fit) *rowCutter {
	c := &rowCutter{layout: l, columns: columns, fit: f, hasPlainRows: l.Sep != Spaces}
	for slot, column := range columns {
		for len(c.steps) <= column.Index {
			c.steps = append(c.steps, step{slot: -1})
		}
		s := &c.steps[column.Index]
		s.slot = int32(slot)
		if column.Holds != Words {
			s.point = column.Style.Point
		}
		c.hasPlainRows = c.hasPlainRows && column.Holds != TimesOfDay && s.point != l.Sep
	}
	if hasOnlyNumbers := len(c.steps) == f.usualWidth && !f.rowsGrow && !slices.ContainsFunc(c.steps, step.isWords); !hasOnlyNumbers {
		c.marks = []byte(`"` + f.foreign)
	}
	firstNumber := max(slices.IndexFunc(c.steps, func(s step) bool { return !s.isWords() }), 0)
	c.leading = c.steps[:firstNumber]
	c.steps = c.steps[firstNumber:]
	for opening := range byte(utf8.RuneSelf) {
		c.opensPlainRow[opening] = cell.IsDigit(opening) || opening == l.Sep && l.Sep != noSeparator || isLetter(opening) && !f.opensWithCounter
	}
	return c
}

func (c *rowCutter) cut(b *Block) {
	b.reset()
	b.cellText = b.text
	lines := bytes.Count(b.text, []byte("\n"))
	b.Rows = slices.Grow(b.Rows, lines)
	b.Cells = slices.Grow(b.Cells, lines*len(c.columns))[:lines*len(c.columns)]
	nextMarks := slices.Repeat([]int{-1}, len(c.marks))
	for b.end < len(b.text) && b.fault == "" && b.header == nil && !b.inQuotes {
		if c.hasPlainRows {
			c.cutPlainRows(b, b.text[:b.plainEnd(c.marks, nextMarks)])
		}
		if b.end < len(b.text) {
			c.cutAnyRow(b)
		}
	}
}

// plainEnd returns the end of the whole lines, from where cutting has got to, that have none of
// the marks. It keeps in next where each comes next, since one search of a block costs far less than one of each row.
func (b *Block) plainEnd(marks []byte, next []int) int {
	end := len(b.text)
	if b.isOpen {
		end--
	}
	for i, mark := range marks {
		if next[i] < b.end {
			next[i] = len(b.text)
			if at := bytes.IndexByte(b.text[b.end:], mark); at >= 0 {
				next[i] = b.end + at
			}
		}
		end = min(end, next[i])
	}
	return b.end + bytes.LastIndexByte(b.text[b.end:end], '\n') + 1
}

// cutPlainRows cuts the rows of text for as long as each is like the sample's, with nothing but digits in its selected numbers.
func (c *rowCutter) cutPlainRows(b *Block, text []byte) {
	var words []byte // the leading cells of the row above, up to its first selected number
	for start := len(b.Rows) * len(c.columns); b.end < len(text) && c.opensPlainRow[text[b.end]]; start += len(c.columns) {
		at := b.end
		if len(c.leading) > 0 {
			words = c.cutLeading(b, start, words)
			if words == nil {
				return
			}
			at += len(words)
		}
		end := cutPlainCells(text, at, c.layout.Sep, c.steps, b.Cells[start:])
		if end < 0 {
			return
		}
		width := len(c.leading) + len(c.steps)
		if text[end] != '\n' { // the other cells need only be counted
			rest := text[end : end+bytes.IndexByte(text[end:], '\n')]
			width += bytes.Count(rest, []byte{c.layout.Sep})
			end += len(rest)
		}
		if !c.fit.surelyHolds(width, &b.Cells[start]) {
			return
		}
		b.Rows = append(b.Rows, Row{line: b.lines, Width: widthOf(width)})
		b.lines++
		b.end = end + 1
	}
}

// cutLeading reads the leading cells of the block's next row into its cells from start on, and returns their text.
// It takes the text of those above, which a tool repeats in row after row. It returns nil if the row ends among them.
func (c *rowCutter) cutLeading(b *Block, start int, above []byte) []byte {
	if above != nil && bytes.HasPrefix(b.text[b.end:], above) {
		copy(b.Cells[start:], b.Cells[start-len(c.columns):start])
		return above
	}
	end := cutPlainCells(b.text, b.end, c.layout.Sep, c.leading, b.Cells[start:])
	if end < 0 || b.text[end] == '\n' {
		return nil
	}
	return b.text[b.end : end+1]
}

// cutPlainCells takes a step for each cell from an offset on, and returns the offset of the separator or line
// end after that. It returns -1 if the row ends too soon, or a number is not just digits. It makes no call, as it runs for every row.
func cutPlainCells(text []byte, at int, sep byte, steps []step, cells []Cell) int {
	for i := range steps {
		start := at
		if steps[i].isWords() {
			for text[at] != sep && text[at] != '\n' {
				at++
			}
			if slot := steps[i].slot; slot >= 0 {
				cells[slot] = textCell(start, at)
			}
		} else {
			var number cell.Decimal
			number.Digits, at = cell.MoreDigits(0, text, at)
			if text[at] == steps[i].point && at > start {
				fraction := at + 1
				number.Digits, at = cell.MoreDigits(number.Digits, text, fraction)
				number.Exp = fraction - at
			}
			switch {
			case at > start && at-start <= cell.MaxDigits:
				cells[steps[i].slot] = NumberCell(number, cell.NoUnit)
			case at == start && text[at] == 'N' && text[at+1] == 'A':
				cells[steps[i].slot] = Cell{}
				at += len("NA")
			default:
				return -1
			}
		}
		if text[at] != sep {
			if text[at] == '\r' {
				at++
			}
			if text[at] != '\n' || i+1 < len(steps) {
				return -1
			}
		}
		at++
	}
	return at - 1
}

// cutAnyRow cuts the block's next row, however it is written, unless the block must stop there.
func (c *rowCutter) cutAnyRow(b *Block) {
	text := b.text[b.end:]
	if c.layout.isComment(text) {
		b.end += bytes.IndexByte(text, '\n') + 1
		b.lines++
		return
	}
	var length int
	b.split, length = splitRow(b.split[:0], text, c.layout.Sep)
	b.inQuotes = length == quoteGoesOn
	if length == quoteUnpaired {
		b.fault = openQuote
	}
	if length < 0 {
		return
	}
	text = text[:length]
	row := Row{line: b.lines, Width: widthOf(len(b.split)), IsOpen: b.isOpen && b.end+length == len(b.text)}
	cells := b.Cells[len(b.Rows)*len(c.columns):]
	for slot := range c.columns {
		cells[slot] = c.readCell(b, &c.columns[slot])
	}
	if c.classify(b, &row, cells[0], text) {
		b.Rows = append(b.Rows, row)
	}
	if b.fault == "" {
		b.end += length
		b.lines += int32(bytes.Count(text, []byte("\n")))
	}
}

// readCell returns a column's cell of the row that has just been split.
func (c *rowCutter) readCell(b *Block, column *Column) Cell {
	if column.Index >= len(b.split) || len(b.split[column.Index]) == 0 {
		return Cell{}
	}
	content := b.split[column.Index]
	parsed := column.Parse(content)
	switch parsed.State {
	case Ambiguous, Negative:
		parsed.start = b.keep(content)
	case Text:
		start := cap(b.text) - cap(content) // since it is a part of that text
		end := start + len(content)
		if c.layout.Sep == Spaces && column.Holds == Words && column.Index == len(c.layout.Headings)-1 { // its spaces do not end the cell
			end += bytes.IndexByte(b.text[end:], '\n')
		}
		return textCell(start, end)
	}
	return parsed
}

// classify gives the row that has just been split its kind, or stops the block at it. It reports whether to keep the row.
func (c *rowCutter) classify(b *Block, row *Row, length Cell, text []byte) bool {
	cells := b.split
	isRepeated := false
	if length.State != Number {
		b.header, isRepeated = c.layout.headerIn(text, cells)
	}
	if b.header == nil && !isRepeated {
		b.fault = c.fit.check(text, cells)
	}
	switch {
	case b.header != nil, b.fault != "", isEmptyRow(cells):
		return false
	case isRepeated:
		row.Kind = RepeatedHeader
	case c.fit.isShort(row), c.fit.opensWithCounter && isFooter(cells[0]):
		row.Kind = Broken
	case len(cells) <= c.fit.index && cell.Is(string(cells[len(cells)-1])):
		row.Kind = Narrow
	}
	return true
}
