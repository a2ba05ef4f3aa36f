package trace

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// maxLine bounds a line of CSV and a string of JSON.
const maxLine = 16 << 20

// An input is a file as plain bytes with LF or CRLF line ends, whose start can
// be looked at any number of times before it is read.
type input struct {
	*Trace
	opts  Options
	head  []byte
	whole bool // head is the whole file
	rest  io.Reader
	lines []headLine
}

func newInput(r io.Reader, opts Options) (*input, error) {
	in := &input{Trace: &Trace{info: Info{Name: opts.Name}}, opts: opts}
	var err error
	if in.rest, err = decode(r); err != nil {
		return nil, in.readError(err)
	}
	if err := in.grow(); err != nil {
		return nil, err
	}
	if hasBareCR(in.head) {
		in.rest, in.head, in.whole = &crReader{r: in.reader()}, nil, false
	}
	for in.needsMore() {
		if err := in.grow(); err != nil {
			return nil, err
		}
	}
	if len(bytes.TrimSpace(in.head)) == 0 && in.whole {
		return nil, in.errorf(0, "the file is empty; expected a frame time on each line, or a capture")
	}
	in.lines = headLines(in.head, in.whole)
	if why := refusal(in); why != "" && opts.Format == "" {
		return nil, in.errorf(0, "%s", why)
	}
	return in, nil
}

// needsMore reports whether the head lacks a sample of rows or, where rows are
// very wide, even the header and a row.
func (in *input) needsMore() bool {
	if in.whole || in.isJSON() || len(in.head) > maxLine {
		return false
	}
	lines, rows := 0, 0
	for line := range bytes.Lines(in.head) {
		if lines++; !isEmptyLine(line) && !isComment(line) {
			rows++
		}
	}
	return lines <= 3 || rows <= sampleRows && len(in.head) < 1<<20
}

// grow doubles the head.
func (in *input) grow() error {
	have := len(in.head)
	in.head = append(in.head, make([]byte, max(have, 32<<10))...)
	for have < len(in.head) && !in.whole {
		n, err := in.rest.Read(in.head[have:])
		if have, in.whole = have+n, err != nil; err != nil && !errors.Is(err, io.EOF) {
			return in.readError(err)
		}
	}
	in.head = in.head[:have]
	return nil
}

// reader returns the file from its start. It can be used once.
func (in *input) reader() io.Reader {
	if in.whole {
		return bytes.NewReader(in.head)
	}
	return io.MultiReader(bytes.NewReader(in.head), in.rest)
}

func (t *Trace) readError(err error) error {
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return t.errorf(0, "the compressed file ends too soon; copy or compress it again")
	}
	return t.errorf(0, "cannot read the trace: %v", err)
}

// decode undoes gzip, UTF-16 and a byte-order mark.
func decode(r io.Reader) (io.Reader, error) {
	buffered := bufio.NewReaderSize(r, 16)
	start, err := buffered.Peek(4)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	if bytes.HasPrefix(start, []byte{0x1F, 0x8B}) {
		unzipped, err := gzip.NewReader(bufio.NewReaderSize(buffered, 64<<10))
		if err != nil {
			return nil, err
		}
		buffered = bufio.NewReaderSize(unzipped, 16)
		if start, err = buffered.Peek(4); err != nil && !errors.Is(err, io.EOF) {
			return nil, err
		}
	}
	utf16 := func(order unicode.Endianness) io.Reader {
		return transform.NewReader(buffered, unicode.UTF16(order, unicode.UseBOM).NewDecoder())
	}
	switch {
	case bytes.HasPrefix(start, []byte{0xFF, 0xFE}), len(start) == 4 && start[0] != 0 && start[1] == 0 && start[3] == 0:
		return utf16(unicode.LittleEndian), nil
	case bytes.HasPrefix(start, []byte{0xFE, 0xFF}), len(start) == 4 && start[1] != 0 && start[0] == 0 && start[2] == 0:
		return utf16(unicode.BigEndian), nil
	case bytes.HasPrefix(start, []byte("\uFEFF")):
		_, err = buffered.Discard(3)
		return buffered, err
	}
	return buffered, nil
}

// text returns a cell as UTF-8. What is not UTF-8 already is Windows-1252.
func text(cell []byte) string {
	if !utf8.Valid(cell) {
		cell, _ = charmap.Windows1252.NewDecoder().Bytes(cell) // every byte has a meaning
	}
	return string(cell)
}

func hasBareCR(head []byte) bool {
	for i := 0; i+1 < len(head); i++ {
		if head[i] == '\r' && head[i+1] != '\n' && head[i+1] != '\r' {
			return true
		}
	}
	return false
}

// A crReader turns CR and CRLF into LF.
type crReader struct {
	r       io.Reader
	afterCR bool
}

func (c *crReader) Read(p []byte) (int, error) {
	n, err := c.r.Read(p)
	out := p[:0]
	for _, b := range p[:n] {
		switch {
		case b == '\r':
			out = append(out, '\n')
		case b != '\n' || !c.afterCR:
			out = append(out, b)
		}
		c.afterCR = b == '\r'
	}
	return len(out), err
}
