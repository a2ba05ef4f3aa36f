package cli

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/aego-tools/aego/internal/cli/internal/flagset"
	"github.com/aego-tools/aego/internal/cli/internal/progress"
	"github.com/aego-tools/aego/internal/render/htmlreport"
	"github.com/aego-tools/aego/internal/render/timing"
	"github.com/aego-tools/aego/internal/workspace"
	"github.com/aego-tools/aego/simulate"
	"github.com/aego-tools/aego/simulate/clock"
	"github.com/aego-tools/aego/simulate/trace"
)

type compareFlags struct {
	traceFlags
	runFlags
	output flagset.Output
	// recordings keep each run's frames. It is nil unless the format draws them.
	recordings map[*simulate.Run]*htmlreport.Recording
}

var compareExtensions = map[string]string{".json": "json", ".md": "markdown", ".html": "html"}

func (a *app) compareCommand() *cobra.Command {
	var f compareFlags
	cmd := &cobra.Command{
		Use:   "compare --trace FILE [--trace FILE]... [VARIANT...]",
		Short: "Put traces, models or settings side by side",
		Long: "Replay every trace under every variant, and say which are better or worse than the first.\n" +
			"--pattern repeats, as --trace does. Several traces need no variant: it is then aego.\n\n" +
			"A VARIANT is a project's path, or MODEL[:KEY=VALUE,...]. The models are " + strings.Join(modelNames(), ", ") + ";\n" +
			"aego starts from the project found from the working directory upwards.\n\n" +
			"The engine's own trace is replayed with its measured step cost, unless --step-cost is given.",
		Example: a.examples(
			"compare --trace before.csv --trace after.csv",
			"compare --trace before.csv --trace after.csv -o comment.md",
			"compare --trace before.csv --trace after.csv -o report.html",
			"compare --trace hitch.csv aego unity",
			"compare --trace hitch.csv aego aego:fixedHz=120,maxFixedSteps=8",
		),
		ValidArgsFunction: flagset.CompleteVariant,
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := a.findFrames(&f.traceFlags, &f.scenario, clock.Default()); err != nil {
				return err
			}
			if err := f.requireFrames(cmd, optionalArg(args, 0)); err != nil {
				return err
			}
			if i := slices.Index(f.files, workspace.Stdin); i >= 0 && slices.Contains(f.files[i+1:], workspace.Stdin) {
				return errors.New("--trace - is given twice, but stdin holds one trace; save the other to a file")
			}
			if len(args) == 0 && f.count() == 1 {
				return errors.New("there is nothing to compare; give a second trace, or name variants, such as: aego aego:fixedHz=120 unity")
			}
			if len(args) == 0 {
				args = []string{clock.Default().Name}
			}
			return a.compare(args, &f)
		},
	}
	f.addTraceFlags(cmd)
	a.addRunFlags(cmd, &f.runFlags, clock.Default)
	f.output.Add(cmd, compareExtensions, "table", "json", "markdown", "html")
	return cmd
}

// onlyTrace returns the flags of the trace of that index alone.
func (f *compareFlags) onlyTrace(index int) *traceFlags {
	one := f.traceFlags
	if len(f.files) > 0 {
		one.files = f.files[index : index+1]
	} else {
		one.patterns = f.patterns[index : index+1]
	}
	return &one
}

// parseVariant reads MODEL[:KEY=VALUE,...], or failing that, a project's path.
func parseVariant(variant string) (workspace.Request, error) {
	name, list, _ := strings.Cut(variant, ":")
	if model, err := clock.Lookup(name); err == nil {
		assignments := strings.FieldsFunc(list, func(r rune) bool { return r == ',' })
		return workspace.Request{Model: model, Assignments: assignments}, nil
	}
	if _, err := os.Stat(variant); err == nil {
		return workspace.Request{Model: clock.Default(), Project: variant}, nil
	}
	models := strings.Join(modelNames(), ", ")
	return workspace.Request{}, fmt.Errorf("this is neither a project's path nor a model; the models are %s, and settings follow one, as in aego:fixedHz=30", models)
}

// A preparedVariant is a variant that is ready for any trace.
type preparedVariant struct {
	name   string
	setup  workspace.Setup
	config simulate.Config // that of the setup, with what the flags add
}

func (a *app) prepareVariant(name string, f *compareFlags, inputs *preparer) (preparedVariant, error) {
	request, err := parseVariant(name)
	if err != nil {
		return preparedVariant{}, err
	}
	request.Scenario = f.scenario
	setup, err := inputs.prepare(request)
	if err != nil {
		if looksLikeTrace(request.Project) {
			a.notef("if %s is a trace, give it a --trace of its own", name)
		}
		return preparedVariant{}, err
	}
	run, err := f.newRun(setup.Config)
	if err != nil {
		return preparedVariant{}, err
	}
	return preparedVariant{name: name, setup: setup, config: run.Config()}, nil
}

func (a *app) compare(names []string, f *compareFlags) error {
	if f.output.Format() == "html" {
		if count := len(names) * f.count(); count > htmlreport.MostCompared {
			return fmt.Errorf("an HTML report holds %d replays at most, and these are %d; give fewer traces or variants, or another --format",
				htmlreport.MostCompared, count)
		}
		f.recordings = map[*simulate.Run]*htmlreport.Recording{}
		defer f.closeRecordings()
	}
	inputs := &preparer{app: a, noProjectNote: "no project file was found, so aego starts from the defaults"}
	var variants []preparedVariant
	for _, name := range names {
		variant, err := a.prepareVariant(name, f, inputs)
		if err != nil {
			return fmt.Errorf("variant %s: %w", name, err)
		}
		variants = append(variants, variant)
	}
	var compared timing.Comparison
	err := a.withOutput(&f.output, f.inputFiles(variants), func(w io.Writer) error {
		for index := range f.count() {
			replays, err := a.compareOnTrace(f, index, variants)
			if err != nil {
				return err
			}
			compared = append(compared, replays)
		}
		return a.writeComparison(w, f, compared)
	})
	if err != nil {
		return err
	}
	timing.ComparisonWarnings(a.stderr, a.style(a.stderr), compared)
	return nil
}

func (f *compareFlags) closeRecordings() {
	for _, recording := range f.recordings {
		_ = recording.Close() // the report is written, or has failed already
	}
}

func (f *compareFlags) inputFiles(variants []preparedVariant) []string {
	files := append(variants[0].setup.TraceFiles(), f.scenario) // they share the scenario
	for _, given := range f.files {
		files = append(files, workspace.TraceFile(given))
	}
	for _, variant := range variants {
		files = append(files, projectName(variant.setup))
	}
	return files
}

// compareOnTrace replays the trace of that index under each variant.
func (a *app) compareOnTrace(f *compareFlags, index int, variants []preparedVariant) ([]timing.Replay, error) {
	var replays []timing.Replay
	scenario := variants[0].setup.Scenario // they share it
	hasCost := f.stepCost.Given || scenario != nil && scenario.Values().Entry("stepCost").Field != nil
	err := a.withTraces(f.onlyTrace(index), func(frames *trace.Trace, line *progress.Line) (err error) {
		replays, err = f.replayVariants(frames, line, variants, !hasCost && frames.Info().TimesSteps)
		return err
	})
	if err != nil {
		return nil, err
	}
	for i, variant := range variants {
		replays[i].Result = replays[i].Run.Result().WithDoubts(f.setupDoubts(variant.setup, index))
	}
	return replays, nil
}

// replayVariants reads the frames once. It leaves each replay's Result to its caller.
func (f *compareFlags) replayVariants(frames *trace.Trace, line *progress.Line, variants []preparedVariant, measure bool) ([]timing.Replay, error) {
	var replays []timing.Replay
	var runs []*simulate.Run
	for _, variant := range variants {
		config := variant.config
		config.MeasuredCost = config.MeasuredCost || measure
		run, err := simulate.NewRun(config)
		if err != nil {
			return nil, err
		}
		if f.recordings != nil {
			f.recordings[run] = htmlreport.Record(run)
			run.Sink = f.recordings[run].Row
		}
		runs = append(runs, run)
		setup := timing.Setup{Run: run, Trace: frames.Info(), Scenario: f.scenario, Jitter: f.jitter.Seconds, Seed: f.seed.N}
		replays = append(replays, timing.Replay{Setup: setup, Variant: variant.name})
	}
	line.CountFrames(runs[0])
	return replays, simulate.Replay(frames, runs...)
}

func (a *app) writeComparison(w io.Writer, f *compareFlags, compared timing.Comparison) error {
	out := bufio.NewWriter(w)
	switch f.output.Format() {
	case "html":
		return htmlreport.Compare(w, compared, f.recordings)
	case "json":
		timing.ComparisonJSON(out, compared)
	case "markdown":
		timing.ComparisonMarkdown(out, compared)
	default:
		timing.ComparisonTable(legible(out, w), a.style(w), compared)
	}
	return out.Flush()
}
