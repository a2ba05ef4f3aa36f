package cli

import (
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/aego-tools/aego/internal/workspace"
)

// outputFlags are -o and --format.
type outputFlags struct {
	path       string
	formatFlag *choiceFlag
	extensions map[string]string // the format that each file extension stands for
}

// addFlags adds -o and --format. The first of the formats is the default.
func (o *outputFlags) addFlags(cmd *cobra.Command, extensions map[string]string, formats ...string) {
	o.extensions = extensions
	o.formatFlag = addFormat(cmd, formats...)
	cmd.Flags().StringVarP(&o.path, "output", "o", "", "write to this `FILE`, by default in the format of its extension")
}

// outputsFlags are --format, and a -o that may repeat.
type outputsFlags struct {
	outputFlags
	paths []string
}

func (o *outputsFlags) addFlags(cmd *cobra.Command, extensions map[string]string, formats ...string) {
	o.extensions = extensions
	o.formatFlag = addFormat(cmd, formats...)
	cmd.Flags().StringArrayVarP(&o.paths, "output", "o", nil, "write to this `FILE`, by default in the format of its extension; may repeat")
}

// each returns the outputs. Of several, --format is for those whose extension names no format.
func (o *outputsFlags) each() []outputFlags {
	if len(o.paths) == 0 {
		return []outputFlags{o.outputFlags}
	}
	var outputs []outputFlags
	for _, path := range o.paths {
		output := o.outputFlags
		output.path = path
		if _, isKnown := o.extensions[output.extension()]; isKnown && len(o.paths) > 1 {
			output.formatFlag = &choiceFlag{}
		}
		outputs = append(outputs, output)
	}
	return outputs
}

// tryOutput returns the error that writing would, so that long work is not done in vain.
func (a *app) tryOutput(o *outputFlags, inputs []string) error {
	if o.isStdout() || workspace.IsPiped(o.path) {
		return nil
	}
	if err := a.loader.CheckOutput(o.path, inputs); err != nil {
		return fmt.Errorf("-o %w", err)
	}
	draft, err := workspace.NewDraft(o.path)
	if err == nil {
		draft.Discard()
	}
	return err
}

func (o *outputFlags) isStdout() bool { return o.path == "" || o.path == "-" }

func (o *outputFlags) extension() string { return strings.ToLower(filepath.Ext(o.path)) }

// format returns the format that --format names, or else the file's extension, or else the default.
func (o *outputFlags) format() string {
	if name, isKnown := o.extensions[o.extension()]; isKnown {
		return o.formatFlag.or(name)
	}
	return o.formatFlag.value
}

// isFormatEvident reports whether the user can tell the file's format from the command line.
func (o *outputFlags) isFormatEvident() bool {
	_, isKnown := o.extensions[o.extension()]
	return isKnown || o.formatFlag.given || o.extension() == ".txt" || strings.HasPrefix(o.path, "/dev/")
}

// withOutput calls write with the file that -o names, or with stdout. The file
// is replaced only if write succeeds, and never if it is one of the inputs.
func (a *app) withOutput(o *outputFlags, inputs []string, write func(io.Writer) error) error {
	if o.isStdout() {
		return write(a.stdout)
	}
	if err := a.loader.CheckOutput(o.path, inputs); err != nil {
		return fmt.Errorf("-o %w", err)
	}
	if err := a.writeFile(o.path, write); err != nil {
		return err
	}
	if !o.isFormatEvident() {
		a.notef("%s is written in the format %q; for another, give --format, or end the name in one of %s",
			o.path, o.format(), strings.Join(slices.Sorted(maps.Keys(o.extensions)), ", "))
	}
	return nil
}

func (a *app) writeFile(path string, write func(io.Writer) error) error {
	// The shell may have pointed stdout or stderr at this file to append to it, so it must not be replaced.
	for _, stream := range []io.Writer{a.stdout, a.stderr} {
		if workspace.WritesTo(stream, path) {
			return write(stream)
		}
	}
	draft, err := workspace.NewDraft(path)
	if err != nil {
		return err
	}
	defer draft.Discard()
	if err := write(draft); err != nil {
		return err
	}
	if err := draft.Commit(); err != nil {
		return err
	}
	a.noteLosses(path, draft.Losses())
	return nil
}
