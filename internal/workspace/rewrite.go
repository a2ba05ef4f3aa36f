package workspace

import (
	"bytes"
	"crypto/sha256"
	"fmt"

	"github.com/aego-tools/aego/aegofile"
)

// A Rewrite is a file's text before and after a command. It holds no tree, so
// that those of many files stay small.
type Rewrite struct {
	Name string
	// Piped is set if the text came from a stream. Then nothing was written.
	Piped         bool
	Before, After []byte
	Losses        Losses
}

// Changed reports whether the command changed the text.
func (r Rewrite) Changed() bool { return !bytes.Equal(r.Before, r.After) }

// rewriteTo describes the change of d to that text.
func (d *Document) rewriteTo(after []byte) Rewrite {
	return Rewrite{Name: d.Name, Piped: d.Piped, Before: d.Raw, After: after}
}

// save puts text in the place of d, if d is a file and they differ. The caller has parsed the text.
func (d *Document) save(text []byte) (Rewrite, error) {
	rewrite := d.rewriteTo(text)
	err := rewrite.save()
	return rewrite, err
}

// save does nothing if the text is Piped or has not changed.
func (r *Rewrite) save() error {
	if r.Piped || !r.Changed() {
		return nil
	}
	return withLock(r.Name, r.write)
}

// write replaces the file, unless it has changed since it was read. The caller
// holds the lock.
func (r *Rewrite) write() error {
	draft, err := NewDraft(r.Name)
	if err != nil {
		return err
	}
	defer draft.Discard()
	if _, err := draft.Write(r.After); err != nil {
		return err
	}
	r.Losses = draft.Losses()
	return draft.commitIf(r.requireUnchanged)
}

// requireUnchanged compares content, since a quick edit may leave size and time as they were.
func (r *Rewrite) requireUnchanged() error {
	current, err := checksumOf(r.Name, max(len(r.Before), len(r.After))+1)
	if err != nil {
		return fmt.Errorf("nothing was written: %w", err)
	}
	// A file that is named twice, as through a link, may hold the new text already.
	if current != sha256.Sum256(r.Before) && current != sha256.Sum256(r.After) {
		return fmt.Errorf("%s has changed since it was read, so nothing was written; run the command again", r.Name)
	}
	return nil
}

// Format lays d out as the engine writes it, and with write, saves it. Syntax
// errors are a [Refusal].
func (d *Document) Format(write bool) (Rewrite, error) {
	if d.HasErrors() {
		return Rewrite{}, d.refuse(errorsIn(d.Diagnostics), fmt.Errorf("%s has syntax errors, so it is left alone", d.Name))
	}
	text, err := aegofile.Format(d.File)
	if err != nil {
		return Rewrite{}, err
	}
	if bytes.Equal(text, d.Raw) {
		return d.rewriteTo(text), nil
	}
	next, err := d.withContent(text)
	if err != nil {
		return Rewrite{}, fmt.Errorf("once formatted, %w", err)
	}
	if next.HasErrors() {
		return Rewrite{}, fmt.Errorf("%s: the formatted text does not parse, so the file is left alone; please report this", d.Name)
	}
	if !write {
		return d.rewriteTo(text), nil
	}
	return d.save(text)
}
