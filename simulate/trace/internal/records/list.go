package records

import (
	"bufio"
	"bytes"
	"errors"
	"io"

	"github.com/aego-tools/aego/simulate/trace/internal/fault"
	"github.com/aego-tools/aego/simulate/trace/internal/number"
	"github.com/aego-tools/aego/simulate/trace/internal/scan"
)

// A ListStyle is how a line of numbers is written.
type ListStyle struct {
	heading   string // from a line above it
	separator []byte
	skip      int // bytes before the first number
	firstLine int64
}

// listSeparators are tried in order, since a comma by itself may be a decimal one.
var listSeparators = []string{";", "\t", ", ", " ", ","}

// FindList reports whether a file is one line of numbers, perhaps under a heading
// or in the brackets that Go prints a slice in. Its head may end within the line.
func FindList(head []byte, isWhole bool) (ListStyle, bool) {
	style := ListStyle{firstLine: 1}
	line, rest, _ := bytes.Cut(head, []byte("\n"))
	if heading := number.Trim(line); len(heading) > 0 && isLetter(heading[0]) && !bytes.ContainsAny(heading, scan.Delimiters) {
		style = ListStyle{heading: scan.Text(heading), skip: len(line) + 1, firstLine: 2}
		line, rest, _ = bytes.Cut(rest, []byte("\n"))
	}
	const enough = 4 << 10
	isCut := len(line) > enough || !isWhole
	line = bytes.Trim(line[:min(len(line), enough)], listPadding)
	if len(bytes.TrimSpace(rest)) > 0 || number.Is(string(line)) {
		return style, false
	}
	for _, separator := range listSeparators {
		items := bytes.Split(line, []byte(separator))
		if isCut {
			items = items[:len(items)-1]
		}
		if areNumbers(items) {
			style.separator = []byte(separator)
			return style, true
		}
	}
	return style, false
}

const listPadding = "[] \r"

// areNumbers needs three, since two are a counter and a frame.
func areNumbers(items [][]byte) bool {
	count := 0
	for _, item := range items {
		if number.IsMissing(item) {
			continue
		}
		if !number.Is(string(item)) {
			return false
		}
		count++
	}
	return count >= 3
}

// A List reads the numbers of a line of any length, a record each.
type List struct {
	items   *bufio.Scanner
	heading string
	line    int64
	atEnd   bool // of a line, after the last item
}

// NewList returns the records of r, which is written in that style.
func NewList(r io.Reader, style ListStyle) *List {
	l := &List{items: bufio.NewScanner(r), heading: style.heading, line: style.firstLine}
	skip := style.skip
	l.items.Split(func(data []byte, atEOF bool) (advance int, item []byte, err error) {
		if skip > 0 {
			advance = min(skip, len(data))
			skip -= advance
			return advance, []byte{}, nil
		}
		return l.cutItem(data, style.separator, atEOF)
	})
	return l
}

func (l *List) cutItem(data, separator []byte, atEOF bool) (advance int, item []byte, err error) {
	item, _, hasSeparator := bytes.Cut(data, separator)
	advance = len(item) + len(separator)
	item, _, l.atEnd = bytes.Cut(item, []byte("\n"))
	switch {
	case l.atEnd:
		return len(item) + 1, item, nil
	case hasSeparator:
		return advance, item, nil
	case atEOF && len(data) > 0:
		return len(data), data, nil
	}
	return 0, nil, nil
}

// Next implements [Reader].
func (l *List) Next(r *Record) error {
	for l.items.Scan() {
		r.reset(l.line)
		if l.atEnd {
			l.line++
		}
		if item := bytes.Trim(l.items.Bytes(), listPadding+","); len(item) > 0 {
			r.add(l.heading, item)
			return nil
		}
	}
	err := l.items.Err()
	if errors.Is(err, bufio.ErrTooLong) {
		return fault.At(l.line, "the list of numbers goes on with another separator, or with text; save it with one number a line")
	}
	if err == nil {
		return io.EOF
	}
	return err
}

// HasRecord implements [Reader]. One line is not written live, so it never waits.
func (l *List) HasRecord() bool { return true }
