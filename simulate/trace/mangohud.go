package trace

import (
	"errors"
	"fmt"
	"io"
	"slices"
)

func isMangoHudHeader(cells []string) bool {
	return len(cells) >= 2 && fold(cells[0]) == "fps" && fold(cells[1]) == "frametime"
}

func detectMangoHud(in *input) bool {
	_, system := in.findHeader(func(cells []string) bool { return len(cells) >= 3 && fold(cells[0]+cells[1]+cells[2]) == "oscpugpu" })
	l, ok := in.findHeader(isMangoHudHeader)
	return ok && (system || indexOf(l.columns, "cpuload") >= 0)
}

func openMangoHud(in *input) error {
	t, err := in.captureTable(isMangoHudHeader, "fps and frametime first")
	if err != nil {
		return err
	}
	index, err := t.choose("frametime")
	if err != nil {
		return err
	}
	c := t.newColumn(index, t.mangoHudUnit())
	elapsed := indexOf(t.columns, "elapsed")
	if elapsed < 0 {
		t.stream(c, nil)
		return nil
	}
	var first, last, sum float64
	rows, style := 0, styleOf(t.sampled(elapsed))
	t.stream(c, func(*Batch) error {
		if q, ok := style.parse(t.cell(elapsed)); ok && !t.open {
			if last, rows = q.float()/1e9, rows+1; rows == 1 {
				first = last
			}
		}
		return nil
	})
	fill := t.fill
	t.fill = func(b *Batch) error {
		err := fill(b)
		for _, wall := range b.Walls {
			sum += wall
		}
		if errors.Is(err, io.EOF) && sum < 0.9*(last-first) {
			t.warnings = append(t.warnings, fmt.Sprintf("this log is sampled: its frames add up to %.3g s of the %.3g s that it spans, so it misses most hitches; "+
				"record with log_interval=0 to get every frame", sum, last-first))
		}
		return err
	}
	return nil
}

// mangoHudUnit tells old logs, in microseconds, from new ones: a frame's time
// times its rate is one second.
func (t *table) mangoHudUnit() unit {
	rates, times := styleOf(t.sampled(0)), styleOf(t.sampled(1))
	var products []float64
	for _, row := range t.sample {
		if len(row) >= 2 {
			fps, _ := rates.parse([]byte(row[0]))
			time, _ := times.parse([]byte(row[1]))
			if product := fps.float() * time.float(); product > 0 {
				products = append(products, product)
			}
		}
	}
	if slices.Sort(products); len(products) > 0 && products[len(products)/2] > 1e5 {
		return microseconds
	}
	return milliseconds
}
