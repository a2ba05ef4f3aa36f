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

	"github.com/aego-tools/aego/internal/render/htmlreport"
	"github.com/aego-tools/aego/internal/render/timing"
	"github.com/aego-tools/aego/internal/workspace"
	"github.com/aego-tools/aego/simulate"
	"github.com/aego-tools/aego/simulate/clock"
	"github.com/aego-tools/aego/simulate/trace"
)

type compareFlags struct {
	replayFlags
	output outputFlags
}

var compareExtensions = map[string]string{".json": "json", ".md": "markdown", ".html": "html"}

func (a *app) compareCommand() *cobra.Command {
	var f compareFlags
	cmd := &cobra.Command{
		Use:   "compare --trace FILE [--trace FILE]... [VARIANT...]",
		Short: "Put traces, models or settings side by side",
		Long: "Replay every trace under every variant, name the best, and hold each against the first.\n" +
			"--pattern repeats, as --trace does. Several traces need no variant: it is then aego.\n\n" +
			"A VARIANT is a project's path, or MODEL[:KEY=VALUE,...]. The models are " + strings.Join(modelNames(), ", ") + ";\n" +
			"aego starts from the project found from the working directory upwards. If the first variant is a\n" +
			"project's path, aego:KEY=VALUE starts from that one.\n\n" +
			"The engine's own trace is replayed with its measured step cost, unless --step-cost is given.",
		Example: a.examples(
			"compare --trace before.csv --trace after.csv",
			"compare --trace before.csv --trace after.csv -o comment.md",
			"compare --trace before.csv --trace after.csv -o report.html",
			"compare --trace hitch.csv aego unity",
			"compare --trace hitch.csv aego aego:fixedHz=120,maxFixedSteps=8",
		),
		ValidArgsFunction: completeVariant,
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := a.findFrames(&f.replayFlags, clock.Default()); err != nil {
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
	a.addReplayFlags(cmd, &f.replayFlags, clock.Default)
	f.output.addFlags(cmd, compareExtensions, "table", "json", "markdown", "html")
	return cmd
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

// A variant is a model with its settings, ready to replay any trace.
type variant struct {
	name   string
	setup  workspace.Setup
	config simulate.Config // the setup's, with the flags applied
}

// A compareRun is one run of the compare command.
type compareRun struct {
	*app
	*compareFlags
	variants []variant
	// firstProject is the first variant, if that is a project's path. The settings of later ones start from it.
	firstProject string
	results      timing.Comparison
	// recordings keep each replay's frames. It is nil unless the format draws them.
	recordings map[*simulate.Run]*htmlreport.Recording
}

func (a *app) compare(names []string, f *compareFlags) error {
	c := &compareRun{app: a, compareFlags: f}
	if f.output.format() == "html" {
		if count := len(names) * f.count(); count > htmlreport.MostCompared {
			return fmt.Errorf("an HTML report holds %d replays at most, and these are %d; give fewer traces or variants, or another --format",
				htmlreport.MostCompared, count)
		}
		c.recordings = map[*simulate.Run]*htmlreport.Recording{}
		defer c.closeRecordings()
	}
	loader := &setupLoader{app: a, noProjectNote: "no project file was found, so aego starts from the defaults"}
	for _, name := range names {
		if err := c.addVariant(name, loader); err != nil {
			return fmt.Errorf("variant %s: %w", name, err)
		}
	}
	err := a.withOutput(&f.output, c.inputFiles(), func(w io.Writer) error {
		for i := range f.count() {
			err := a.withTrace(&f.traceFlags, i, func(frames *trace.Trace, line *progressLine) error {
				return c.replay(i, frames, line)
			})
			if err != nil {
				return err
			}
		}
		return c.write(w)
	})
	if err != nil {
		return err
	}
	timing.ComparisonWarnings(a.stderr, a.style(a.stderr), c.results)
	return nil
}

func (c *compareRun) addVariant(name string, loader *setupLoader) error {
	request, err := parseVariant(name)
	if err != nil {
		return err
	}
	request.Scenario = c.scenario
	if len(c.variants) == 0 {
		c.firstProject = request.Project
	} else if len(request.Assignments) > 0 && request.Model.ReadsProject {
		request.Project = c.firstProject
	}
	setup, err := loader.load(request)
	if err != nil {
		if request.Project == name && looksLikeTrace(name) {
			c.notef("if %s is a trace, give it a --trace of its own", name)
		}
		return err
	}
	run, err := c.newRun(setup)
	if err != nil {
		return err
	}
	c.variants = append(c.variants, variant{name: name, setup: setup, config: run.Config()})
	return nil
}

func (c *compareRun) closeRecordings() {
	for _, recording := range c.recordings {
		_ = recording.Close() // the report is written, or has failed already
	}
}

func (c *compareRun) inputFiles() []string {
	files := slices.Concat(c.variants[0].setup.TraceFiles(), []string{c.scenario}, c.tracePaths())
	for _, v := range c.variants {
		files = append(files, projectName(v.setup))
	}
	return files
}

// hasStepCost reports whether a flag or the scenario gives a step cost, even one of 0.
func (c *compareRun) hasStepCost() bool {
	return c.stepCost.given || c.variants[0].setup.HasStepCost() // the variants share the scenario
}

// replay reads the trace of that index once, and replays it under every variant.
func (c *compareRun) replay(index int, frames *trace.Trace, line *progressLine) error {
	useMeasuredCost := frames.Info().TimesSteps && !c.hasStepCost()
	var runs []*simulate.Run
	var replays []timing.Replay
	for _, v := range c.variants {
		config := v.config
		config.MeasuredCost = config.MeasuredCost || useMeasuredCost
		run, err := simulate.NewRun(config)
		if err != nil {
			return err
		}
		if c.recordings != nil {
			c.recordings[run] = htmlreport.Record(run)
			run.Sink = c.recordings[run].Row
		}
		setup := c.describeRun(run)
		setup.Trace = frames.Info()
		runs = append(runs, run)
		replays = append(replays, timing.Replay{Setup: setup, Variant: v.name})
	}
	line.countFrames(runs[0])
	if err := simulate.Replay(frames, runs...); err != nil {
		return err
	}
	for i, v := range c.variants {
		replays[i].Result = runs[i].Result().WithDoubts(c.setupDoubts(v.setup, index))
	}
	c.results = append(c.results, replays)
	return nil
}

func (c *compareRun) write(w io.Writer) error {
	out := bufio.NewWriter(w)
	switch c.output.format() {
	case "html":
		return htmlreport.Compare(w, c.results, c.recordings)
	case "json":
		timing.ComparisonJSON(out, c.results)
	case "markdown":
		timing.ComparisonMarkdown(out, c.results)
	default:
		timing.ComparisonTable(tableWriter(out, w), c.style(w), c.results)
	}
	return out.Flush()
}
