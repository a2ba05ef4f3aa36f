package trace

import (
	"github.com/aego-tools/aego/simulate/trace/internal/cell"
	"github.com/aego-tools/aego/simulate/trace/internal/frames"
	"github.com/aego-tools/aego/simulate/trace/internal/rows"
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
		return len(cells) >= 2 && cell.Fold(cells[mangoHudRate]) == "fps" && cell.Fold(cells[mangoHudTime]) == "frametime"
	},
}

func isMangoHudSystem(cells []string) bool {
	return len(cells) >= 3 && cell.Fold(cells[0]+cells[1]+cells[2]) == "oscpugpu"
}

// detectMangoHud wants more than the first two headings, which could be anyone's.
func detectMangoHud(file *rows.File, _ Options) bool {
	layout, hasHeader := rows.FindHeader(file, mangoHudHeader.matches)
	_, hasSystem := rows.FindHeader(file, isMangoHudSystem)
	return hasHeader && (hasSystem || cell.Index(layout.Headings, "cpuload") >= 0)
}

func openMangoHud(file *rows.File, opts Options) (source, error) {
	return mangoHudHeader.open(file, opts, frames.Format{Lengths: []string{"frametime"}, Unit: mangoHudUnit, EveryFrame: "record with log_interval=0 to get every frame"})
}

// mangoHudUnit tells old logs, in microseconds, from new ones: a frame's time
// times its rate is one second.
func mangoHudUnit(sample *rows.Sample) cell.Unit {
	rates := cell.StyleOf(sample.Cells(mangoHudRate))
	times := cell.StyleOf(sample.Cells(mangoHudTime))
	var products []float64
	for _, row := range sample.Rows {
		if len(row) <= mangoHudTime {
			continue
		}
		rate, _ := rates.Parse([]byte(row[mangoHudRate]))
		time, _ := times.Parse([]byte(row[mangoHudTime]))
		if product := rate.Float() * time.Float(); product > 0 {
			products = append(products, product)
		}
	}
	if median(products) > 1e5 {
		return cell.Microseconds
	}
	return cell.Milliseconds
}
