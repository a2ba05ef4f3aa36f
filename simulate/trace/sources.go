package trace

import (
	"errors"
	"io"
	"path/filepath"
	"strings"

	"github.com/aego-tools/aego/simulate/trace/internal/cell"
	"github.com/aego-tools/aego/simulate/trace/internal/events"
	"github.com/aego-tools/aego/simulate/trace/internal/frames"
	"github.com/aego-tools/aego/simulate/trace/internal/rows"
)

// A tableSource is the frames of a table that has a row for each, read as they are wanted.
type tableSource struct {
	table  rows.Table
	reader *frames.Reader
	// nameSaysRates is set if the file's name has `fps` or `framerate` in it.
	nameSaysRates bool
}

// openTable takes over the table, even if it fails.
func openTable(t rows.Table, opts Options, f frames.Format) (source, error) {
	name := cell.Fold(filepath.Base(opts.Name))
	s := &tableSource{table: t, nameSaysRates: strings.Contains(name, "fps") || strings.Contains(name, "framerate")}
	var err error
	s.reader, err = frames.NewReader(t, f, opts.column())
	if err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

func infoOf(r frames.Reading) Info {
	return Info{Column: r.Column, Unit: r.Unit.String(), Cumulative: r.Cumulative, Unnamed: r.Unnamed, UnitGuessed: r.UnitGuessed}
}

func (s *tableSource) about() Info         { return infoOf(s.reader.Reading()) }
func (s *tableSource) fill(b *Batch) error { return s.reader.Fill(b) }
func (s *tableSource) warnings() []string  { return s.reader.Warnings() }

func (s *tableSource) evidence() frames.Evidence {
	e := s.reader.Evidence()
	e.MayBeRates = e.MayBeRates && s.nameSaysRates
	return e
}

func (s *tableSource) Close() error {
	if closer, ok := s.table.(io.Closer); ok {
		return closer.Close()
	}
	return nil
}

// A toolHeader is how a capture tool heads its table.
type toolHeader struct {
	title    string // of the format
	matches  func(cells []string) bool
	expected string // what it has, to follow "a header with"
	// These are as in a [rows.Layout].
	isComment func(text []byte) bool
	rowsGrow  bool
}

func (h toolHeader) detect(file *rows.File, _ Options) bool {
	_, ok := rows.FindHeader(file, h.matches)
	return ok
}

// table returns the table under the header.
func (h toolHeader) table(file *rows.File) (rows.Table, error) {
	layout, ok := rows.FindHeader(file, h.matches)
	if !ok {
		return nil, rows.Errorf("this is no %s: expected a header with %s; leave out --trace-format to have the format detected", h.title, h.expected)
	}
	layout.IsComment = h.isComment
	layout.RowsGrow = h.rowsGrow
	return rows.Delimited(file, layout), nil
}

// open returns the frames of that table.
func (h toolHeader) open(file *rows.File, opts Options, f frames.Format) (source, error) {
	t, err := h.table(file)
	if err != nil {
		return nil, err
	}
	return openTable(t, opts, f)
}

// findings are what is known of a file that must be read to its end before its first frame is.
type findings struct {
	info   Info
	noted  []string
	beside frames.Evidence
}

func (f *findings) about() Info               { return f.info }
func (f *findings) warnings() []string        { return f.noted }
func (f *findings) evidence() frames.Evidence { return f.beside }
func (f *findings) doubt(doubts ...Doubt)     { f.beside.Doubts = frames.Merge(f.beside.Doubts, doubts...) }

// A spooledSource is one stream's frames, from a spool.
type spooledSource struct {
	findings
	*frames.Spooled
}

func (s *spooledSource) fill(b *Batch) error { return s.Fill(b) }

// A gapSource is the frames between trace events.
type gapSource struct {
	findings
	gaps events.Gaps
}

// newGapSource returns a source that has no frames yet.
func newGapSource() *gapSource {
	return &gapSource{findings: findings{info: Info{Unit: cell.Microseconds.String(), Cumulative: true}}}
}

func (s *gapSource) fill(b *Batch) (err error) {
	b.Walls, err = s.gaps.Append(b.Walls, frames.BatchSize)
	return err
}

// What is said of a file of trace events, whichever tool wrote it.
var (
	cutShort           = frames.Doubtf(frames.Partial, "the file is cut short, so only the frames before the cut are read; save or copy the trace again for the rest")
	leftOutCapture     = frames.Doubtf(frames.Partial, "the file holds another capture, of another tool or process, which was left out; pass each as a file of its own")
	errCutBeforeFrames = rows.Errorf("the JSON ends too soon, before its second frame; save or copy the capture again")
)
