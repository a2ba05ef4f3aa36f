package cli

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/aego-tools/aego/cmd/aego/internal/render/htmlreport"
	"github.com/aego-tools/aego/cmd/aego/internal/render/replay"
	"github.com/aego-tools/aego/cmd/aego/internal/workspace"
	"github.com/aego-tools/aego/schema"
	"github.com/aego-tools/aego/simulate"
	"github.com/aego-tools/aego/simulate/trace"
)

type simulateFlags struct {
	traceFlags
	runFlags
	budgetFlags
	model, outputFormat *choice
	set                 []string
	output, frames      string
	summary, all        bool
}

var sinks = map[string]func(io.Writer, replay.Setup) replay.Sink{
	"table": replay.Table, "csv": replay.CSV, "json": replay.JSON, "markdown": replay.Markdown, "html": htmlreport.New,
}

var formatsByExtension = map[string]string{".csv": "csv", ".json": "json", ".md": "markdown", ".html": "html"}

func (a *app) simulateCommand() *cobra.Command {
	var f simulateFlags
	cmd := &cobra.Command{
		Use:   "simulate [PATH]",
		Short: "Replay frame times through the engine's clock",
		Long: "Replay frame times through the engine's clock, and show real time, game time, fixed steps and\n" +
			"dropped ticks, frame by frame. PATH is the project, found as for check; with none, the defaults apply.\n\n" +
			"A DURATION is 0.1s, 100ms, 250us or 60fps.",
		Example: a.examples("simulate --trace hitch.csv", "simulate --pattern '60fps*7 1s 60fps*8' --set maxFixedSteps=8",
			"simulate --trace capture.csv --summary --max-dropped 0 --max-lost 50ms", "simulate --trace capture.csv --format html -o report.html"),
		Args: takes(0, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := cmp.Or(f.check(cmd, optional(args, 0), false), exclusive(cmd, "summary", "frames", "all")); err != nil {
				return err
			}
			if format, ok := formatsByExtension[strings.ToLower(filepath.Ext(f.output))]; ok && !cmd.Flags().Changed("format") {
				f.outputFormat.value = format
			}
			return a.simulate(optional(args, 0), &f)
		},
	}
	flags := cmd.Flags()
	f.traceFlags.add(cmd)
	f.model = addChoice(cmd, flags, "model", "the clock, by default aego", append([]string{""}, modelNames()...)...)
	flags.StringArrayVar(&f.set, "set", nil, "a setting of the model, as `KEY=VALUE`")
	complete(cmd, "set", func() (keys []string) {
		for _, name := range schema.Model(cmp.Or(f.model.value, modelNames()[0])).SettingNames() {
			keys = append(keys, name+"=")
		}
		return keys
	})
	f.runFlags.add(cmd)
	f.outputFormat = addChoice(cmd, flags, "format", "output format", "table", "csv", "json", "markdown", "html")
	flags.StringVarP(&f.output, "output", "o", "", "write to this `FILE`, by default in the format of its extension")
	flags.BoolVar(&f.summary, "summary", false, "print no rows")
	flags.StringVar(&f.frames, "frames", "", "print only the rows from frame A to B: `A:B`")
	flags.BoolVar(&f.all, "all", false, "print every row of a long table")
	f.budgetFlags.add(cmd, "exit 1 if")
	return cmd
}

func (f *simulateFlags) rows() (replay.RowChoice, error) {
	if f.frames == "" && !f.all {
		return replay.RowChoice{None: f.summary}, nil
	}
	from, to, isRange := strings.Cut(f.frames, ":")
	if !isRange {
		to = from
	}
	first, err1 := strconv.ParseInt(cmp.Or(from, "1"), 10, 64)
	last, err2 := strconv.ParseInt(cmp.Or(to, strconv.FormatInt(math.MaxInt64, 10)), 10, 64)
	if err1 != nil || err2 != nil || first < 1 || last < first {
		return replay.RowChoice{}, fmt.Errorf("--frames: %q is no range of frames; write it like 100:120, counting from 1", f.frames)
	}
	return replay.RowChoice{From: first, To: last}, nil
}

// prepare reads the project and the scenario, and returns the replay without its trace.
func (a *app) prepare(path string, f *simulateFlags) (r replay.Setup, err error) {
	if r.Rows, err = f.rows(); err != nil {
		return r, err
	}
	if format := f.outputFormat.value; r.Rows.To > 0 && (format == "markdown" || format == "html") {
		a.notef("%s output chooses its own rows; --frames and --all apply to table, csv and json", format)
	}
	model, err := a.loadScenario(&f.runFlags, f.model.value)
	if err != nil {
		return r, err
	}
	project, err := a.clockProject(model, path)
	if err != nil {
		return r, err
	}
	if r.Scenario = f.scenarioPath; project != nil {
		r.Project = project.name
	} else if model.Name == modelNames()[0] && (f.outputFormat.value == "csv" || f.outputFormat.value == "json") {
		a.notef("no project file was found, so the defaults apply") // the other formats say so in their heading
	}
	settings, err := a.settings(model, project, f.set)
	if err != nil {
		return r, fmt.Errorf("--set %w", err)
	}
	config, err := f.config(model, settings)
	if err == nil {
		r.Run, err = simulate.NewRun(config)
	}
	return r, err
}

func (a *app) simulate(path string, f *simulateFlags) error {
	r, err := a.prepare(path, f)
	if err != nil {
		return err
	}
	destination := a.stdout
	var draft *workspace.Draft
	if f.output != "" && f.output != "-" && !sameFile(f.output, "/dev/stdout") { // which may be appending to a file
		if slices.ContainsFunc(append([]string{r.Project, r.Scenario}, f.files...), func(input string) bool { return sameFile(input, f.output) }) {
			return fmt.Errorf("-o %s would overwrite an input; choose another name", f.output)
		}
		if draft, err = workspace.NewDraft(f.output); err != nil {
			return err
		}
		defer draft.Discard()
		destination = draft
	}
	r.Style, r.Budget = a.style(destination), f.budget()
	err = a.withTraces(&f.traceFlags, func(t *trace.Trace, p *progress) error {
		r.Trace = t.Info()
		return writeReplay(destination, sinks[f.outputFormat.value], r, t, p)
	})
	if err == nil && draft != nil {
		err = draft.Commit()
	}
	if err != nil {
		return err
	}
	result := r.Run.Result()
	a.warn(result.Warnings)
	if last := r.Run.Progress(); r.Rows.From > last {
		a.tell("warning", fmt.Sprintf("--frames %s is past the end of the trace, whose last frame is %d", f.frames, last))
	}
	return a.enforce(r.Budget, result.Summary)
}

func writeReplay(w io.Writer, newSink func(io.Writer, replay.Setup) replay.Sink, r replay.Setup, t *trace.Trace, p *progress) error {
	if p.run.Store(r.Run); isTerminal(w) {
		w = quietingWriter{w, p}
	}
	out := bufio.NewWriterSize(w, 64<<10)
	sink := newSink(out, r)
	if sink.WantsRows() {
		r.Run.Sink = sink.Row
	}
	if err := simulate.Replay(t, r.Run); err != nil {
		return err
	}
	return cmp.Or(sink.End(r.Run.Result()), out.Flush())
}

func sameFile(a, b string) bool {
	x, errA := os.Stat(a)
	y, errB := os.Stat(b)
	return errA == nil && errB == nil && x.Mode().IsRegular() && os.SameFile(x, y)
}
