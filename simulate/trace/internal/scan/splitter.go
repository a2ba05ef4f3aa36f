package scan

import (
	"bytes"

	"github.com/aego-tools/aego/simulate/trace/internal/number"
)

// Split cuts one line into trimmed cells.
func Split(line string, sep byte) []string {
	row := splitter{sep: sep, bounds: []int32{0}}
	if !row.feed([]byte(line)) {
		row.endCell() // a quote is left open
	}
	cells := make([]string, len(row.bounds)-1)
	for i := range cells {
		cells[i] = string(number.Trim(row.text[row.bounds[i] : row.bounds[i+1]-1]))
	}
	return cells
}

// A splitter copies a row without its quotes, one line at a time.
type splitter struct {
	sep    byte
	text   []byte
	bounds []int32 // as in a Block
	quoted bool    // inside quotes
	stray  bool    // text has followed a closing quote
}

// feed takes a line, and reports whether it ends the row.
func (p *splitter) feed(line []byte) bool {
	line = bytes.TrimSuffix(line, []byte("\r"))
	onlyPadding := !p.quoted // in the cell so far
	afterQuotes := false
	for i := 0; i < len(line); i++ {
		c := line[i]
		switch {
		case p.quoted && c != '"':
			p.text = append(p.text, c)
		case p.quoted && i+1 < len(line) && line[i+1] == '"':
			p.text = append(p.text, c)
			i++
		case p.quoted:
			p.quoted = false
			afterQuotes = true
		case c == '"' && onlyPadding:
			p.dropPadding()
			p.quoted = true
			onlyPadding = false
		case p.sep == Spaces && isBlank(c) && (onlyPadding || p.continuesCell(line[i+1:])):
		case c == p.sep, p.sep == Spaces && isBlank(c):
			p.endCell()
			onlyPadding = true
			afterQuotes = false
		default:
			p.text = append(p.text, c)
			onlyPadding = onlyPadding && isBlank(c)
			p.stray = p.stray || afterQuotes && !isBlank(c)
		}
	}
	if p.quoted {
		p.text = append(p.text, '\n')
		return false
	}
	endsInSpaces := p.sep == Spaces && onlyPadding && len(p.bounds) > 1
	if !endsInSpaces {
		p.endCell()
	}
	return true
}

func (p *splitter) dropPadding() { p.text = p.text[:p.bounds[len(p.bounds)-1]] }

func (p *splitter) endCell() {
	p.text = append(p.text, p.sep) // so that a row reads the same, however it was cut
	p.bounds = append(p.bounds, int32(len(p.text)))
}

// continuesCell reports whether rest opens with a unit that belongs to the cell
// so far, as in `16.7 ms` and `dt (ms)`.
func (p *splitter) continuesCell(rest []byte) bool {
	if len(rest) == 0 || len(p.text) == 0 {
		return false
	}
	if rest[0] == '(' || rest[0] == '[' {
		return true
	}
	word := rest
	if end := bytes.IndexAny(rest, " \t"); end >= 0 {
		word = rest[:end]
	}
	followsNumber := number.IsDigit(p.text[len(p.text)-1])
	return followsNumber && len(word) > 0 && !number.IsDigit(word[0]) && number.UnitNamed(word) != number.NoUnit
}
