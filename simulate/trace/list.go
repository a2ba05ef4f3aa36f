package trace

import (
	"github.com/aego-tools/aego/simulate/trace/internal/frames"
	"github.com/aego-tools/aego/simulate/trace/internal/rows"
)

// listFormat is one line of numbers.
func listFormat() format {
	detect := func(file *rows.File, opts Options) bool { return opts.Column == "" && rows.IsList(file) }
	return format{name: "list", title: "list of numbers", takes: []option{unitOption, cumulativeOption}, detect: detect, open: openList}
}

func openList(file *rows.File, opts Options) (source, error) {
	t, err := rows.List(file)
	if err != nil {
		return nil, err
	}
	return openTable(t, opts, frames.Format{})
}
