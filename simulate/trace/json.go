package trace

import (
	"github.com/aego-tools/aego/simulate/trace/internal/frames"
	"github.com/aego-tools/aego/simulate/trace/internal/rows"
)

// jsonFormat is any JSON that no known tool wrote.
func jsonFormat() format {
	detect := func(file *rows.File, _ Options) bool { return rows.HoldsJSON(file) }
	return format{name: "json", title: "JSON", takes: tableOptions, detect: detect, open: openJSON}
}

func openJSON(file *rows.File, opts Options) (source, error) {
	t, isUsedUp, err := rows.JSONTable(file, opts.Column)
	if err != nil {
		return nil, err
	}
	if isUsedUp {
		opts.Column = ""
	}
	return openTable(t, opts, frames.Format{})
}
