package rows

import (
	"bufio"
	"bytes"
	"compress/flate"
	"compress/gzip"
	"errors"
	"io"
	"strings"
)

var (
	gzipMark      = []byte{0x1F, 0x8B}
	byteOrderMark = []byte("\uFEFF")
)

// unzipped returns r, unpacked if it is gzip.
func unzipped(r io.Reader) io.Reader {
	source := bufio.NewReaderSize(r, 32<<10)                                  // so small that the reads of plain text bypass it
	if start, _ := source.Peek(len(gzipMark)); bytes.Equal(start, gzipMark) { // reading meets any error again
		return &gzipReader{source: source}
	}
	return source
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
		return Errorf("the compressed data is followed by bytes that are not gzip, as when a log is appended to a .gz file; " +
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
		return Errorf("the compressed file is damaged: its content does not match its checksum; %s", advice)
	case errors.Is(err, gzip.ErrHeader):
		return Errorf("the compressed file is damaged: a gzip header is not valid; %s", advice)
	case errors.As(err, new(flate.CorruptInputError)):
		return Errorf("the compressed file is damaged: its data cannot be unpacked; %s", advice)
	}
	return err
}
