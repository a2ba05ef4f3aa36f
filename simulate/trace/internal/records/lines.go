package records

import (
	"bufio"
	"bytes"
	"errors"
	"io"

	"github.com/aego-tools/aego/simulate/trace/internal/fault"
	"github.com/aego-tools/aego/simulate/trace/internal/jsonwalk"
	"github.com/aego-tools/aego/simulate/trace/internal/number"
	"github.com/aego-tools/aego/simulate/trace/internal/scan"
)

// Lines reads a file that has a record on each line: a log's text, or JSON. The
// two may be mixed, as where a game prints beside its logger.
type Lines struct {
	r     *bufio.Reader
	line  int64
	long  []byte // a line that is longer than the buffer
	text  textParser
	json  objectParser
	value bytes.Reader
}

// NewLines returns the records of r.
func NewLines(r io.Reader) *Lines {
	l := &Lines{r: bufio.NewReaderSize(r, 64<<10), text: textParser{labels: labels{}}}
	l.json = newObjectParser(jsonwalk.New(&l.value))
	return l
}

// HasRecord implements [Reader].
func (l *Lines) HasRecord() bool {
	buffered, _ := l.r.Peek(l.r.Buffered()) // which reads nothing
	return bytes.IndexByte(bytes.TrimLeft(buffered, "\r\n"), '\n') >= 0
}

// Next implements [Reader].
func (l *Lines) Next(r *Record) error {
	for {
		line, isOpen, err := l.readLine()
		if err != nil {
			return err
		}
		r.reset(l.line)
		switch {
		case len(line) == 0 || scan.IsComment(line) && !isNumbered(line):
			continue
		case isObject(line):
			return l.readObject(r, line, isOpen)
		}
		l.text.parse(r, line)
		r.IsOpen = isOpen
		return nil
	}
}

// isNumbered reports whether a line opens with the number of its frame, as in `#12 dt=16ms`.
func isNumbered(line []byte) bool { return len(line) > 1 && line[0] == '#' && number.IsDigit(line[1]) }

func isObject(line []byte) bool {
	inside, isBraced := bytes.CutPrefix(line, []byte("{"))
	return isBraced && bytes.HasPrefix(bytes.TrimSpace(inside), []byte(`"`))
}

func (l *Lines) readObject(r *Record, line []byte, isOpen bool) error {
	l.value.Reset(bytes.TrimSuffix(line, []byte(",")))
	j := l.json.j
	j.Reset(&l.value)
	err := l.json.parse(r)
	switch {
	case err == nil && j.AtEnd():
		return nil
	case isOpen && j.IsCutShort(err): // the game was stopped as it wrote the line
		r.reset(l.line)
		return nil
	}
	return fault.At(l.line, "this line is not one whole JSON object; mend or remove it: %s", fault.Quote(scan.Text(line)))
}

// readLine returns the next line, trimmed, and whether it lacks its line end.
func (l *Lines) readLine() (line []byte, isOpen bool, err error) {
	l.line++
	l.long = l.long[:0]
	line, err = l.r.ReadSlice('\n')
	for errors.Is(err, bufio.ErrBufferFull) {
		l.long = append(l.long, line...)
		if len(l.long) > scan.MaxLine {
			return nil, false, scan.LongLine(l.line)
		}
		line, err = l.r.ReadSlice('\n')
	}
	if len(l.long) > 0 {
		l.long = append(l.long, line...)
		line = l.long
	}
	if errors.Is(err, io.EOF) && len(line) > 0 {
		return number.Trim(line), true, nil
	}
	return number.Trim(line), false, err
}
