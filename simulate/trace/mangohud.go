package trace

import (
	"slices"

	"github.com/aego-tools/aego/simulate/trace/internal/column"
	"github.com/aego-tools/aego/simulate/trace/internal/input"
	"github.com/aego-tools/aego/simulate/trace/internal/number"
	"github.com/aego-tools/aego/simulate/trace/internal/table"
)

// mangoHudFormat is MangoHud's log: some lines about the system, and then a table.
func mangoHudFormat() format {
	return format{name: "mangohud", title: mangoHudHeader.title, takes: tableOptions, detect: detectMangoHud, open: openMangoHud}
}

// The columns that every log opens with.
const (
	mangoHudRate = 0
	mangoHudTime = 1
)

var mangoHudHeader = toolHeader{
	title:    "MangoHud log",
	expected: "fps and frametime first",
	matches: func(cells []string) bool {
		return len(cells) >= 2 && column.Fold(cells[mangoHudRate]) == "fps" && column.Fold(cells[mangoHudTime]) == "frametime"
	},
}

func isMangoHudSystem(cells []string) bool {
	return len(cells) >= 3 && column.Fold(cells[0]+cells[1]+cells[2]) == "oscpugpu"
}

// detectMangoHud wants more than the first two headings, which could be anyone's.
func detectMangoHud(file *input.File, _ Options) bool {
	layout, hasHeader := table.FindHeader(file, mangoHudHeader.matches)
	_, hasSystem := table.FindHeader(file, isMangoHudSystem)
	return hasHeader && (hasSystem || column.Index(layout.Headings, "cpuload") >= 0)
}

func openMangoHud(file *input.File, opts Options) (source, error) {
	choose := func(t *table.Table, _ *column.Column) (*column.Column, []string, error) {
		index, err := t.Sample.Choose(opts.column(), "frametime")
		if err != nil {
			return nil, nil, err
		}
		return t.Sample.Column(index, opts.column(), mangoHudUnit(t.Sample)), nil, nil
	}
	return rowFormat{choose: choose, everyFrame: "record with log_interval=0 to get every frame"}.openUnder(mangoHudHeader, file)
}

// mangoHudUnit tells old logs, in microseconds, from new ones: a frame's time
// times its rate is one second.
func mangoHudUnit(sample *column.Sample) number.Unit {
	rates := sample.Style(mangoHudRate)
	times := sample.Style(mangoHudTime)
	var products []float64
	for _, row := range sample.Rows {
		if len(row.Cells) <= mangoHudTime {
			continue
		}
		rate, _ := rates.Parse([]byte(row.Cells[mangoHudRate]))
		time, _ := times.Parse([]byte(row.Cells[mangoHudTime]))
		if product := rate.Float() * time.Float(); product > 0 {
			products = append(products, product)
		}
	}
	slices.Sort(products)
	if len(products) > 0 && products[len(products)/2] > 1e5 {
		return number.Microseconds
	}
	return number.Milliseconds
}
