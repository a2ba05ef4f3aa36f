package flagset

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
)

// Output is -o, and the --format that its extension may choose.
type Output struct {
	Path       string
	format     *Choice
	extensions map[string]string // the format that each stands for
}

// Add adds -o and --format, which offers the preset and the others.
func (o *Output) Add(cmd *cobra.Command, extensions map[string]string, preset string, others ...string) {
	o.extensions = extensions
	o.format = AddFormat(cmd, preset, others...)
	cmd.Flags().StringVarP(&o.Path, "output", "o", "", "write to this `FILE`, by default in the format of its extension")
}

// IsStdout reports whether no file is named.
func (o *Output) IsStdout() bool { return o.Path == "" || o.Path == "-" }

// Format is that of --format, or else that of the file's extension, or else the preset.
func (o *Output) Format() string {
	if name, isKnown := o.extensions[o.extension()]; isKnown && !o.format.Given {
		return name
	}
	return o.format.Value
}

// FormatNote says which format the file is in. It is empty if --format or the file's name tells.
func (o *Output) FormatNote() string {
	_, isKnown := o.extensions[o.extension()]
	if isKnown || o.format.Given || o.extension() == ".txt" || strings.HasPrefix(o.Path, "/dev/") {
		return ""
	}
	return fmt.Sprintf("%s is written in the format %q; for another, give --format, or end the name in one of %s",
		o.Path, o.Format(), strings.Join(slices.Sorted(maps.Keys(o.extensions)), ", "))
}

func (o *Output) extension() string { return strings.ToLower(filepath.Ext(o.Path)) }
