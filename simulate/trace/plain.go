package trace

import (
	"fmt"
	"slices"

	"github.com/aego-tools/aego/simulate/trace/internal/column"
	"github.com/aego-tools/aego/simulate/trace/internal/fault"
	"github.com/aego-tools/aego/simulate/trace/internal/input"
	"github.com/aego-tools/aego/simulate/trace/internal/number"
	"github.com/aego-tools/aego/simulate/trace/internal/scan"
	"github.com/aego-tools/aego/simulate/trace/internal/table"
)

// plainFormat is any table that no known tool wrote.
func plainFormat() format {
	return format{
		name:   "csv",
		title:  "plain CSV",
		takes:  tableOptions,
		detect: func(*input.File, Options) bool { return true },
		open:   openPlain,
	}
}

func openPlain(file *input.File, opts Options) (source, error) {
	layout := table.FindLayout(file, opts.Column)
	if len(layout.Headings) == 0 {
		return nil, noTable(file)
	}
	t := table.New(file, layout)
	index, err := t.Sample.Guess(opts.column())
	if err != nil {
		return nil, err
	}
	if err := t.CheckCommas(index, opts.Column != ""); err != nil {
		return nil, err
	}
	t.ExpectFooters(index)
	c := t.Sample.Column(index, opts.column(), number.NoUnit)
	warnings, err := t.Sample.Infer(c)
	if err != nil {
		return nil, err
	}
	if scale := column.Index(layout.Headings, column.ScaleNames...); scale >= 0 && column.IsScaledDelta(c.Name) {
		warnings = append(warnings, fmt.Sprintf("%q is scaled already, so %q scales it a second time; record unscaledDeltaTime instead", c.Name, layout.Headings[scale]))
	}
	return &rowSource{table: t, column: c, controls: t.Controls(), noted: warnings}, nil
}

// noTable says why a file has no rows of numbers.
func noTable(file *input.File) error {
	first := slices.IndexFunc(file.Lines, func(line input.Line) bool { return !line.Comment })
	switch {
	case len(file.Lines) == 0 && len(file.Head) > scan.MaxLine:
		return scan.LongLine(1)
	case first >= 0:
		line := file.Lines[first]
		return fault.At(line.Number, "the trace has no frames; expected numbers, such as 16.7, below %s", fault.Quote(line.Text))
	case !file.Whole:
		return fault.InFile("the first 1 MiB holds only comments and empty lines; remove them")
	}
	return fault.InFile("the trace has no frames; expected a frame time on each line")
}
