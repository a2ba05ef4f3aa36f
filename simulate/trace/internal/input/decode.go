package input

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// The bytes that a file of each kind opens with.
var (
	gzipMark         = []byte{0x1F, 0x8B}
	utf8Mark         = []byte("\uFEFF")
	littleEndianMark = []byte{0xFF, 0xFE}
	bigEndianMark    = []byte{0xFE, 0xFF}
)

// decode undoes gzip, UTF-16 and a byte-order mark.
func decode(r io.Reader) (io.Reader, error) {
	buffered, start, err := peek(r)
	if err != nil {
		return nil, err
	}
	if !bytes.HasPrefix(start, gzipMark) {
		return decodeText(buffered, start)
	}
	unzipped, err := gzip.NewReader(bufio.NewReaderSize(buffered, 64<<10))
	if err != nil {
		return nil, err
	}
	buffered, start, err = peek(unzipped)
	if err != nil {
		return nil, err
	}
	return decodeText(buffered, start)
}

// peek returns r from its start, and its first four bytes.
func peek(r io.Reader) (*bufio.Reader, []byte, error) {
	buffered := bufio.NewReaderSize(r, 16) // so small that later reads bypass it
	start, err := buffered.Peek(4)
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return buffered, start, err
}

func decodeText(r *bufio.Reader, start []byte) (io.Reader, error) {
	// Without a mark, UTF-16 shows by the zero half of its first two characters.
	oddZeros := len(start) == 4 && start[0] != 0 && start[1] == 0 && start[3] == 0
	evenZeros := len(start) == 4 && start[1] != 0 && start[0] == 0 && start[2] == 0
	switch {
	case bytes.HasPrefix(start, littleEndianMark), oddZeros:
		return fromUTF16(r, unicode.LittleEndian), nil
	case bytes.HasPrefix(start, bigEndianMark), evenZeros:
		return fromUTF16(r, unicode.BigEndian), nil
	case bytes.HasPrefix(start, utf8Mark):
		_, err := r.Discard(len(utf8Mark))
		return r, err
	}
	return r, nil
}

func fromUTF16(r io.Reader, order unicode.Endianness) io.Reader {
	return transform.NewReader(r, unicode.UTF16(order, unicode.UseBOM).NewDecoder())
}

// hasBareCR reports whether a CR ends a line by itself, as on classic Mac OS.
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
