package simulate

import (
	"cmp"
	"fmt"
	"io"
	"os"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/schema"
	"github.com/aego-tools/aego/simulate/clock"
	"github.com/aego-tools/aego/simulate/trace"
)

// ReadProject returns the configuration that replays on the Aego clock with the
// settings of the project file at path.
//
// Like the command line, it refuses a file with mistakes in those settings: see
// [schema.Values.Mistakes]. Otherwise the settings are those that the engine ends up
// with, so what the engine silently ignores, such as a second `engine` block or the
// attribute in `engine fixedHz=120 {}`, is ignored here too. Package validate reports all that.
func ReadProject(path string) (Config, error) {
	file, err := parseFile(path)
	if err != nil {
		return Config{}, err
	}
	root := schema.Resolve(file, "")
	if root.Section != schema.Project() {
		return Config{}, fmt.Errorf("%s: the root block is `%s`; expected `project version=1 { ... }`", path, root.Section.Name)
	}
	if mistakes := root.Child(engineSection).Mistakes(file); len(mistakes) > 0 {
		first := mistakes[0]
		line, column := aegofile.NewLines(file.Source).Position(first.Range.Start)
		return Config{}, fmt.Errorf("%s:%d:%d: the clock's settings are in doubt: %s; %s", path, line, column, first.Message, first.Help)
	}
	model := clock.Default()
	return Config{Model: model, Settings: schema.ModelValues(model.Name, root)}, nil
}

// ReplayFile replays the trace file at path, and returns what it came to. The
// zero options detect the format, and messages call the trace by its path. For
// the rows of a replay, use [NewRun] and [Replay].
func ReplayFile(path string, options trace.Options, config Config) (Result, error) {
	run, err := NewRun(config)
	if err != nil {
		return Result{}, err
	}
	file, err := os.Open(path)
	if err != nil {
		return Result{}, err
	}
	defer file.Close()
	options.Name = cmp.Or(options.Name, path)
	t, err := trace.Open(file, options)
	if err != nil {
		return Result{}, err
	}
	defer t.Close()
	if err := Replay(t, run); err != nil {
		return Result{}, err
	}
	return run.Result(), nil
}

func parseFile(path string) (*aegofile.File, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	src, err := io.ReadAll(io.LimitReader(file, aegofile.MaxSize+1)) // one byte more, for Parse to refuse
	if err != nil {
		return nil, err
	}
	parsed, err := aegofile.Parse(src)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return parsed, nil
}
