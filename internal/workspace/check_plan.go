package workspace

import (
	"fmt"
	"path/filepath"

	"github.com/aego-tools/aego/internal/game"
)

// A checkPlan has each project once, however many of its files were named.
type checkPlan struct {
	files      []string              // project and scenario files
	selections map[string]*selection // by their absolute paths
	failures   []error
}

// A selection is what was asked for of one project.
type selection struct {
	isWhole bool
	named   map[string]string // the names that files were given by, by their paths in the game
	piped   *game.File        // stands for one of them; may be nil
}

// Skipped is the error for a file that was named, but that the game does not use. It is no failure.
type Skipped struct{ file, why string }

func (s *Skipped) Error() string { return s.file + " is not checked: " + s.why }

func (l *Loader) planCheck(files []string) checkPlan {
	plan := checkPlan{selections: map[string]*selection{}}
	for _, file := range files {
		name := file
		if file == Stdin {
			name = l.StdinPath
		}
		if !game.HasGameExt(name) {
			plan.selectionOf(file).isWhole = true
			continue
		}
		if err := l.planGameFile(&plan, name, file == Stdin); err != nil {
			plan.failures = append(plan.failures, err)
		}
	}
	return plan
}

func (p *checkPlan) selectionOf(file string) *selection {
	key := absolute(file)
	if p.selections[key] == nil {
		p.selections[key] = &selection{named: map[string]string{}}
		p.files = append(p.files, file)
	}
	return p.selections[key]
}

func (l *Loader) planGameFile(plan *checkPlan, name string, isPiped bool) error {
	project, path, err := findProjectOf(name)
	if err != nil {
		return err
	}
	var piped *game.File
	if isPiped {
		text, err := readLimited(l.Stdin, name, game.MaxFileSize)
		if err != nil {
			return err
		}
		if len(text) > game.MaxFileSize {
			return fmt.Errorf("cannot check %s: it is over the limit of %d MiB; split it into smaller files", name, game.MaxFileSize>>20)
		}
		piped = game.Read(path, text)
	}
	chosen := plan.selectionOf(project)
	chosen.named[path] = name
	if isPiped {
		chosen.piped = piped
	}
	return nil
}

// findProjectOf returns the nearest project file above a file, and the file's path in that game.
func findProjectOf(name string) (project, path string, err error) {
	project, err = findFrom(filepath.Dir(absolute(name)), filepath.Dir(name))
	if err != nil {
		return "", "", fmt.Errorf("cannot check %s: there is no %s above it to check it against; put it in its game's folder", name, ProjectFile)
	}
	path, err = filepath.Rel(filepath.Dir(absolute(project)), absolute(name))
	return project, filepath.ToSlash(path), err
}
