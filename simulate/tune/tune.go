// Package tune searches for the engine settings that keep traces within a budget.
package tune

import (
	"github.com/aego-tools/aego/simulate"
	"github.com/aego-tools/aego/simulate/trace"
)

// A Result is the answer of [Search].
type Result = simulate.Tuning

// A Recording is a whole trace in memory.
type Recording = simulate.Recording

// MaxRecorded is the most frames that the recordings of one search hold together.
const MaxRecorded = simulate.MaxRecorded

// Record reads the rest of t. The earlier recordings count towards [MaxRecorded].
func Record(t *trace.Trace, earlier ...*Recording) (*Recording, error) {
	return simulate.RecordAfter(earlier, t)
}

// Search finds the lowest settings that keep every trace within the budget.
func Search(config simulate.Config, traces []*Recording, budget simulate.Budget, rates []float64) (*Result, error) {
	return simulate.Tune(config, traces, budget, rates)
}
