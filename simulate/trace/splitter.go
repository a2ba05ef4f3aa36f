package trace

import "bytes"

// A splitter unquotes a row, one line at a time.
type splitter struct {
	sep    byte
	row    []byte
	bounds []int32
	quoted bool // inside quotes
	stray  bool // text followed a closing quote
}

// feed takes a line, and reports whether it ends the row.
func (p *splitter) feed(line []byte) bool {
	line = bytes.TrimSuffix(line, []byte("\r"))
	blank, closed := !p.quoted, false // nothing but padding in the cell; its quotes have ended
	for i := 0; i < len(line); i++ {
		switch c := line[i]; {
		case p.quoted && c == '"' && i+1 < len(line) && line[i+1] == '"':
			p.row = append(p.row, c)
			i++
		case p.quoted && c == '"':
			p.quoted, closed = false, true
		case p.quoted:
			p.row = append(p.row, c)
		case c == '"' && blank:
			p.row, p.quoted, blank = p.row[:p.bounds[len(p.bounds)-1]], true, false
		case p.sep == sepSpaces && isBlank(c):
			if !blank && !p.qualifies(line[i+1:]) {
				p.endCell()
				blank, closed = true, false
			}
		case c == p.sep:
			p.endCell()
			blank, closed = true, false
		default:
			p.row = append(p.row, c)
			blank, p.stray = blank && isBlank(c), p.stray || closed && !isBlank(c)
		}
	}
	if p.quoted {
		p.row = append(p.row, '\n')
		return false
	}
	if p.sep != sepSpaces || !blank || len(p.bounds) == 1 {
		p.endCell()
	}
	return true
}

func (p *splitter) endCell() {
	p.row = append(p.row, p.sep) // so that a row reads the same, however it was cut
	p.bounds = append(p.bounds, int32(len(p.row)))
}

// qualifies reports whether rest opens with a unit that belongs to the cell so
// far, as in `16.7 ms` and `dt (ms)`.
func (p *splitter) qualifies(rest []byte) bool {
	if len(rest) == 0 || len(p.row) == 0 {
		return false
	}
	if rest[0] == '(' || rest[0] == '[' {
		return true
	}
	if end := bytes.IndexAny(rest, " \t"); end >= 0 {
		rest = rest[:end]
	}
	return isDigit(p.row[len(p.row)-1]) && len(rest) > 0 && !isDigit(rest[0]) && unitNamed(rest) != noUnit
}
