package workspace

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/schema"
	"github.com/aego-tools/aego/validate"
)

// A Document is a file of the engine's syntax, read and parsed. It never
// changes: an edit gives a new one.
type Document struct {
	// Name is what messages call it. Unless it is Piped, this is its path.
	Name string
	// Piped is set if it came from a stream, and so cannot be written back.
	Piped bool
	// Raw is the bytes that were read. They differ from Source for UTF-16.
	Raw []byte
	*aegofile.File
}

// Parse is [aegofile.Parse], with a limit on the heap for a large text.
func Parse(raw []byte) (*aegofile.File, error) {
	if len(raw) > largeFile {
		LimitHeap(parsingHeap)
	}
	return aegofile.Parse(raw)
}

func parse(name string, raw []byte, piped bool) (*Document, error) {
	file, err := Parse(raw)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return &Document{Name: name, Piped: piped, Raw: raw, File: file}, nil
}

// withContent returns the document as it would be with other content.
func (d *Document) withContent(raw []byte) (*Document, error) {
	return parse(d.Name, raw, d.Piped)
}

// Values returns the settings as the engine ends up with them. They are the caller's own.
func (d *Document) Values() *schema.Values {
	return schema.Resolve(d.File, Folder(d.Name))
}

// Find returns the setting with that dotted key. An unknown key is a [Refusal].
func (d *Document) Find(key string) (*schema.Entry, error) {
	entry, err := d.Values().Find(key)
	if err != nil {
		return nil, d.refuse(nil, err)
	}
	return entry, nil
}

// checkOptions lets the checks see the files beside d, if it has a place.
func (d *Document) checkOptions(ignore []string) validate.Options {
	options := validate.Options{Ignore: ignore}
	if d.Name != StdinName {
		options.Name = filepath.Base(d.Name)
		options.FolderName = Folder(d.Name)
		options.Folder = validate.NewFolder(os.DirFS(filepath.Dir(d.Name)))
	}
	return options
}

func (d *Document) check() []aegofile.Diagnostic {
	return validate.Check(d.File, d.checkOptions(nil))
}

// errorsIn returns the diagnostics that are errors.
func errorsIn(diagnostics []aegofile.Diagnostic) []aegofile.Diagnostic {
	return slices.DeleteFunc(slices.Clone(diagnostics), func(d aegofile.Diagnostic) bool {
		return d.Severity != aegofile.Error
	})
}
