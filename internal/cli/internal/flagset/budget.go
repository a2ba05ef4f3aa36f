package flagset

import (
	"fmt"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/aego-tools/aego/simulate"
	"github.com/aego-tools/aego/simulate/clock"
)

// Budget is the flags that say how much a replay may lose, and how it may feel.
type Budget struct {
	limits      []*limit
	cmd         *cobra.Command
	allowDoubts bool
}

// A limit is a flag for one bound of a budget.
type limit struct {
	flag, name  string // the second is that in a scenario
	value, when string // for help: what it takes, and when it is broken
	text        string // as given; else empty
}

func (l *limit) String() string { return "" }
func (l *limit) Type() string   { return l.value }

func (l *limit) Set(text string) error {
	l.text = text
	return new(simulate.Budget).Set(l.name, text)
}

// AllowDoubts names the flag that lets a trace in doubt pass.
const AllowDoubts = "allow-doubts"

// Add gives them to a command. Their help starts with the consequence, such as "exit 1 if".
func (b *Budget) Add(cmd *cobra.Command, consequence string) {
	b.cmd = cmd
	b.limits = []*limit{
		{flag: "max-dropped", name: "maxDropped", value: "N", when: "more ticks are dropped"},
		{flag: "max-lost", name: "maxLost", value: "DURATION", when: "more simulation time is lost: 50ms, or 0.1% of wall time"},
		{flag: "max-stutter", name: "maxStutter", value: "N", when: "the stutter rate is higher, in ms/s"},
		{flag: "max-frame", name: "maxFrame", value: "DURATION", when: "a frame that is not paused is longer"},
		{flag: "max-stalls", name: "maxStalls", value: "N", when: "--stall leaves out more frames"},
		{flag: "min-fps", name: "minFps", value: "N", when: "the average frame rate is lower"},
		{flag: "min-low-fps", name: "minLowFps", value: "N", when: "the 1% low is lower"},
	}
	for _, l := range b.limits {
		cmd.Flags().Var(l, l.flag, consequence+" "+l.when)
	}
	cmd.Flags().BoolVar(&b.allowDoubts, AllowDoubts, false, "let a trace in doubt, such as a sampled log, pass a budget")
}

// Over returns a scenario's budget, with each flag that was given in place of its own limit.
func (b *Budget) Over(budget simulate.Budget) simulate.Budget {
	for _, l := range b.limits {
		if l.text != "" {
			_ = budget.Set(l.name, l.text) // it was tried when it was given
		}
	}
	if b.cmd.Flags().Changed(AllowDoubts) {
		budget.AllowDoubts = b.allowDoubts
	}
	return budget
}

// A Percent is a flag that is a share.
type Percent struct{ Share float64 }

func (p *Percent) String() string { return fmt.Sprintf("%.6g%%", 100*p.Share) }

// Type names the value in help.
func (p *Percent) Type() string { return "PERCENT" }

// Set reads 10% or 10. A bare 0.5 could be either of two shares, and is refused.
func (p *Percent) Set(text string) error {
	if x, err := strconv.ParseFloat(text, 64); err == nil && (x == 0 || x >= 1) {
		text += "%"
	}
	share, err := clock.ParsePercent(text)
	p.Share = share
	return err
}
