package cli

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/aego-tools/aego/internal/render/htmlreport"
	"github.com/aego-tools/aego/internal/render/timing"
	"github.com/aego-tools/aego/internal/workspace"
	"github.com/aego-tools/aego/simulate"
	"github.com/aego-tools/aego/simulate/clock"
	"github.com/aego-tools/aego/simulate/trace"
)

type simulateFlags struct {
	replayFlags
	output      outputFlags
	rows        rowFlags
	ignore      []string // kinds of finding
	model       *choiceFlag
	assignments []string
}

// A replayFormat is one value of simulate's --format.
type replayFormat struct {
	newSink func(io.Writer, timing.Setup) timing.Sink
	// choosesRows is set if it ignores --frames and --all.
	choosesRows bool
	// hasNoHeading is set if nothing in it says where the settings came from.
	hasNoHeading bool
	// isTable is set if it has lines and bars, which not every console can show.
	isTable bool
}

var replayFormats = map[string]replayFormat{
	"table":    {newSink: timing.Table, isTable: true},
	"csv":      {newSink: timing.CSV, hasNoHeading: true},
	"json":     {newSink: timing.JSON, hasNoHeading: true},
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
			if err := a.findFrames(&f.replayFlags, f.chosenModel()); err != nil {
				return err
			}
			if err := f.check(cmd, path); err != nil {
				return err
			}
			return a.simulate(cmd, path, &f)
		},
	}
	flags := cmd.Flags()
	f.addTraceFlags(cmd)
	f.model = addChoice(cmd, flags, "model", "the clock, by default "+clock.Default().Name, "", modelNames())
	flags.StringArrayVar(&f.assignments, "set", nil, "a setting of the model, as `KEY=VALUE`")
	completeWords(cmd, "set", func() []string { return assignmentPrefixes(cmp.Or(f.model.value, clock.Default().Name)) })
	a.addReplayFlags(cmd, &f.replayFlags, f.chosenModel)
	f.output.addFlags(cmd, replayExtensions, "table", "csv", "json", "markdown", "html")
	flags.BoolVar(&f.rows.summary, "summary", false, "print no rows")
	flags.StringVar(&f.rows.frames, "frames", "", "print only the rows `A:B`, by frame or by time: 100:120, 21m:23m")
	flags.BoolVar(&f.rows.all, "all", false, "print every row of a long table")
	flags.StringSliceVar(&f.ignore, "ignore", nil, "mute the findings of each `KIND,...`; budgets still count them")
	completeWords(cmd, "ignore", findingKindNames)
	addBudgetFlags(cmd, "exit 1 if")
	return cmd
}

// check refuses flags that are missing, unknown or contradict each other.
func (f *simulateFlags) check(cmd *cobra.Command, path string) error {
	kinds := findingKindNames()
	return cmp.Or(
		f.requireOneTrace(cmd, path),
		exclusive(cmd, "summary", "frames", "all"),
		checkIgnored(f.ignore, kinds, "finding", "the kinds are "+strings.Join(kinds, ", ")),
	)
}

// chosenModel returns nil unless --model is given.
func (f *simulateFlags) chosenModel() *clock.Model {
	if f.model.value == "" {
		return nil
	}
	model, _ := clock.Lookup(f.model.value) // the flag takes only their names
	return model
}

// A simulation is one run of the simulate command.
type simulation struct {
	report   timing.Setup
	format   replayFormat
	rowRange rangeCheck
	doubts   []trace.Doubt // about the settings
	inputs   []string      // the files that -o must not replace
}

func (s *simulation) result() simulate.Result {
	result := s.report.Run.Result()
	return result.WithDoubts(slices.Concat(s.doubts, s.report.Budget.Doubts(result)))
}

// newSimulation loads everything but the trace.
func (a *app) newSimulation(cmd *cobra.Command, path string, f *simulateFlags) (*simulation, error) {
	rows, err := f.rows.choice()
	if err != nil {
		return nil, err
	}
	format := replayFormats[f.output.format()]
	if rows.IsRange() && format.choosesRows {
		a.notef("%s output chooses its own rows; --frames and --all apply to table, csv and json", f.output.format())
	}
	loader := setupLoader{app: a}
	if format.hasNoHeading {
		loader.noProjectNote = "no project file was found, so the defaults apply"
	}
	setup, err := loader.load(workspace.Request{Project: path, Scenario: f.scenario, Model: f.chosenModel(), Assignments: f.assignments})
	if errors.As(err, new(*workspace.AssignmentError)) {
		return nil, fmt.Errorf("--set %w", err)
	}
	if err != nil {
		return nil, err
	}
	run, err := f.newRun(setup)
	if err != nil {
		return nil, err
	}
	report := f.describeRun(run)
	report.Project = projectName(setup)
	report.Rows = rows
	report.Ignored = f.ignore
	report.Budget = a.budget(cmd, setup, run.Config())
	project, _ := workspace.Find(path) // it is protected even if the model does not read it
	return &simulation{
		report:   report,
		format:   format,
		rowRange: rangeCheck{rows: rows, text: f.rows.frames},
		doubts:   f.setupDoubts(setup, 0),
		inputs:   slices.Concat([]string{project, report.Project, f.scenario}, setup.TraceFiles(), f.tracePaths()),
	}, nil
}

func (a *app) simulate(cmd *cobra.Command, path string, f *simulateFlags) error {
	s, err := a.newSimulation(cmd, path, f)
	if err != nil {
		return err
	}
	err = a.withOutput(&f.output, s.inputs, func(w io.Writer) error {
		s.report.Style = a.style(w)
		return a.withTrace(&f.traceFlags, 0, func(frames *trace.Trace, line *progressLine) error {
			return s.replay(w, frames, line)
		})
	})
	if err != nil {
		return err
	}
	result := s.result()
	a.showWarnings(result)
	a.warn(s.rowRange.warnings(s.report.Run)...)
	return a.enforceBudget(s.report.Budget, result)
}

// enforceBudget says why a result does not pass, and returns how the command ends.
func (a *app) enforceBudget(budget simulate.Budget, result simulate.Result) error {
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

// replay replays the frames, and writes the rows to w as they come.
func (s *simulation) replay(w io.Writer, frames *trace.Trace, line *progressLine) error {
	run := s.report.Run
	s.report.Trace = frames.Info()
	line.countFrames(run)
	target := w
	if isTerminal(w) {
		target = line.eraseBefore(w)
	}
	if s.format.isTable {
		target = tableWriter(target, w)
	}
	out := bufio.NewWriterSize(target, outputBufferSize)
	sink := s.format.newSink(out, s.report)
	if closer, holdsFile := sink.(io.Closer); holdsFile {
		defer func() { _ = closer.Close() }() // it only removes a temporary file
	}
	connect(run, sink, out)
	s.rowRange.watch(run)
	if err := simulate.Replay(frames, run); err != nil {
		return err
	}
	if err := sink.End(s.result()); err != nil {
		return err
	}
	return out.Flush()
}

// connect sends the run's rows to a sink that writes to out. They are flushed early only while
// a live source waits for input, so that an error in a small file leaves no partial output.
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
