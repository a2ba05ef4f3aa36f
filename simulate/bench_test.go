package simulate_test

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/aego-tools/aego/simulate"
	"github.com/aego-tools/aego/simulate/trace"
)

// soak writes a capture of about 60 fps with a hitch now and then.
func soak(frames int, header, row string) []byte {
	random := rand.New(rand.NewPCG(1, 2))
	data := []byte(header + "\n")
	for i := range frames {
		ms := 15 + 3.4*random.Float64()
		if i%5000 == 4999 {
			ms = 100 + 200*random.Float64()
		}
		data = fmt.Appendf(data, row+"\n", i+1, ms)
	}
	return data
}

// BenchmarkSummary replays a million frames. Its peer only sums the column,
// with encoding/csv.
func BenchmarkSummary(b *testing.B) {
	for _, c := range []struct {
		name, header, row string
		column            int
	}{
		{"plain", "frame,frametime_ms", "%d,%.3f", 1},
		{
			"presentmon", "Application,ProcessID,SwapChainAddress,Runtime,SyncInterval,PresentFlags,AllowsTearing,PresentMode,Dropped,TimeInSeconds,MsBetweenPresents,MsInPresentAPI,MsUntilDisplayed",
			"game.exe,4120,0x000001F00D5A7E30,DXGI,1,0,0,Hardware: Independent Flip,0,%d.000000,%.3f,0.214,17.118", 10,
		},
	} {
		data := soak(1e6, c.header, c.row)
		b.Run(c.name+"/aego", func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				t, err := trace.Open(bytes.NewReader(data), trace.Options{})
				require.NoError(b, err)
				run, err := simulate.NewRun(simulate.Config{})
				require.NoError(b, err)
				require.NoError(b, simulate.Replay(t, run))
				require.NoError(b, t.Close())
			}
		})
		b.Run(c.name+"/encoding-csv", func(b *testing.B) {
			for b.Loop() {
				r, sum := csv.NewReader(bytes.NewReader(data)), 0.0
				r.ReuseRecord = true
				for row, err := r.Read(); err == nil; row, err = r.Read() {
					x, _ := strconv.ParseFloat(row[c.column], 64)
					sum += x
				}
				require.Positive(b, sum)
			}
		})
	}
}
