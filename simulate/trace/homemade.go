package trace

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/aego-tools/aego/simulate/trace/internal/column"
	"github.com/aego-tools/aego/simulate/trace/internal/doubt"
	"github.com/aego-tools/aego/simulate/trace/internal/fault"
	"github.com/aego-tools/aego/simulate/trace/internal/input"
	"github.com/aego-tools/aego/simulate/trace/internal/number"
	"github.com/aego-tools/aego/simulate/trace/internal/table"
)

// The formats that people write themselves. All choose their column and unit in one way.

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
	return homeMade(opts).open(file, table.New(file, layout))
}

// homeMade reads a table that no known tool wrote, whether as CSV, log lines or JSON.
func homeMade(opts Options) rowFormat {
	fileName := column.Fold(filepath.Base(opts.Name))
	return rowFormat{
		choose: func(t *table.Table, earlier *column.Column) (*column.Column, []string, error) {
			return guessColumn(t, opts.column(), earlier)
		},
		hasControls: true,
		mayHaveTwin: opts.Column == "",
		mayBeRates:  strings.Contains(fileName, "fps") || strings.Contains(fileName, "framerate"),
	}
}

func guessColumn(t *table.Table, request column.Request, earlier *column.Column) (*column.Column, []string, error) {
	sample := t.Sample
	index, err := sample.Guess(request)
	if err != nil {
		return nil, nil, err
	}
	c := sample.Column(index, request, number.NoUnit)
	if earlier != nil && t.HasFewRows() && column.Fold(c.Name) == column.Fold(earlier.Name) {
		c.Continue(earlier)
		return c, nil, nil
	}
	warnings, err := sample.Infer(c)
	if request.Name == "" {
		c.Doubts = doubt.Merge(c.Doubts, sample.DoubtFixedSteps(c)...)
	}
	if scale := column.Index(sample.Headings, column.ScaleNames...); scale >= 0 && column.IsScaledDelta(c.Name) {
		warnings = append(warnings, fmt.Sprintf("%q is scaled already, so %q scales it a second time; record unscaledDeltaTime instead", c.Name, sample.Headings[scale]))
	}
	return c, warnings, err
}

// noTable says why a file has no rows of numbers.
func noTable(file *input.File) error {
	first := slices.IndexFunc(file.Lines, func(line input.Line) bool { return !line.Comment })
	switch {
	case first >= 0:
		line := file.Lines[first]
		return fault.At(line.Number, "the trace has no frames; expected numbers, such as 16.7, below %s", fault.Quote(line.Text))
	case !file.Whole:
		return fault.InFile("the first 1 MiB holds only comments and empty lines; remove them")
	}
	return fault.InFile("the trace has no frames; expected a frame time on each line")
}
