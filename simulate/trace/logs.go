package trace

import (
	"bytes"
	"errors"
	"io"
	"slices"

	"github.com/aego-tools/aego/simulate/trace/internal/doubt"
	"github.com/aego-tools/aego/simulate/trace/internal/fault"
	"github.com/aego-tools/aego/simulate/trace/internal/input"
	"github.com/aego-tools/aego/simulate/trace/internal/number"
	"github.com/aego-tools/aego/simulate/trace/internal/records"
	"github.com/aego-tools/aego/simulate/trace/internal/table"
)

// The formats whose rows are records: labelled values, and not cells under a header.

const logName = "log"

// logFormat is lines of text with labelled numbers, such as `frame 12 dt=16.7ms`.
func logFormat() format {
	return format{name: logName, title: "log lines", takes: tableOptions, detect: detectLog, open: openLines}
}

// detectLog takes a file for a log where that explains its lines better than a table does.
func detectLog(file *input.File, opts Options) bool {
	var tableRows, loneNumbers int
	for _, line := range file.Lines {
		if line.IsData() {
			tableRows++
		}
		if number.Is(line.Text) {
			loneNumbers++
		}
	}
	if 2*loneNumbers > len(file.Lines) {
		return false
	}
	// A table's notes may have numbers in them, and a log may have stray rows of numbers.
	const many = 10
	if many*tableRows >= len(file.Lines) && table.HasKnownHeader(file, opts.Column) {
		return false
	}
	shape := records.Learn(records.NewLines(bytes.NewReader(file.Head)), opts.column())
	if shape == nil {
		return false
	}
	if shape.NamesFrames {
		return 2*shape.Count >= tableRows
	}
	isRegular := shape.Count >= many || shape.Count > 1 && 2*shape.Count > shape.Numbered
	return isRegular && shape.Count > tableRows
}

func openLines(file *input.File, opts Options) (source, error) {
	return openRecords(file, opts, func(r io.Reader) records.Reader { return records.NewLines(r) })
}

// listFormat is one line of numbers.
func listFormat() format {
	detect := func(file *input.File, opts Options) bool {
		_, isList := records.FindList(file.Head, file.Whole)
		return isList && opts.Column == ""
	}
	return format{name: "list", title: "list of numbers", takes: []option{unitOption, cumulativeOption}, detect: detect, open: openList}
}

func openList(file *input.File, opts Options) (source, error) {
	style, isList := records.FindList(file.Head, file.Whole)
	if !isList {
		return nil, fault.InFile("this is no list: expected one line of three or more numbers; leave out --trace-format to have the format detected")
	}
	return openRecords(file, opts, func(r io.Reader) records.Reader { return records.NewList(r, style) })
}

// jsonFormat is any JSON that no known tool wrote.
func jsonFormat() format {
	detect := func(file *input.File, _ Options) bool { return records.FindJSON(file) != records.NotJSON }
	return format{name: "json", title: "JSON", takes: tableOptions, detect: detect, open: openJSON}
}

func openJSON(file *input.File, opts Options) (source, error) {
	layout := records.FindJSON(file)
	switch layout {
	case records.InLines:
		return openLines(file, opts)
	case records.InDocument:
		return openDocument(file, opts)
	}
	how := records.ValuesOptions{ArraysAreRows: layout == records.InRows}
	return openRecords(file, opts, func(r io.Reader) records.Reader { return records.NewValues(r, how) })
}

func openDocument(file *input.File, opts Options) (source, error) {
	document, err := records.ReadDocument(file.Reader(), opts.column())
	if err != nil {
		return nil, err
	}
	opts.Column = document.Request(opts.column()).Name
	s := &recordSource{closers: []io.Closer{document}}
	return s.open(file, opts, document.Records, document.Records(), true)
}

func openRecords(file *input.File, opts Options, newReader func(io.Reader) records.Reader) (source, error) {
	s := &recordSource{}
	track := func(r io.Reader) records.Reader {
		reader := newReader(r)
		if closer, ok := reader.(io.Closer); ok {
			s.closers = append(s.closers, closer)
		}
		return reader
	}
	head := func() records.Reader { return track(bytes.NewReader(file.Head)) }
	return s.open(file, opts, head, track(file.Reader()), file.Whole)
}

// A recordSource is the frames of the records that have the frames' shape.
type recordSource struct {
	*rowSource
	others  *records.Others
	closers []io.Closer
}

// open takes a way to read the first records any number of times, and all of them.
func (s *recordSource) open(file *input.File, opts Options, head func() records.Reader, all records.Reader, isWhole bool) (_ source, err error) {
	defer func() {
		if err != nil {
			err = errors.Join(err, s.Close())
		}
	}()
	shape := records.Learn(head(), opts.column())
	if shape == nil {
		return nil, whyNoRecords(all)
	}
	var t *table.Table
	t, s.others, err = shape.Table(head(), all, isWhole)
	if err != nil {
		return nil, err
	}
	s.rowSource, err = homeMade(opts).open(file, t)
	return s, err
}

func whyNoRecords(all records.Reader) error {
	if err := all.Next(&records.Record{}); err != nil && !errors.Is(err, io.EOF) {
		return input.ReadError(err)
	}
	return fault.InFile("the trace has no frames; expected frame times, such as dt=16.7ms or [16.7, 16.9]")
}

func (s *recordSource) warnings() []string {
	return slices.Concat(s.rowSource.warnings(), s.others.Warnings())
}

func (s *recordSource) evidence() doubt.Evidence {
	e := s.rowSource.evidence()
	e.Seen = slices.Concat(e.Seen, s.others.Doubts())
	return e
}

func (s *recordSource) Close() error {
	var errs []error
	for _, closer := range s.closers {
		errs = append(errs, closer.Close())
	}
	return errors.Join(errs...)
}
