package trace_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/aego-tools/aego/simulate/trace"
)

// A reading is all that a trace gave.
type reading struct {
	walls    []float64
	loads    []trace.Load
	warnings []string
	doubts   []trace.Doubt
	err      error
}

func readingOf(text string) reading {
	t, err := trace.Open(strings.NewReader(text), trace.Options{})
	if err != nil {
		return reading{err: err}
	}
	defer t.Close()
	var r reading
	for batch, err := range t.Batches() {
		if err != nil {
			return reading{err: err}
		}
		for _, load := range batch.Loads {
			load.Index += len(r.walls)
			r.loads = append(r.loads, load)
		}
		r.walls = append(r.walls, batch.Walls...)
	}
	r.warnings = t.Warnings()
	r.doubts = t.Doubts()
	return r
}

// A quote in every row has each one cut in full, so the two readings hold skimming to that.
func TestSkimmingReadsWhatCuttingEveryCellDoes(t *testing.T) {
	const (
		header = "Application,ProcessID,SwapChainAddress,FrameType,TimeInSeconds,MsBetweenPresents,MsCPUBusy,MsGPUBusy\n"
		row    = "NAME,7,0xA,Application,%.6f,%.3f,%.3f,%.3f\n"
	)
	oddRows := []string{
		"dwm.exe,9,0xB,Application,1,16,1,1\n", "NAME,7,0xA,AMD AFMF,NA,4,1,1\n", "NAME,7,0xA,Application,NA,NA,1,1\n",
		"NAME,7,0xA,Application,NA\n", "NAME,7,0xA,Application,NA,1e1,1,1\n", "\n", "# note\n", header,
		"\"dwm\n.exe\",9,0xB,Application,1,16,1,1\n", "dwm.exe,9,0xB,Application,1,16,1,1\r",
	}
	for seed := range uint64(6) {
		random := rand.New(rand.NewPCG(seed, 0))
		var text strings.Builder
		text.WriteString(header)
		seconds := 0.0
		for frame := range 40_000 {
			ms := 16 + random.Float64()
			if random.IntN(300*int(seed+1)) == 0 {
				ms = 40
			}
			seconds += ms / 1e3
			if isSampled := seed == 3 && frame > 11_000; isSampled {
				seconds++
			}
			fmt.Fprintf(&text, row, seconds, ms, 9*random.Float64(), 45*random.Float64())
			if frame > 10_500 && random.IntN(500*int(seed+1)) == 0 {
				text.WriteString(oddRows[random.IntN(len(oddRows))])
			}
		}
		lines := text.String()
		switch seed {
		case 1:
			lines = strings.ReplaceAll(lines, "\n", "\r\n")
		case 2:
			lines += "NAME,7,0xA,Application,999,oops,1,1\n"
		}
		want := readingOf(strings.ReplaceAll(lines, "NAME", `"game.exe"`))
		require.Equal(t, seed == 2, want.err != nil)
		require.Equal(t, seed == 3, want.doubts != nil)
		require.Equal(t, want, readingOf(strings.ReplaceAll(lines, "NAME", "game.exe")), "seed %d", seed)
	}
}
