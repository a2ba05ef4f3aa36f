package cli

import (
	"fmt"

	"github.com/aego-tools/aego/internal/term"
	"github.com/aego-tools/aego/internal/workspace"
	"github.com/aego-tools/aego/simulate"
	"github.com/aego-tools/aego/simulate/trace"
)

// setupDoubts returns what speaks against replaying the trace of that index with the setup.
func (f *traceFlags) setupDoubts(setup workspace.Setup, index int) []trace.Doubt {
	if len(f.files) == 0 { // a pattern lies in no folder
		return nil
	}
	return setup.Doubts(workspace.TraceFile(f.files[index]))
}

// showWarnings says each warning of a result once. Its doubts come last, and stand out.
func (a *app) showWarnings(result simulate.Result) {
	a.warn(result.Warnings...)
	for _, d := range result.Doubts {
		label := term.Clean(fmt.Sprintf("warning: %s is in doubt (%s):", result.Trace.Name, d.Kind))
		term.WriteMessage(a.stderr, a.style(a.stderr), term.Doubtful, label, term.Clean(d.Message))
	}
}

// stopForDoubt ends a command whose doubts have been shown, saying what they cost.
func (a *app) stopForDoubt(consequence string) error {
	a.tell(a.name, consequence+" on a trace in doubt; settle the doubt, or give --allow-doubts")
	return exitWith(exitFailure)
}
