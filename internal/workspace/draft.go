package workspace

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

const (
	// newFileMode is cut down by the umask, as for any new file.
	newFileMode fs.FileMode = 0o666
	// privateMode keeps others out of a temporary file until it has the old file's permissions.
	privateMode fs.FileMode = 0o600
	// ownerMayWrite is the permission bit that a read-only file lacks.
	ownerMayWrite fs.FileMode = 0o200
)

// A Draft is the next content of a file. It takes the file's place only on Commit.
type Draft struct {
	file *os.File
	// path is the destination as the user gave it.
	path string
	// target is path with its links followed. It is empty if file is no
	// temporary file, but the destination itself.
	target string
	// mode is that of the file that is replaced, or 0 if there is none.
	mode   fs.FileMode
	losses Losses
}

// Losses are what a file did not keep when it was replaced. The user should be told.
type Losses struct {
	// Owner is set if the file now belongs to this user. Only Windows allows that.
	Owner bool
	// HardLinks is set if the file had other names, which keep the old content.
	HardLinks bool
}

// Losses returns what the file does not keep on Commit.
func (d *Draft) Losses() Losses { return d.losses }

// NewDraft starts to write path. A link is written through, and an existing file
// keeps its mode, owner, access list and extended attributes. A device or a pipe
// is written directly.
func NewDraft(path string) (*Draft, error) {
	d := &Draft{path: path}
	if err := d.open(); err != nil {
		d.Discard()
		return nil, err
	}
	return d, nil
}

func (d *Draft) open() error {
	old, err := os.Stat(d.path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return d.createTemp(newFileMode)
	case err != nil:
		return d.explain(err)
	case old.Mode().IsRegular():
		return d.openToReplace(old)
	}
	d.file, err = os.OpenFile(d.path, os.O_WRONLY, 0)
	return d.explain(err)
}

// openToReplace makes a temporary file that can stand in for the old one.
func (d *Draft) openToReplace(old fs.FileInfo) error {
	// A rename asks only for the right to change the folder, so the file's own
	// rights are tried first. The mode is looked at too, since root can open any file.
	d.mode = old.Mode()
	if d.mode&ownerMayWrite == 0 {
		return fmt.Errorf("cannot write %s: the file is read-only; make it writable, or check it out", d.path)
	}
	original, err := os.OpenFile(d.path, os.O_WRONLY, 0)
	if err != nil {
		return d.explain(err)
	}
	defer original.Close()
	d.losses.HardLinks = hasHardLinks(original)
	if err := d.createTemp(privateMode); err != nil {
		return err
	}
	ownerKept, err := keepOwner(d.file, d.target, old)
	if err != nil {
		return fmt.Errorf("cannot write %s: it would lose its owner or group; "+
			"run this as its owner and a member of its group, or change those with chown and chgrp", d.path)
	}
	d.losses.Owner = !ownerKept
	if err := keepAttributes(d.file, original); err != nil {
		return fmt.Errorf("cannot write %s: %w; run this as a user who may set that, or remove it from the file", d.path, err)
	}
	return nil
}

// createTemp creates the temporary file beside the target, since a rename
// cannot cross file systems.
func (d *Draft) createTemp(mode fs.FileMode) (err error) {
	d.target = followLinks(d.path)
	name := filepath.Join(filepath.Dir(d.target), ".aego-"+rand.Text()+".tmp")
	d.file, err = tempFiles.create(name, mode)
	return d.explain(err)
}

func (d *Draft) explain(err error) error { return Explain("write", d.path, err) }

func (d *Draft) Write(p []byte) (int, error) {
	n, err := d.file.Write(p)
	return n, d.explain(err)
}

// Commit puts the draft in the file's place.
func (d *Draft) Commit() error {
	return d.commitIf(func() error { return nil })
}

// commitIf is Commit, unless lastCheck fails. An editor takes no lock, so the
// check comes after the slow steps, right before the rename.
func (d *Draft) commitIf(lastCheck func() error) error {
	defer d.Discard()
	if d.target == "" {
		return d.explain(d.file.Close())
	}
	if d.mode != 0 { // this comes after the writes, which would clear a set-ID bit
		if err := d.file.Chmod(d.mode); err != nil {
			return d.explain(err)
		}
	}
	if err := d.file.Sync(); err != nil {
		return d.explain(err)
	}
	if err := d.file.Close(); err != nil {
		return d.explain(err)
	}
	if err := lastCheck(); err != nil {
		return err
	}
	return d.explain(replaceFile(d.file.Name(), d.target))
}

// Discard drops the draft, unless it is committed.
func (d *Draft) Discard() {
	_ = d.file.Close() // it may be closed already, or nil
	tempFiles.remove(d.file)
}
