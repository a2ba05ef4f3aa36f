package workspace

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/validate"
)

// Uncompared is the error for a project that has no earlier version in the base. It is no failure.
type Uncompared struct{ file, why string }

func (u *Uncompared) Error() string { return u.file + " is not compared with the base: " + u.why }

// A baseFinder finds the earlier version of each project of one run.
type baseFinder struct {
	name string // of a folder or a Git revision; empty if there is no base
	// roots are the folders that a folder of that name may be a copy of, besides a project's repository.
	// The empty one is the project's own folder.
	roots []string
}

// newBaseFinder takes the paths as they were given, and the files that they came to.
func newBaseFinder(name string, paths, files []string) baseFinder {
	f := baseFinder{name: name, roots: []string{"."}}
	for _, path := range paths {
		if root, isTree := strings.CutSuffix(path, "..."); isTree {
			f.roots = append(f.roots, filepath.Clean(root))
		}
	}
	projects := slices.DeleteFunc(slices.Clone(files), func(file string) bool { return file != Stdin && !isProjectFile(file) })
	if len(projects) == 1 && len(f.roots) == 1 {
		f.roots = append(f.roots, "")
	}
	return f
}

func isProjectFile(name string) bool { return strings.EqualFold(filepath.Base(name), ProjectFile) }

// A base is what one project is compared with. The zero value is none.
type base struct {
	version *validate.Base
	note    *Uncompared // says why there is no version, if one was to be expected
	git     *gitFolder  // may be nil
	failed  func(why error) error
}

// open returns the base of d, which the caller must close.
func (f baseFinder) open(d *Document) (base, error) {
	if f.name == "" || !validate.CanCheckGame(d.File) { // a scenario has none, and errors speak for themselves
		return base{}, nil
	}
	without := func(why string) (base, error) { return base{note: &Uncompared{d.Name, why}}, nil }
	if !isProjectFile(d.Name) {
		return without("only a " + ProjectFile + " is; name the file so, or for stdin, pass --stdin-filename")
	}
	b := base{failed: func(why error) error { return fmt.Errorf("cannot compare %s with %q: %w", d.Name, f.name, why) }}
	var dir fs.FS
	var err error
	if folder := f.folderOf(d); folder != "" {
		dir = os.DirFS(folder)
	} else { // a branch may have the name of a folder
		b.git, err = openRevision(filepath.Dir(d.Name), f.name)
		dir = b.git
	}
	switch {
	case err != nil && IsDir(f.name):
		return without(fmt.Sprintf("the folder %q holds no other version of it", f.name))
	case err != nil:
		return base{}, b.failed(err)
	}
	b.version, err = readBase(dir)
	if err == nil {
		return b, nil
	}
	if failure := b.close(); failure != nil {
		return base{}, failure
	}
	if errors.Is(err, fs.ErrNotExist) {
		return without(fmt.Sprintf("%q has no project in that place", f.name))
	}
	return base{}, b.failed(err)
}

// folderOf returns the folder in the base that holds another version of d, or "".
func (f baseFinder) folderOf(d *Document) string {
	if !IsDir(f.name) {
		return ""
	}
	own := realPath(filepath.Dir(d.Name))
	places := []string{filepath.Dir(filepath.FromSlash(RepositoryPath(d.Name)))}
	for _, root := range f.roots {
		if root == "" {
			places = append(places, ".")
		} else if place, err := filepath.Rel(realPath(root), own); err == nil {
			places = append(places, place)
		}
	}
	for _, place := range places {
		folder := filepath.Join(f.name, place)
		_, err := os.Stat(filepath.Join(folder, ProjectFile))
		if filepath.IsLocal(place) && !errors.Is(err, fs.ErrNotExist) && realPath(folder) != own {
			return folder
		}
	}
	return ""
}

func readBase(dir fs.FS) (*validate.Base, error) {
	raw, err := readProjectIn(dir)
	if err != nil {
		return nil, Explain("read", "its "+ProjectFile, err)
	}
	if raw == nil {
		return nil, fs.ErrNotExist
	}
	file, err := Parse(raw)
	if err != nil {
		return nil, fmt.Errorf("its %s: %w", ProjectFile, err)
	}
	if !validate.CanCheckGame(file) {
		return nil, errors.New("its " + ProjectFile + " has syntax errors, or no `project` block; give a base in which the game starts")
	}
	return validate.NewBase(file, dir), nil
}

// readProjectIn returns nil if there is no project file.
func readProjectIn(dir fs.FS) ([]byte, error) {
	info, err := fs.Stat(dir, ProjectFile)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular(): // opening a pipe could hang
		return nil, errors.New("it is not a regular file")
	}
	file, err := dir.Open(ProjectFile)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, aegofile.MaxSize+1))
}

// close returns an error if part of the base could not be read.
func (b base) close() error {
	if b.git == nil {
		return nil
	}
	if err := b.git.close(); err != nil {
		return b.failed(err)
	}
	return nil
}

// runWithBase is run, followed by whatever there is to say of the base, which it closes.
func (g *gameCheck) runWithBase(yield func(Checked, error) bool) bool {
	wantsMore := g.run(yield)
	err := g.base.close()
	if g.base.note != nil {
		err = g.base.note
	}
	return wantsMore && (err == nil || yield(Checked{}, err))
}
