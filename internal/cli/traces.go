package cli

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/aego-tools/aego/internal/workspace"
	"github.com/aego-tools/aego/simulate/clock"
	"github.com/aego-tools/aego/simulate/trace"
)

// traceFlags say where frames come from.
type traceFlags struct {
	files    []string
	patterns []string // requireFrames allows files or patterns, but not both
	options  trace.Options
	format   *choiceFlag
	unit     *choiceFlag
	jitter   flagValue[float64]
	seed     flagValue[int64]
}

func (f *traceFlags) addTraceFlags(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringArrayVar(&f.files, "trace", nil, "the frame times: a CSV `FILE`, a capture, or a folder with "+workspace.SavedTrace+"; - is stdin")
	f.format = addChoice(cmd, flags, "trace-format", "the format, if detection fails", "", trace.Formats())
	flags.StringVar(&f.options.Column, "column", "", "the `NAME` or number of the column of frame times")
	f.unit = addChoice(cmd, flags, "unit", "the column's unit", "", trace.Units())
	flags.BoolVar(&f.options.Cumulative, "cumulative", false, "the column is a running clock")
	flags.StringVar(&f.options.Process, "process", "", "the process to read from a capture: `NAME|PID`")
	flags.StringVar(&f.options.Swapchain, "swapchain", "", "the swap chain to read from a capture: its `ADDR`")
	flags.StringVar(&f.options.Event, "event", "", "the `NAME` of the Chrome event that marks a frame")
	flags.StringArrayVar(&f.patterns, "pattern", nil, "`FRAMES` without a file, such as \"60fps*7 1s 60fps*8\"")
	f.jitter.define(flags, "jitter", "DURATION", clock.ParseDuration, "move each frame's end in a pattern by up to half this, either way")
	f.seed.value = 1
	f.seed.define(flags, "seed", "N", parseSeed, "the seed of --jitter (default 1)")
}

func parseSeed(text string) (int64, error) {
	seed, err := strconv.ParseInt(text, 10, 64)
	if err != nil || seed < 0 {
		return 0, fmt.Errorf("%q is not a whole number from 0 up", text)
	}
	return seed, nil
}

// findFrames expands the globs of --trace and --scenario, and fills in the flags
// from the scenario, if there is one. A flag that was given wins.
func (a *app) findFrames(f *replayFlags, model *clock.Model) (err error) {
	f.files = workspace.ExpandGlobs(f.files)
	f.scenario, err = workspace.ExpandOne(f.scenario)
	if err != nil || f.scenario == "" {
		return err
	}
	setup, err := a.loader.PrepareScenario(f.scenario, model)
	if err != nil {
		return err
	}
	frames := setup.Frames()
	f.options.Process = cmp.Or(f.options.Process, frames.Options.Process)
	f.options.Column = cmp.Or(f.options.Column, frames.Options.Column)
	f.options.Unit = frames.Options.Unit
	if f.count() > 0 {
		return nil
	}
	if frames.Pattern != "" {
		f.patterns = []string{frames.Pattern}
	}
	if setup.Scenario.Values().Entry("args").Field != nil {
		return fmt.Errorf("%s has `args`, so its frames come from running the game; save its runs with `%s verify --run PROGRAM --keep DIR`, "+
			"and give one with --trace", f.scenario, a.name)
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

// tracePaths returns the files that are read for --trace, which may name folders.
func (f *traceFlags) tracePaths() []string {
	var paths []string
	for _, given := range f.files {
		paths = append(paths, workspace.TraceFile(given))
	}
	return paths
}

// setupDoubts returns the reasons to doubt that the setup is the right one for trace i.
func (f *traceFlags) setupDoubts(setup workspace.Setup, i int) []trace.Doubt {
	if len(f.files) == 0 { // a pattern belongs to no project
		return nil
	}
	return setup.Doubts(workspace.TraceFile(f.files[i]))
}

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
		exclusive(cmd, "trace", "pattern"),
		onlyWith(cmd, "pattern", len(f.patterns) > 0, "jitter", "seed"),
		onlyWith(cmd, "trace", len(f.files) > 0, "trace-format", "column", "unit", "cumulative", "process", "swapchain", "event"),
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

// withTrace opens trace i and calls use with it, showing progress meanwhile.
func (a *app) withTrace(f *traceFlags, i int, use func(*trace.Trace, *progressLine) error) error {
	line := a.startProgress()
	defer line.erase()
	if len(f.patterns) > 0 {
		frames, err := trace.Pattern(f.patterns[i], f.jitter.value, uint64(f.seed.value))
		if err != nil {
			return fmt.Errorf("--pattern: %w", err)
		}
		return use(frames, line)
	}
	options := f.options
	options.Format = f.format.value
	options.Unit = f.unit.or(options.Unit)
	options.Name = workspace.StdinName
	source := a.stdin
	if f.files[i] != workspace.Stdin {
		file, err := workspace.OpenTrace(f.files[i])
		if err != nil {
			return err
		}
		defer file.Close()
		options.Name = file.Name()
		source = file
	}
	frames, err := trace.Open(line.countBytes(source), options)
	if err != nil {
		return err
	}
	defer frames.Close()
	return use(frames, line)
}
