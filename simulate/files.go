package simulate

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/internal/words"
	"github.com/aego-tools/aego/schema"
	"github.com/aego-tools/aego/simulate/clock"
	"github.com/aego-tools/aego/simulate/trace"
)

// ReadProject returns the configuration that replays on the Aego clock with the
// settings of the project file at path.
//
// It refuses a file that leaves those settings in doubt: one with a syntax error
// anywhere, or with an `engine` block that is misplaced or holds something
// invalid. Otherwise the settings are those that the engine ends up with, so what
// the engine silently ignores, such as a second `engine` block or the attribute in
// `engine fixedHz=120 {}`, is ignored here too. Package validate reports all that.
func ReadProject(path string) (Config, error) {
	file, err := parseFile(path)
	if err != nil {
		return Config{}, err
	}
	root := schema.Resolve(file, "")
	if d := findDoubt(file, root); d != nil {
		line, column := aegofile.NewLines(file.Source).Position(d.at.Start)
		return Config{}, fmt.Errorf("%s:%d:%d: the clock's settings are in doubt: %s; %s", path, line, column, d.cause, d.help)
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

// A doubt is a reason why a project's clock settings may not be what its author meant.
type doubt struct {
	at          aegofile.Range
	cause, help string
}

// findDoubt returns the first doubt about the `engine` values of root, or nil.
func findDoubt(file *aegofile.File, root *schema.Values) *doubt {
	for _, d := range file.Diagnostics {
		if d.Severity == aegofile.Error {
			return &doubt{d.Range, d.Message, d.Help}
		}
	}
	const wantProject = "expected `project version=1 { ... }`"
	switch {
	case file.Root == nil:
		return &doubt{cause: "the file has no block", help: wantProject}
	case file.Root.Name == engineSection: // the short form, with no project around it
		return doubtInEngine(root.Child(engineSection))
	case file.Root.Name != schema.Project().Name:
		return &doubt{file.Root.NameRange, "the root block is `" + file.Root.Name + "`", wantProject}
	}
	if d := doubtInVersion(root); d != nil {
		return d
	}
	engine := root.Child(engineSection)
	if engine.Block() == nil {
		return doubtInStrayEngine(file.Root)
	}
	return doubtInEngine(engine)
}

func doubtInVersion(v *schema.Values) *doubt {
	attribute, version := schema.VersionOf(v.Block())
	if v.Section.AllowsVersion(version) {
		return nil
	}
	cause := fmt.Sprintf("the engine reads no such version of `%s`", v.Section.Name)
	return &doubt{attribute.Range(), cause, fmt.Sprintf("write `version=%d`", v.Section.MaxVersion)}
}

// doubtInStrayEngine looks below b for an `engine` block that is misspelt or nested too deep.
func doubtInStrayEngine(b *aegofile.Block) *doubt {
	for _, child := range b.Blocks {
		if child.Name == engineSection || words.Nearest(child.Name, []string{engineSection}) != "" {
			cause := fmt.Sprintf("this `%s` block is not read as the project's `engine`", child.Name)
			return &doubt{child.NameRange, cause, "put a block named `engine` directly inside `project`"}
		}
		if d := doubtInStrayEngine(child); d != nil {
			return d
		}
	}
	return nil
}

// doubtInEngine finds a version, block, field or value that `engine` does not take.
func doubtInEngine(engine *schema.Values) *doubt {
	if d := doubtInVersion(engine); d != nil {
		return d
	}
	block := engine.Block()
	if len(block.Blocks) > 0 {
		child := block.Blocks[0]
		return &doubt{child.NameRange, "`engine` holds no blocks, but has `" + child.Name + "`", "move or remove it"}
	}
	for _, field := range block.Fields {
		setting := engine.Section.Setting(field.Name)
		if setting == nil {
			known := strings.Join(engine.Section.SettingNames(), ", ")
			return &doubt{field.NameRange, "`engine` has no setting `" + field.Name + "`", "its settings are " + known}
		}
		_, problems := setting.Read(field.Value)
		for _, p := range problems {
			if p.Unread {
				return &doubt{p.Range, p.Message, p.Help}
			}
		}
	}
	return nil
}
