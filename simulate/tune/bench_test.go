package tune

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/aego-tools/aego/simulate"
	"github.com/aego-tools/aego/simulate/trace"
)

// BenchmarkTune tunes a million frames. Its peer is one replay of them.
func BenchmarkTune(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 2))
	data := []byte("frame,frametime_ms\n")
	for frame := 1; frame <= 1e6; frame++ {
		ms := 15 + 3.4*random.Float64()
		if frame%5000 == 0 { // a hitch
			ms = 100 + 200*random.Float64()
		}
		data = fmt.Appendf(data, "%d,%.3f\n", frame, ms)
	}
	read := func() *trace.Trace {
		tr, err := trace.Open(bytes.NewReader(data), trace.Options{})
		require.NoError(b, err)
		return tr
	}
	b.Run("one-replay", func(b *testing.B) {
		for b.Loop() {
			run, err := simulate.NewRun(simulate.Config{})
			require.NoError(b, err)
			require.NoError(b, simulate.Replay(read(), run))
		}
	})
	recording, err := Record(read())
	require.NoError(b, err)
	for _, c := range []struct {
		name   string
		cost   float64
		budget simulate.Budget
	}{
		{name: "default"},
		{name: "nothing-lost", budget: simulate.Budget{Lost: new(0.0)}},
		{name: "step-cost", cost: 0.004, budget: simulate.Budget{Lost: new(0.0)}},
		{name: "drops-allowed", budget: simulate.Budget{Dropped: new(int64(10000)), Lost: new(5.0)}},
	} {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				_, err := Search(simulate.Config{StepCost: c.cost}, []*Recording{recording}, c.budget, nil)
				require.NoError(b, err)
			}
		})
	}
}
