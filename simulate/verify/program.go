package verify

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// DefaultTimeout is how long one run of a game may take.
const DefaultTimeout = 10 * time.Minute

// tracePlaceholder, in an argument, stands for a fresh file that the game is to write.
const tracePlaceholder = "{trace}"

// A Program is a build of a game.
type Program struct {
	Name string // as the user gave it
	path string // absolute, since it runs in another folder
}

// FindProgram looks for a program from the working directory, and then on the PATH.
func FindProgram(name string) (*Program, error) {
	path, err := filepath.Abs(name)
	if err != nil {
		return nil, err
	}
	found, err := exec.LookPath(path)
	if err != nil && filepath.Base(name) == name {
		found, err = exec.LookPath(name)
	}
	if err == nil {
		return &Program{Name: name, path: found}, nil
	}
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return nil, fmt.Errorf("%s is a folder; give the game's executable, which is in its export", name)
	} else if err == nil {
		return nil, fmt.Errorf("%s is not executable; allow that with `chmod +x`, which a zip or a CI artifact may have lost", name)
	}
	return nil, fmt.Errorf("there is no program %s, here or on the PATH; give the exported game's executable, with its arguments in the scenario's `args`", name)
}

// A Crash is a run that exited with an error, was killed, or took too long.
type Crash struct {
	What   string   // such as "ended with exit status 3"
	Output []string // its last lines
}

func (c *Crash) Error() string { return c.What }

// run runs the program once, with no input, and returns the path of its trace. It keeps
// its files in folder. The path is set with a [Crash] too, though the file may be missing.
func (p *Program) run(ctx context.Context, play *Play, folder string) (path string, err error) {
	// A file takes any amount of output, with no work of ours beside the game.
	output, err := os.Create(filepath.Join(folder, "output"))
	if err != nil {
		return "", err
	}
	defer output.Close()
	path = output.Name()
	args := slices.Clone(play.Args)
	for i, arg := range args {
		if strings.Contains(arg, tracePlaceholder) {
			path = filepath.Join(folder, "trace")
			args[i] = strings.ReplaceAll(arg, tracePlaceholder, path)
		}
	}
	limited, cancel := context.WithTimeout(ctx, play.timeout())
	defer cancel()
	cmd := exec.CommandContext(limited, p.path, args...)
	cmd.Dir = play.Dir
	cmd.Stdout = output
	cmd.Stderr = output
	endChildren, err := startWithChildren(cmd)
	if err != nil {
		return "", fmt.Errorf("cannot start %s: %w; give a program that was built for this system", p.Name, err)
	}
	err = cmd.Wait()
	endChildren() // after any ending, so that none runs beside the next run
	switch {
	case ctx.Err() != nil:
		return path, ctx.Err()
	case err == nil:
		return path, nil
	case errors.Is(limited.Err(), context.DeadlineExceeded):
		what := fmt.Sprintf("%s was stopped after %s; have it quit by itself, as with --frames, or raise `timeout`", p.Name, play.timeout())
		return path, &Crash{What: what, Output: lastLines(output)}
	}
	return path, &Crash{What: fmt.Sprintf("%s ended with %v", p.Name, err), Output: lastLines(output)}
}

// lastLines returns the end of a file, or nothing if it cannot be read.
func lastLines(file *os.File) []string {
	const mostBytes, mostLines = 4096, 10
	size, _ := file.Seek(0, io.SeekEnd)
	end, _ := io.ReadAll(io.NewSectionReader(file, max(size-mostBytes, 0), mostBytes))
	lines := strings.FieldsFunc(string(bytes.ToValidUTF8(end, []byte("?"))), func(r rune) bool { return r == '\n' || r == '\r' })
	return lines[max(len(lines)-mostLines, 0):]
}
