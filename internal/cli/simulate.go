package cli

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/aego-tools/aego/internal/cli/internal/flagset"
	"github.com/aego-tools/aego/internal/cli/internal/progress"
	"github.com/aego-tools/aego/internal/cli/internal/shown"
	"github.com/aego-tools/aego/internal/render/htmlreport"
	"github.com/aego-tools/aego/internal/render/timing"
	"github.com/aego-tools/aego/internal/workspace"
	"github.com/aego-tools/aego/simulate"
	"github.com/aego-tools/aego/simulate/clock"
	"github.com/aego-tools/aego/simulate/trace"
)

type simulateFlags struct {
	traceFlags
	runFlags
	output      flagset.Output
	budget      flagset.Budget
	shown       shown.Flags
	model       *flagset.Choice
	assignments []string
}

// A replayFormat is one value of simulate's --format.
type replayFormat struct {
	newSink func(io.Writer, timing.Setup) timing.Sink
	// choosesRows is set if it pays no heed to --frames and --all.
	choosesRows bool
	// headless is set if it has no heading to say where the settings came from.
	headless bool
	// isDrawn is set if it has rules and bars, which not every console can show.
	isDrawn bool
}

var replayFormats = map[string]replayFormat{
	"table":    {newSink: timing.Table, isDrawn: true},
	"csv":      {newSink: timing.CSV, headless: true},
	"json":     {newSink: timing.JSON, headless: true},
	"markdown": {newSink: timing.Markdown, choosesRows: true},
	"html":     {newSink: htmlreport.New, choosesRows: true},
}

var replayExtensions = map[string]string{".csv": "csv", ".json": "json", ".md": "markdown", ".html": "html"}

func (a *app) simulateCommand() *cobra.Command {
	var f simulateFlags
	cmd := &cobra.Command{
		Use:   "simulate [PATH]",
		Short: "Replay frame times through the engine's clock",
		Long: "Replay frame times through the engine's clock, and show real time, game time, fixed steps and\n" +
			"dropped ticks, frame by frame. PATH is the project, found as for check; with none, the defaults apply.\n\n" +
			"A DURATION is 0.1s, 100ms, 250us, 60fps or 1m30s. A TIME counts from the start of the trace,\n" +
			"and is a duration, 21:30 or 1:02:03.5.",
		Example: a.examples(
			"simulate --trace hitch.csv",
			"simulate --pattern \"60fps*7 1s 60fps*8\" --set maxFixedSteps=8",
			"simulate --trace capture.csv --max-dropped 0 --max-lost 50ms",
			"simulate --trace capture.csv --skip 21:00 --until 23:00 --stall 1s",
			"simulate --trace trace.json --step-cost measured --set fixedHz=30",
			"simulate --trace capture.csv --format html -o report.html",
		),
		Args: argsBetween(0, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			path := optionalArg(args, 0)
			if err := a.findFrames(&f.traceFlags, &f.scenario, f.chosenModel()); err != nil {
				return err
			}
			if err := cmp.Or(f.requireOneTrace(cmd, path), f.shown.Check(cmd)); err != nil {
				return err
			}
			return a.simulate(path, &f)
		},
	}
	flags := cmd.Flags()
	f.addTraceFlags(cmd)
	f.model = flagset.AddChoice(cmd, flags, "model", "the clock, by default "+clock.Default().Name, "", modelNames())
	flags.StringArrayVar(&f.assignments, "set", nil, "a setting of the model, as `KEY=VALUE`")
	flagset.Complete(cmd, "set", func() []string { return flagset.AssignmentStarts(cmp.Or(f.model.Value, clock.Default().Name)) })
	a.addRunFlags(cmd, &f.runFlags, f.chosenModel)
	f.output.Add(cmd, replayExtensions, "table", "csv", "json", "markdown", "html")
	f.shown.Add(cmd)
	f.budget.Add(cmd, "exit 1 if")
	return cmd
}

// chosenModel returns nil unless --model is given.
func (f *simulateFlags) chosenModel() *clock.Model {
	if f.model.Value == "" {
		return nil
	}
	model, _ := clock.Lookup(f.model.Value) // the flag takes only their names
	return model
}

// A preparedReplay is a replay that has yet to read its trace.
type preparedReplay struct {
	timing.Setup
	doubts   []trace.Doubt // about its settings
	watch    *shown.RangeWatch
	captures []string // that its scenario names
}

func (p preparedReplay) result() simulate.Result { return p.Run.Result().WithDoubts(p.doubts) }

// prepareReplay returns the replay without its trace and its style.
func (a *app) prepareReplay(path string, f *simulateFlags) (preparedReplay, error) {
	rows, err := f.shown.Rows()
	if err != nil {
		return preparedReplay{}, err
	}
	format := replayFormats[f.output.Format()]
	if rows.IsRange() && format.choosesRows {
		a.notef("%s output chooses its own rows; --frames and --all apply to table, csv and json", f.output.Format())
	}
	request := workspace.Request{Project: path, Scenario: f.scenario, Model: f.chosenModel(), Assignments: f.assignments}
	inputs := preparer{app: a}
	if format.headless {
		inputs.noProjectNote = "no project file was found, so the defaults apply"
	}
	loaded, err := inputs.prepare(request)
	if errors.As(err, new(*workspace.AssignmentError)) {
		err = fmt.Errorf("--set %w", err)
	}
	if err != nil {
		return preparedReplay{}, err
	}
	run, err := f.newRun(loaded.Config)
	if err != nil {
		return preparedReplay{}, err
	}
	setup := timing.Setup{
		Run:      run,
		Project:  projectName(loaded),
		Scenario: f.scenario,
		Jitter:   f.jitter.Seconds,
		Seed:     f.seed.N,
		Rows:     rows,
		Ignored:  f.shown.Ignore,
		Budget:   a.budgetOf(&f.budget, loaded, run.Config()),
	}
	return preparedReplay{Setup: setup, doubts: f.setupDoubts(loaded, 0), watch: f.shown.Watch(rows), captures: loaded.TraceFiles()}, nil
}

func (a *app) simulate(path string, f *simulateFlags) error {
	setup, err := a.prepareReplay(path, f)
	if err != nil {
		return err
	}
	// The project counts as an input even for a model that does not read it.
	project, _ := workspace.Find(path)
	inputs := append([]string{project, setup.Project, f.scenario}, setup.captures...)
	for _, given := range f.files {
		inputs = append(inputs, workspace.TraceFile(given))
	}
	err = a.withOutput(&f.output, inputs, func(w io.Writer) error {
		setup.Style = a.style(w)
		return a.withTraces(&f.traceFlags, func(frames *trace.Trace, line *progress.Line) error {
			return replayFormats[f.output.Format()].write(w, setup, frames, line)
		})
	})
	if err != nil {
		return err
	}
	result := setup.result()
	a.showWarnings(result)
	a.warn(setup.watch.Warnings(setup.Run)...)
	return a.holdToBudget(setup.Budget, result)
}

// holdToBudget says why a result does not pass, and returns how the command ends.
func (a *app) holdToBudget(budget simulate.Budget, result simulate.Result) error {
	switch budget.Judge(result) {
	case simulate.OverBudget:
		for _, breach := range budget.Breaches(result.Summary) {
			a.tell("over budget", breach)
		}
		return exitWith(exitProblems)
	case simulate.InDoubt:
		return a.stopForDoubt("no budget passes")
	default:
		return nil
	}
}

// write replays the frames, and writes the rows to w as they come.
func (format replayFormat) write(w io.Writer, setup preparedReplay, frames *trace.Trace, line *progress.Line) error {
	setup.Trace = frames.Info()
	line.CountFrames(setup.Run)
	target := w
	if isTerminal(w) {
		target = line.StopBefore(w)
	}
	if format.isDrawn {
		target = legible(target, w)
	}
	out := bufio.NewWriterSize(target, outputBufferSize)
	sink := format.newSink(out, setup.Setup)
	if closer, holdsFile := sink.(io.Closer); holdsFile {
		defer func() { _ = closer.Close() }() // its work is done, or has failed already
	}
	connect(setup.Run, sink, out)
	setup.watch.Attach(setup.Run)
	if err := simulate.Replay(frames, setup.Run); err != nil {
		return err
	}
	if err := sink.End(setup.result()); err != nil {
		return err
	}
	return out.Flush()
}

// connect sends the run's rows to a sink that writes to out. Only a live source that
// is waiting flushes them early, so an error in a small file leaves no half output.
func connect(run *simulate.Run, sink timing.Sink, out *bufio.Writer) {
	if !sink.WantsRows() {
		return
	}
	run.Sink = sink.Row
	run.OnWait = func() error {
		if err := sink.Release(); err != nil {
			return err
		}
		return out.Flush()
	}
}
