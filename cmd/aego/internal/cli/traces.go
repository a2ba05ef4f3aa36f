package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/aego-tools/aego/cmd/aego/internal/workspace"
	"github.com/aego-tools/aego/simulate/trace"
)

// traceFlags say where frames come from. Every timing command has them.
type traceFlags struct {
	files        []string
	pattern      string
	options      trace.Options
	format, unit *choice
	jitter       duration
	seed         count
}

func (f *traceFlags) add(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringArrayVar(&f.files, "trace", nil, "the frame times: a CSV `FILE` or a capture; - is stdin")
	f.format = addChoice(cmd, flags, "trace-format", "the format, if detection fails", append([]string{""}, trace.Formats()...)...)
	flags.StringVar(&f.options.Column, "column", "", "the `NAME` or number of the column of frame times")
	f.unit = addChoice(cmd, flags, "unit", "the column's unit", append([]string{""}, trace.Units()...)...)
	flags.BoolVar(&f.options.Cumulative, "cumulative", false, "the column is a running clock")
	flags.StringVar(&f.options.Process, "process", "", "the process to read from a capture: `NAME|PID`")
	flags.StringVar(&f.options.Swapchain, "swapchain", "", "the swap chain to read from a capture: its `ADDR`")
	flags.StringVar(&f.options.Event, "event", "", "the `NAME` of the Chrome event that marks a frame")
	flags.StringVar(&f.pattern, "pattern", "", "`FRAMES` without a file, such as '60fps*7 1s 60fps*8'")
	flags.Var(&f.jitter, "jitter", "move each frame's end in a pattern by up to half this, either way")
	f.seed.n = 1
	flags.Var(&f.seed, "seed", "the seed of --jitter (default 1)")
}

// check refuses flags that contradict each other. stray is an argument that may
// have been meant for --trace.
func (f *traceFlags) check(cmd *cobra.Command, stray string, many bool) error {
	switch ext := filepath.Ext(stray); {
	case len(f.files) > 1 && !many:
		return fmt.Errorf("%s takes one --trace", cmd.Name())
	case len(f.files) > 0 || cmd.Flags().Changed("pattern"):
	case ext != "" && ext != "." && ext != ".aego" && !isDir(stray) || stray == "-":
		return fmt.Errorf("%s looks like a trace; did you mean `%s --trace %[1]s`?", stray, cmd.CommandPath())
	default:
		return errors.New("there are no frames to replay; give --trace FILE, or --pattern '60fps*7 1s 60fps*8'")
	}
	return cmp.Or(exclusive(cmd, "trace", "pattern"), needs(cmd, "pattern", "jitter", "seed"),
		needs(cmd, "trace", "trace-format", "column", "unit", "cumulative", "process", "swapchain", "event"))
}

func isDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// withTraces calls use with each trace in turn, and shows progress meanwhile.
func (a *app) withTraces(f *traceFlags, use func(*trace.Trace, *progress) error) error {
	if len(f.files) == 0 {
		t, err := trace.Pattern(f.pattern, f.jitter.seconds, uint64(f.seed.n)) // a count is never negative
		if err != nil {
			return fmt.Errorf("--pattern: %w", err)
		}
		p := a.startProgress()
		defer p.stop()
		return use(t, p)
	}
	for _, path := range f.files {
		if err := a.withTraceFile(path, f, use); err != nil {
			return err
		}
	}
	return nil
}

func (a *app) withTraceFile(path string, f *traceFlags, use func(*trace.Trace, *progress) error) error {
	opts, r := f.options, a.stdin
	opts.Name, opts.Format, opts.Unit = stdinName, f.format.value, f.unit.value
	if path != "-" {
		if isDir(path) {
			return fmt.Errorf("cannot read %s: it is a folder; --trace takes a file of frame times", path)
		}
		file, err := os.Open(path)
		if err != nil {
			return workspace.Explain("read", path, err)
		}
		defer file.Close()
		opts.Name, r = path, io.Reader(file)
	}
	p := a.startProgress()
	defer p.stop()
	t, err := trace.Open(p.watch(r), opts)
	if err != nil {
		return err
	}
	defer t.Close()
	return use(t, p)
}
