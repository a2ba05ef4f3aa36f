package rows

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"io"

	"github.com/aego-tools/aego/simulate/trace/internal/cell"
)

// IsList reports whether a file is one line of numbers.
func IsList(f *File) bool {
	_, isList := findList(f.Head, f.Whole)
	return isList
}

// List returns the table of such a file, which has one column.
func List(f *File) (Table, error) {
	style, isList := findList(f.Head, f.Whole)
	if !isList {
		return nil, Errorf("this is no list: expected one line of three or more numbers; leave out --trace-format to have the format detected")
	}
	t, err := newItemTable(newListItems(bytes.NewReader(f.Head), style), newListItems(f.Reader(), style), "", f.Whole)
	if err != nil {
		return nil, err
	}
	t.Sample().IsJSON = false
	return t, nil
}

// A listStyle is how a line of numbers is written.
type listStyle struct {
	heading   string // from a line above it
	separator []byte
	skip      int // bytes before the first number
	firstLine int64
}

// listSeparators are tried in order, since a comma by itself may be a decimal one.
var listSeparators = []string{";", "\t", ", ", " ", ","}

// findList reports whether a file is one line of numbers, perhaps under a heading
// or in the brackets that Go prints a slice in. Its head may end within the line.
func findList(head []byte, isWhole bool) (listStyle, bool) {
	style := listStyle{firstLine: 1}
	line, rest, _ := bytes.Cut(head, []byte("\n"))
	if heading := cell.Trim(line); len(heading) > 0 && isLetter(heading[0]) && !bytes.ContainsAny(heading, Delimiters) {
		style = listStyle{heading: cell.Text(heading), skip: len(line) + 1, firstLine: 2}
		line, rest, _ = bytes.Cut(rest, []byte("\n"))
	}
	const enough = 4 << 10
	isCut := len(line) > enough || !isWhole
	line = bytes.Trim(line[:min(len(line), enough)], listPadding)
	if len(bytes.TrimSpace(rest)) > 0 || cell.Is(string(line)) {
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
		if cell.IsMissing(item) {
			continue
		}
		if !cell.Is(string(item)) {
			return false
		}
		count++
	}
	return count >= 3
}

// A listItems reads the numbers of a line of any length, a record each.
type listItems struct {
	items   *bufio.Scanner
	heading []byte
	line    int64
	atEnd   bool // of a line, after the last item
}

// newListItems returns the records of r, which is written in that style.
func newListItems(r io.Reader, style listStyle) *listItems {
	l := &listItems{items: bufio.NewScanner(bufio.NewReader(r)), heading: []byte(style.heading), line: style.firstLine}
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

func (l *listItems) cutItem(data, separator []byte, atEOF bool) (advance int, item []byte, err error) {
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

func (l *listItems) next(r *record) (int64, error) {
	for l.items.Scan() {
		line := l.line
		if l.atEnd {
			l.line++
		}
		if item := bytes.Trim(l.items.Bytes(), listPadding+","); len(item) > 0 {
			r.fields = append(r.fields, field{key: l.heading, value: item})
			return line, nil
		}
	}
	err := l.items.Err()
	if errors.Is(err, bufio.ErrTooLong) {
		return 0, ErrorAt(l.line, "the list of numbers goes on with another separator, or with text; save it with one number a line")
	}
	return 0, cmp.Or(err, io.EOF)
}
