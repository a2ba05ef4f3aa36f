package cli

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/cmd/aego/internal/render/diagnostic"
	"github.com/aego-tools/aego/cmd/aego/internal/render/terminal"
	"github.com/aego-tools/aego/cmd/aego/internal/workspace"
	"github.com/aego-tools/aego/schema"
	"github.com/aego-tools/aego/validate"
)

const stdinName = "<stdin>"

// A document is a file of the engine's syntax, read and parsed.
type document struct {
	name  string // in messages, and the path unless it came from stdin
	piped bool
	raw   []byte
	*aegofile.File
}

// read loads the file at path, or stdin for "-", which then goes by alias if there is one.
func (a *app) read(path, alias string) (*document, error) {
	doc := &document{name: path, piped: path == "-"}
	var src []byte
	var err error
	if doc.piped {
		doc.name = cmp.Or(alias, stdinName)
		src, err = workspace.ReadFrom(a.stdin, doc.name)
	} else {
		src, err = workspace.Read(path)
	}
	if err != nil {
		return nil, err
	}
	if len(src) > aegofile.MaxSize/8 {
		limitHeap()
	}
	return doc.with(src)
}

// limitHeap has garbage collected early. The densest file at the size limit
// needs about 300 MiB, which the collector would otherwise let double.
var limitHeap = sync.OnceFunc(func() { debug.SetMemoryLimit(min(debug.SetMemoryLimit(-1), 320<<20)) })

// with returns the document as it is with other content.
func (d *document) with(src []byte) (*document, error) {
	f, err := aegofile.Parse(src)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", d.name, err)
	}
	return &document{d.name, d.piped, src, f}, nil
}

func (d *document) options(ignore []string) validate.Options {
	opts := validate.Options{Ignore: ignore}
	if d.name != stdinName {
		opts.Folder = validate.NewFolder(os.DirFS(filepath.Dir(d.name)))
	}
	return opts
}

func (d *document) report(diagnostics []aegofile.Diagnostic) diagnostic.Checked {
	return diagnostic.Checked{Path: d.name, Source: d.Source, Diagnostics: diagnostics}
}

func (d *document) check() []aegofile.Diagnostic { return validate.Check(d.File, d.options(nil)) }

func (d *document) values() *schema.Values { return schema.Resolve(d.File, workspace.Folder(d.name)) }

// save writes next, a parsed new version of d, if it differs.
func (d *document) save(next *document) error {
	if bytes.Equal(d.raw, next.raw) {
		return nil
	}
	return workspace.Write(d.name, next.raw)
}

// readProject loads the project file that path leads to.
func (a *app) readProject(path string) (*document, error) {
	if path != "-" {
		var err error
		if path, err = workspace.Find(path); err != nil {
			return nil, err
		}
	}
	return a.read(path, "")
}

// show writes diagnostics to stderr, for a command whose result they are not.
func (a *app) show(d *document, diagnostics []aegofile.Diagnostic) {
	diagnostic.Text(a.stderr, a.style(a.stderr), []diagnostic.Checked{d.report(diagnostics)})
}

// trust refuses a file whose errors leave any of the values in doubt. Its other
// problems get one note.
func (a *app) trust(d *document, values ...*schema.Values) error {
	diagnostics := d.check()
	for _, v := range values {
		if doubts := validate.Doubts(d.File, diagnostics, v); len(doubts) > 0 {
			a.show(d, doubts)
			return problem(fmt.Errorf("errors in %s leave its `%s` values in doubt; mend them first", d.name, v.Section.Name))
		}
	}
	errors, warnings := aegofile.Count(diagnostics, aegofile.Error), aegofile.Count(diagnostics, aegofile.Warning)
	if errors > 0 {
		a.notef("%s has %s elsewhere; see `%s check`", d.name, aegofile.Plural(errors, "error"), a.name)
	} else if warnings > 0 {
		a.notef("%s has %s; see `%s check`", d.name, aegofile.Plural(warnings, "warning"), a.name)
	}
	return nil
}

// forEach runs work on every file that the paths name, in parallel. It reports
// the failures, and returns the other results in the order of the paths.
func forEach[R any](a *app, paths []string, work func(path string) (R, error)) (results []R, code int) {
	files, failures := workspace.Expand(paths)
	all, errs := make([]R, len(files)), make([]error, len(files))
	var next atomic.Int64
	drain := func() {
		for i := int(next.Add(1) - 1); i < len(files); i = int(next.Add(1) - 1) {
			all[i], errs[i] = work(files[i])
		}
	}
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), len(files)) - 1 {
		workers.Go(drain)
	}
	drain()
	workers.Wait()
	for i, err := range errs {
		if err != nil {
			failures = append(failures, err)
		} else {
			results = append(results, all[i])
		}
	}
	for _, err := range failures {
		a.fail(err)
		code = exitFailure
	}
	return results, code
}

// emit writes a file's new content to stdout: exactly, unless a terminal would act on it.
func (a *app) emit(content []byte) {
	if isTerminal(a.stdout) {
		content = []byte(terminal.CleanLines(string(content)))
	}
	fmt.Fprintf(a.out, "%s", content)
}
