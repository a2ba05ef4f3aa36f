package cli

import (
	"github.com/spf13/cobra"

	"github.com/aego-tools/aego/simulate"
)

type budgetFlags struct {
	maxDropped count
	maxLost    duration
}

func (f *budgetFlags) add(cmd *cobra.Command, lead string) {
	cmd.Flags().Var(&f.maxDropped, "max-dropped", lead+" more ticks than this are dropped")
	cmd.Flags().Var(&f.maxLost, "max-lost", lead+" more simulation time than this is lost")
}

func (f *budgetFlags) budget() (b simulate.Budget) {
	if f.maxDropped.given {
		b.Dropped = &f.maxDropped.n
	}
	if f.maxLost.given {
		b.Lost = &f.maxLost.seconds
	}
	return b
}

// enforce says how a run broke its budget, if it did.
func (a *app) enforce(b simulate.Budget, s simulate.Summary) error {
	breaches := b.Breaches(s)
	for _, breach := range breaches {
		a.tell("over budget", breach)
	}
	if len(breaches) > 0 {
		return problem(nil)
	}
	return nil
}
