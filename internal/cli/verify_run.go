package cli

import (
	"context"
	"fmt"
	"iter"
	"os"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"github.com/aego-tools/aego/internal/term"
	"github.com/aego-tools/aego/internal/workspace"
	"github.com/aego-tools/aego/simulate/clock"
	"github.com/aego-tools/aego/simulate/verify"
)

// gateFlags say how verify runs the game.
type gateFlags struct {
	program, base, keep string
	args                []string
	runs                flagValue[int]
	timeout             flagValue[time.Duration]
}

func (f *gateFlags) addGateFlags(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.program, "run", "", "run this `PROGRAM`, the exported game, for each scenario that has args")
	flags.StringVar(&f.base, "against", "", "fail what is worse than this `PROGRAM`, the base branch's build")
	f.runs.define(flags, "runs", "N", parseRuns, "how often to run each (default 5; with --against, up to 40, until the answer is clear)")
	flags.StringVar(&f.keep, "keep", "", "save the trace of every run in this `DIR`")
	f.timeout.define(flags, "timeout", "DURATION", parseTimeout, "how long one run may take (default 10m)")
	flags.StringArrayVar(&f.args, "arg", nil, "an `ARGUMENT` for the program, in place of a scenario's args; may repeat")
}

func parseRuns(text string) (int, error) {
	const most = 1000
	runs, err := strconv.Atoi(text)
	if err != nil || runs < 1 || runs > most {
		return 0, fmt.Errorf("%q is not a number of runs; give one from 1 to %d", text, most)
	}
	return runs, nil
}

func parseTimeout(text string) (time.Duration, error) {
	seconds, err := clock.ParseDuration(text)
	if err == nil && seconds == 0 {
		err = fmt.Errorf("%s would stop every run at once; give the longest that one may take, such as 2m", text)
	}
	return time.Duration(seconds * float64(time.Second)), err
}

// gate finds the programs, and makes the folder for their traces.
func (f *gateFlags) gate() (gate verify.Gate, err error) {
	gate = verify.Gate{Runs: f.runs.value, Keep: f.keep}
	if f.program != "" {
		gate.Program, err = verify.FindProgram(f.program)
	}
	if err != nil {
		return gate, fmt.Errorf("--run: %w", err)
	}
	if f.base != "" {
		gate.Base, err = verify.FindProgram(f.base)
	}
	if err != nil {
		return gate, fmt.Errorf("--against: %w", err)
	}
	if f.keep != "" {
		err = workspace.Explain("make", f.keep, os.MkdirAll(f.keep, 0o777))
	}
	return gate, err
}

// runGate shows progress. If this process is told to end, it first ends the game and removes its files.
func (a *app) runGate(gate verify.Gate, scenarios iter.Seq[verify.Scenario]) *verify.Report {
	if gate.Program == nil {
		return verify.Run(scenarios)
	}
	ctx, cancel := context.WithCancel(context.Background())
	cleanedUp := make(chan struct{})
	workspace.BeforeExit(func() {
		cancel()
		<-cleanedUp
	})
	progress := turnProgress{app: a, hasBase: gate.Base != nil}
	gate.OnTurn = progress.show
	report := gate.Run(ctx, scenarios)
	progress.draw("")
	close(cleanedUp)
	if ctx.Err() != nil {
		select {} // the signal's handler ends the process, with the signal's code
	}
	for _, s := range report.Scenarios {
		for i, t := range s.Traces {
			if s.Play != nil && t.Path != "" {
				s.Traces[i].File = workspace.RepositoryPath(t.Path)
			}
		}
	}
	return report
}

// A turnProgress says which run is next: on a terminal in one line that changes, and in a log in a line for each few.
type turnProgress struct {
	*app
	hasBase bool
	last    verify.Turn
	width   int // of the line on the terminal
}

func (p *turnProgress) show(turn verify.Turn) {
	each := ""
	if p.hasBase {
		each = " of each build"
	}
	isNewStage := turn.Scenario != p.last.Scenario || turn.Planned != p.last.Planned
	p.last = turn
	switch {
	case !isTerminal(p.stderr) && isNewStage:
		p.tell("running", fmt.Sprintf("%s, up to run %d%s", turn.Scenario, turn.Planned, each))
	case turn.Number == 0:
		p.draw("warming up: " + turn.Scenario)
	default:
		p.draw(fmt.Sprintf("run %d of %d%s: %s", turn.Number, turn.Planned, each, turn.Scenario))
	}
}

// draw leaves the cursor at the start of the line, where the next text replaces this one.
func (p *turnProgress) draw(text string) {
	if !isTerminal(p.stderr) {
		return
	}
	text = term.Shorten(term.Clean(text), p.style(p.stderr).Width()-1)
	fmt.Fprintf(p.stderr, "\r%s\r", term.PadRight(text, p.width))
	p.width = term.Width(text)
}
