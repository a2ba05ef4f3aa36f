package rows

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"github.com/aego-tools/aego/simulate/trace/internal/cell"
)

// Delimiters are the characters that separate cells, in the order to try them.
// The comma is last, as it may be a decimal one.
const Delimiters = "\t;|,"

// Separators that are not a character of their own.
const (
	noSeparator = '\n' // a row is one cell
	Spaces      = ' '  // runs of white space
)

const openQuote = `a quote opens a cell on this line and is not closed; close it, or write a quote inside a cell as ""`

// What scanCell returns in place of an offset.
const (
	quoteGoesOn   = -1 // past the end of the text
	quoteUnpaired = -2
)

// scanCell returns the cell that starts at an offset of text, without its quotes, and the
// offset of the separator or line end that follows it. The text must end in a line end.
func scanCell(text []byte, start int, sep byte) (content []byte, stop int) {
	first := start
	for text[first] == ' ' || text[first] == '\t' && sep != '\t' {
		first++
	}
	if text[first] == '"' {
		return scanQuoted(text, first, sep)
	}
	stop = cellEnd(text, first, sep)
	return text[first:stop], stop
}

func cellEnd(text []byte, at int, sep byte) int {
	if sep == Spaces {
		return alignedCellEnd(text, at)
	}
	for i, c := range text[at:] {
		if c == sep || c == '\n' {
			return at + i
		}
	}
	return len(text) - 1 // not reached, as the text ends in a line end
}

// alignedCellEnd is cellEnd where spaces separate. Those at the end of a line separate nothing.
func alignedCellEnd(text []byte, at int) int {
	for {
		for text[at] > ' ' {
			at++
		}
		next := at
		for text[next] <= ' ' && text[next] != '\n' {
			next++
		}
		if text[next] == '\n' {
			return next
		}
		if at > 0 && next == at+1 && continuesCell(text[at-1], text[next:]) {
			at = next
			continue
		}
		return next - 1
	}
}

// continuesCell reports whether what follows a space is a unit that belongs to the
// cell before it, which ends in that byte: `16.7 ms` and `dt (ms)` are one cell each.
func continuesCell(last byte, rest []byte) bool {
	if rest[0] == '(' || rest[0] == '[' {
		return true
	}
	return cell.IsDigit(last) && !cell.IsDigit(rest[0]) && cell.UnitNamed(rest[:bytes.IndexAny(rest, " \t\r\n")]) != cell.NoUnit
}

func scanQuoted(text []byte, quote int, sep byte) (content []byte, stop int) {
	closing := quote
	for {
		length := bytes.IndexByte(text[closing+1:], '"')
		if length < 0 {
			return nil, quoteGoesOn
		}
		closing += length + 1
		if text[closing+1] != '"' {
			break
		}
		closing++
	}
	content = text[quote+1 : closing]
	stop = cellEnd(text, closing+1, sep)
	switch {
	case len(bytes.TrimSpace(text[closing+1:stop])) == 0:
		return content, stop
	case bytes.IndexByte(content, '\n') >= 0: // text after a quote on a later line shows that the two were no pair
		return nil, quoteUnpaired
	}
	return text[quote:stop], stop
}

// splitRow appends the trimmed cells of the row that text opens with, and returns the row's length.
// If a quote is left open, the cells end before it and the length is negative.
func splitRow(cells [][]byte, text []byte, sep byte) ([][]byte, int) {
	for at := 0; ; {
		content, stop := scanCell(text, at, sep)
		if stop < 0 {
			return cells, stop
		}
		cells = append(cells, cell.Trim(content))
		at = stop + 1
		if text[stop] == '\n' {
			return cells, at
		}
	}
}

// splitLine cuts one line into trimmed cells. There is at least one.
func splitLine(line string, sep byte) []string {
	cells, length := splitRow(nil, []byte(line+"\n"), sep)
	if length < 0 {
		cells = append(cells, nil)
	}
	return textsOf(cells)
}

func textsOf(cells [][]byte) []string {
	texts := make([]string, len(cells))
	for i, text := range cells {
		texts[i] = strings.ReplaceAll(cell.Text(text), `""`, `"`)
	}
	return texts
}

// isEmptyRow also holds for control codes, such as the 0x1A that ends a file of DOS.
func isEmptyRow(cells [][]byte) bool {
	for _, text := range cells {
		for _, c := range text {
			if c > ' ' {
				return false
			}
		}
	}
	return true
}

// IsComment reports whether text opens with `#` or `//`. What a spreadsheet
// shows in place of a number, such as `#DIV/0!`, is a cell and no comment.
func IsComment(text []byte) bool {
	if len(text) == 0 || text[0] > '/' && text[0] < utf8.RuneSelf {
		return false
	}
	text = bytes.TrimLeft(bytes.TrimPrefix(text, byteOrderMark), " \t")
	word, hasHash := bytes.CutPrefix(text, []byte("#"))
	if !hasHash {
		return bytes.HasPrefix(text, []byte("//"))
	}
	beforeDelimiter := false
	if end := bytes.IndexAny(word, Delimiters+"\r\n "); end >= 0 {
		beforeDelimiter = bytes.ContainsAny(word[end:end+1], Delimiters)
		word = word[:end]
	}
	isTooNarrow := beforeDelimiter && len(word) > 1 && len(bytes.Trim(word, "#")) == 0 // `#####`
	return !isTooNarrow && !isSpreadsheetError(word)
}

// isSpreadsheetError takes the word after the `#`.
func isSpreadsheetError(word []byte) bool {
	if string(word) == "N/A" || string(word) == "NV" { // the second is German
		return true
	}
	exclaims := len(word) > 2 && bytes.ContainsAny(word[len(word)-1:], "!?")
	return exclaims && bytes.Equal(word, bytes.ToUpper(word))
}
