package cli

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/aego-tools/aego/internal/cli/internal/flagset"
	"github.com/aego-tools/aego/internal/cli/internal/progress"
	"github.com/aego-tools/aego/internal/workspace"
	"github.com/aego-tools/aego/simulate/clock"
	"github.com/aego-tools/aego/simulate/trace"
)

// traceFlags say where frames come from. Every timing command has them.
type traceFlags struct {
	files        []string
	patterns     []string
	options      trace.Options
	format, unit *flagset.Choice
	jitter       flagset.Duration
	seed         flagset.Count
}

func (f *traceFlags) addTraceFlags(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringArrayVar(&f.files, "trace", nil, "the frame times: a CSV `FILE`, a capture, or a folder with "+workspace.SavedTrace+"; - is stdin")
	f.format = flagset.AddChoice(cmd, flags, "trace-format", "the format, if detection fails", "", trace.Formats())
	flags.StringVar(&f.options.Column, "column", "", "the `NAME` or number of the column of frame times")
	f.unit = flagset.AddChoice(cmd, flags, "unit", "the column's unit", "", trace.Units())
	flags.BoolVar(&f.options.Cumulative, "cumulative", false, "the column is a running clock")
	flags.StringVar(&f.options.Process, "process", "", "the process to read from a capture: `NAME|PID`")
	flags.StringVar(&f.options.Swapchain, "swapchain", "", "the swap chain to read from a capture: its `ADDR`")
	flags.StringVar(&f.options.Event, "event", "", "the `NAME` of the Chrome event that marks a frame")
	flags.StringArrayVar(&f.patterns, "pattern", nil, "`FRAMES` without a file, such as \"60fps*7 1s 60fps*8\"")
	flags.Var(&f.jitter, "jitter", "move each frame's end in a pattern by up to half this, either way")
	f.seed.N = 1
	flags.Var(&f.seed, "seed", "the seed of --jitter (default 1)")
}

// findFrames expands the globs of --trace and --scenario, and fills in the flags
// from the scenario, if there is one. A flag that was given wins.
func (a *app) findFrames(f *traceFlags, scenario *string, model *clock.Model) (err error) {
	f.files = workspace.ExpandGlobs(f.files)
	*scenario, err = workspace.ExpandOne(*scenario)
	if err != nil || *scenario == "" {
		return err
	}
	setup, err := a.loader.PrepareScenario(*scenario, model)
	if err != nil {
		return err
	}
	return f.adopt(setup)
}

// adopt takes from the scenario what no flag says of the frames.
func (f *traceFlags) adopt(setup workspace.Setup) error {
	frames := setup.Frames()
	f.options.Process = cmp.Or(f.options.Process, frames.Options.Process)
	f.options.Column = cmp.Or(f.options.Column, frames.Options.Column)
	f.unit.Value = cmp.Or(f.unit.Value, frames.Options.Unit)
	if f.count() > 0 {
		return nil
	}
	if frames.Pattern != "" {
		f.patterns = []string{frames.Pattern}
	}
	for _, match := range frames.Traces {
		if match.Err != nil {
			return match.Err
		}
		f.files = append(f.files, match.Path)
	}
	return nil
}

// count returns how many traces and patterns there are.
func (f *traceFlags) count() int { return len(f.files) + len(f.patterns) }

// requireFrames refuses flags that give no frames, or contradict each other.
// firstArg may have been meant for --trace.
func (f *traceFlags) requireFrames(cmd *cobra.Command, firstArg string) error {
	if f.count() == 0 {
		if looksLikeTrace(firstArg) {
			return fmt.Errorf("%s looks like a trace; did you mean `%s --trace %[1]s`?", firstArg, cmd.CommandPath())
		}
		return errors.New("there are no frames to replay; give --trace FILE, or --pattern \"60fps*7 1s 60fps*8\"")
	}
	return cmp.Or(
		flagset.Exclusive(cmd, "trace", "pattern"),
		flagset.OnlyIf(cmd, len(f.patterns) > 0, "pattern", "jitter", "seed"),
		flagset.OnlyIf(cmd, len(f.files) > 0, "trace", "trace-format", "column", "unit", "cumulative", "process", "swapchain", "event"),
	)
}

// requireOneTrace is requireFrames for a command that takes a single trace.
func (f *traceFlags) requireOneTrace(cmd *cobra.Command, firstArg string) error {
	if len(f.files) > 1 && !cmd.Flags().Changed("trace") {
		return fmt.Errorf("the scenario has %d traces, and %s takes one; choose it with --trace, such as --trace %s, or run `%s verify` for all",
			len(f.files), cmd.Name(), f.files[0], cmd.Root().Name())
	}
	if len(f.files) > 1 {
		return fmt.Errorf("%s takes one --trace, but that names %d, such as %s and %s; `%s compare` takes several",
			cmd.Name(), len(f.files), f.files[0], f.files[1], cmd.Root().Name())
	}
	if len(f.patterns) > 1 {
		return fmt.Errorf("%s takes one --pattern; to replay them in turn, join them with a space", cmd.Name())
	}
	return f.requireFrames(cmd, firstArg)
}

// looksLikeTrace reports whether an argument is more likely a trace than a project.
func looksLikeTrace(arg string) bool {
	switch filepath.Ext(arg) {
	case "", ".", workspace.Extension:
		return arg == workspace.Stdin
	}
	return !workspace.IsDir(arg)
}

// startProgress shows a progress line, if stderr is a terminal.
func (a *app) startProgress() *progress.Line {
	if !isTerminal(a.stderr) {
		return &progress.Line{}
	}
	return progress.Start(a.stderr)
}

// withTraces calls use with each trace in turn, and shows progress meanwhile.
func (a *app) withTraces(f *traceFlags, use func(*trace.Trace, *progress.Line) error) error {
	for _, pattern := range f.patterns {
		if err := a.withPattern(pattern, f, use); err != nil {
			return err
		}
	}
	for _, path := range f.files {
		if err := a.withTraceFile(path, f, use); err != nil {
			return err
		}
	}
	return nil
}

func (a *app) withPattern(pattern string, f *traceFlags, use func(*trace.Trace, *progress.Line) error) error {
	frames, err := trace.Pattern(pattern, f.jitter.Seconds, uint64(f.seed.N)) // a count is never negative
	if err != nil {
		return fmt.Errorf("--pattern: %w", err)
	}
	line := a.startProgress()
	defer line.Stop()
	return use(frames, line)
}

func (a *app) withTraceFile(path string, f *traceFlags, use func(*trace.Trace, *progress.Line) error) error {
	options := f.options
	options.Format = f.format.Value
	options.Unit = f.unit.Value
	options.Name = workspace.StdinName
	source := a.stdin
	if path != workspace.Stdin {
		file, err := workspace.OpenTrace(path)
		if err != nil {
			return err
		}
		defer file.Close()
		options.Name = file.Name()
		source = file
	}
	line := a.startProgress()
	defer line.Stop()
	frames, err := trace.Open(line.CountBytes(source), options)
	if err != nil {
		return err
	}
	defer frames.Close()
	return use(frames, line)
}
