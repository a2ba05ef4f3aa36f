package input

import (
	"bufio"
	"bytes"
	"compress/flate"
	"compress/gzip"
	"errors"
	"io"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/aego-tools/aego/simulate/trace/internal/fault"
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
	unzipped := &gzipReader{source: bufio.NewReaderSize(buffered, 64<<10)}
	buffered, start, err = peek(unzipped)
	if err != nil {
		return nil, err
	}
	return decodeText(buffered, start)
}

// gzipPadding is what editors, block devices and DOS tools add after compressed data.
const gzipPadding = "\x00\x1A\r\n\t "

// A gzipReader reads the members of a gzip file in turn, and passes over padding
// between and after them.
type gzipReader struct {
	source   *bufio.Reader
	member   gzip.Reader
	inMember bool
	err      error // why there is no more
}

func (g *gzipReader) Read(p []byte) (int, error) {
	n := 0
	for n == 0 && len(p) > 0 && g.err == nil {
		if !g.inMember {
			g.err = g.openMember()
			continue
		}
		n, g.err = g.member.Read(p)
		if errors.Is(g.err, io.EOF) {
			g.inMember = false
			g.err = nil
		}
	}
	return n, explainGzip(g.err)
}

// openMember starts on the next member, or returns io.EOF if there is none.
func (g *gzipReader) openMember() error {
	if err := g.skipPadding(); err != nil {
		return err
	}
	start, err := g.source.Peek(len(gzipMark))
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	if !bytes.Equal(start, gzipMark) {
		return fault.InFile("the compressed data is followed by bytes that are not gzip, as when a log is appended to a .gz file; " +
			"compress the whole trace again")
	}
	if err := g.member.Reset(g.source); err != nil {
		return err
	}
	g.member.Multistream(false)
	g.inMember = true
	return nil
}

func (g *gzipReader) skipPadding() error {
	for {
		b, err := g.source.ReadByte()
		if err != nil {
			return err
		}
		if strings.IndexByte(gzipPadding, b) < 0 {
			return g.source.UnreadByte()
		}
	}
}

// explainGzip words damage to compressed data. Other errors stay as they are.
func explainGzip(err error) error {
	const advice = "copy or compress it again"
	switch {
	case errors.Is(err, gzip.ErrChecksum):
		return fault.InFile("the compressed file is damaged: its content does not match its checksum; %s", advice)
	case errors.Is(err, gzip.ErrHeader):
		return fault.InFile("the compressed file is damaged: a gzip header is not valid; %s", advice)
	case errors.As(err, new(flate.CorruptInputError)):
		return fault.InFile("the compressed file is damaged: its data cannot be unpacked; %s", advice)
	}
	return err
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
