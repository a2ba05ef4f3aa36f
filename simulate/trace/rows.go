package trace

import (
	"errors"
	"io"
	"slices"

	"github.com/aego-tools/aego/simulate/trace/internal/column"
	"github.com/aego-tools/aego/simulate/trace/internal/doubt"
	"github.com/aego-tools/aego/simulate/trace/internal/fault"
	"github.com/aego-tools/aego/simulate/trace/internal/input"
	"github.com/aego-tools/aego/simulate/trace/internal/number"
	"github.com/aego-tools/aego/simulate/trace/internal/table"
)

// A toolHeader is how a capture tool heads its table.
type toolHeader struct {
	title    string // of the format
	matches  func(cells []string) bool
	expected string // what it has, to follow "a header with"
	freeText bool   // the first cell of a row may hold anything
}

func (h toolHeader) detect(file *input.File, _ Options) bool {
	_, ok := table.FindHeader(file, h.matches)
	return ok
}

// table returns the table under the header.
func (h toolHeader) table(file *input.File) (*table.Table, error) {
	layout, ok := table.FindHeader(file, h.matches)
	if !ok {
		return nil, fault.InFile("this is no %s: expected a header with %s; leave out --trace-format to have the format detected", h.title, h.expected)
	}
	layout.FreeText = h.freeText
	return table.New(file, layout), nil
}

// milliseconds returns the frames of the tool's column of that folded name, or of the one that was asked for.
func (h toolHeader) milliseconds(file *input.File, opts Options, folded string) (*rowSource, error) {
	t, err := h.table(file)
	if err != nil {
		return nil, err
	}
	index, err := t.Sample.Choose(opts.column(), folded)
	if err != nil {
		return nil, err
	}
	return &rowSource{table: t, column: t.Sample.Column(index, opts.column(), number.Milliseconds)}, nil
}

// A rowSource is the frames of a table that has a row for each.
type rowSource struct {
	table    *table.Table
	column   *column.Column
	controls *table.Controls // nil if there are none
	// inspect, if set, sees each row first. It returns false at one that ends the table.
	inspect func() bool
	noted   []string // warnings from the sample
	skipped table.Skipped
}

func (s *rowSource) about() Info {
	return Info{Column: s.column.Name, Unit: s.column.Unit.String(), Cumulative: s.column.Cumulative, Unnamed: s.column.Unnamed}
}

func (s *rowSource) warnings() []string { return slices.Concat(s.noted, s.skipped.Warnings()) }

func (s *rowSource) evidence() doubt.Evidence { return doubt.Evidence{} }

func (s *rowSource) fill(b *Batch) error {
	// Rows that hold nothing but a frame time can be taken a block at a time.
	takesBlocks := s.controls == nil && s.inspect == nil && s.column.IsDirect()
	for len(b.Walls) < batchSize && len(b.Controls) < batchSize/8 {
		if !s.table.Rows.Next() {
			return s.table.End()
		}
		if s.inspect != nil && !s.inspect() {
			return io.EOF
		}
		if err := s.readControl(b); err != nil {
			return err
		}
		wall, err := s.table.FrameTime(s.column)
		switch {
		case err == nil:
			b.Walls = append(b.Walls, wall)
			if takesBlocks {
				b.Walls = s.table.AppendUsual(b.Walls, s.column)
			}
		case errors.Is(err, table.ErrSkipped):
			s.skipped.Add(s.table.Rows.Line())
		case !errors.Is(err, column.ErrNoFrame):
			return err
		}
	}
	return nil
}

// readControl adds what the current row says beside its frame time, if anything.
func (s *rowSource) readControl(b *Batch) (err error) {
	if s.controls == nil || s.table.IsShort() {
		return nil
	}
	c := Control{Index: len(b.Walls), Line: s.table.Rows.Line(), Events: s.controls.Events()}
	c.Scale, c.HasScale, err = s.controls.Scale()
	if err != nil {
		return err
	}
	c.Paused, c.HasPaused, err = s.controls.Paused()
	if err != nil {
		return err
	}
	if c.Events != "" || c.HasScale || c.HasPaused {
		b.Controls = append(b.Controls, c)
	}
	return nil
}
