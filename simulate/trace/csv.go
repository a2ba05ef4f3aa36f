package trace

import (
	"slices"

	"github.com/aego-tools/aego/simulate/trace/internal/frames"
	"github.com/aego-tools/aego/simulate/trace/internal/rows"
)

// plainFormat is any table that no known tool wrote.
func plainFormat() format {
	return format{name: "csv", title: "plain CSV", takes: tableOptions, detect: func(*rows.File, Options) bool { return true }, open: openPlain}
}

func openPlain(file *rows.File, opts Options) (source, error) {
	layout := rows.FindLayout(file, opts.Column)
	if len(layout.Headings) == 0 {
		return nil, whyNoTable(file)
	}
	return openTable(rows.Delimited(file, layout), opts, frames.Format{})
}

// whyNoTable says why a file has no rows of numbers.
func whyNoTable(file *rows.File) error {
	first := slices.IndexFunc(file.Lines, func(line rows.Line) bool { return !line.Comment })
	switch {
	case first >= 0:
		line := file.Lines[first]
		return rows.ErrorAt(line.Number, "the trace has no frames; expected numbers, such as 16.7, below %s", rows.Quote(line.Text))
	case !file.Whole:
		return rows.Errorf("the first 1 MiB holds only comments and empty lines; remove them")
	}
	return rows.Errorf("the trace has no frames; expected a frame time on each line")
}
