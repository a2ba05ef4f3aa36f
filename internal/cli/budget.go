package cli

import (
	"github.com/spf13/cobra"

	"github.com/aego-tools/aego/internal/workspace"
	"github.com/aego-tools/aego/simulate"
)

// limitFlags has a flag for each limit of a budget.
var limitFlags = []struct {
	name, placeholder string
	setting           string // its name in a scenario
	brokenIf          string // ends its line of help
}{
	{"max-dropped", "N", "maxDropped", "more ticks are dropped"},
	{"max-lost", "DURATION", "maxLost", "more simulation time is lost: 50ms, or 0.1% of wall time"},
	{"max-stutter", "N", "maxStutter", "the stutter rate is higher, in ms/s"},
	{"max-frame", "DURATION", "maxFrame", "a frame that is not paused is longer"},
	{"max-stalls", "N", "maxStalls", "--stall leaves out more frames"},
	{"min-fps", "N", "minFps", "the average frame rate is lower"},
	{"min-low-fps", "N", "minLowFps", "the 1% low is lower"},
	{"min-frames", "N", "minFrames", "fewer frames are replayed"},
}

// addBudgetFlags adds the flags that [app.budget] reads. The help of each limit
// starts with the consequence of breaking it, such as "exit 1 if".
func addBudgetFlags(cmd *cobra.Command, consequence string) {
	for _, limit := range limitFlags {
		check := func(text string) (string, error) { return text, new(simulate.Budget).Set(limit.setting, text) }
		new(flagValue[string]).define(cmd.Flags(), limit.name, limit.placeholder, check, consequence+" "+limit.brokenIf)
	}
	cmd.Flags().Bool("allow-doubts", false, "let a trace in doubt, such as a sampled log, pass a budget")
}

// budget returns the budget for a replay of config: the scenario's, overridden by the flags that were given.
func (a *app) budget(cmd *cobra.Command, setup workspace.Setup, config simulate.Config) simulate.Budget {
	var budget simulate.Budget
	if setup.Scenario != nil {
		budget = simulate.BudgetOf(setup.Scenario.Values())
	}
	flags := cmd.Flags()
	for _, limit := range limitFlags {
		if flag := flags.Lookup(limit.name); flag.Changed {
			_ = budget.Set(limit.setting, flag.Value.String()) // it was checked when the flag was parsed
		}
	}
	if flags.Changed("allow-doubts") {
		budget.AllowDoubts, _ = flags.GetBool("allow-doubts")
	}
	if flags.Changed("max-stalls") && config.Stall == 0 {
		a.warn("without --stall no frame is left out, so --max-stalls can never be broken; " +
			"add --stall with the length of the shortest loading screen, such as 1s")
	}
	return budget
}

// stopForDoubt ends a command because of the doubts that it has just shown.
func (a *app) stopForDoubt(consequence string) error {
	a.tell(a.name, consequence+" on a trace in doubt; settle the doubt, or give --allow-doubts")
	return exitWith(exitFailure)
}
