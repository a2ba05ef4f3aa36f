package workspace

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/aego-tools/aego/schema"
	"github.com/aego-tools/aego/simulate/trace"
)

// SavedTrace is the file in which the editor saves a trace, in a folder of its own.
const SavedTrace = "trace.json"

// IsDir reports whether path leads to a folder.
func IsDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// TraceFile returns the file that the path of a trace stands for.
func TraceFile(path string) string {
	if path != Stdin && IsDir(path) {
		return filepath.Join(path, SavedTrace)
	}
	return path
}

// OpenTrace opens the file that the path of a trace stands for.
func OpenTrace(path string) (*os.File, error) {
	name := TraceFile(path)
	if IsDir(name) {
		return nil, fmt.Errorf("cannot read %s: it is a folder; give --trace a file of frame times", name)
	}
	file, err := os.Open(name)
	switch {
	case errors.Is(err, fs.ErrNotExist) && name != path:
		return nil, fmt.Errorf("cannot read %s: it is a folder with no %s; give --trace a file of frame times, "+
			"or a folder that the editor saved, such as .aego/crash/TIME", path, SavedTrace)
	case err != nil:
		return nil, Explain("read", name, err)
	}
	return file, nil
}

// Frames are where a scenario says that its frames come from.
type Frames struct {
	Traces  []Match
	Pattern string
	Options trace.Options
}

// A Match is a file that an item of `traces` names or, with an Err, the item itself.
type Match struct {
	Path string
	Err  error
}

// hasFrames reports whether a scenario's values give `traces`, a `pattern` or `args`.
func hasFrames(scenario *schema.Values) bool {
	isGiven := func(name string) bool { return scenario.Entry(name).Field != nil }
	return scenario.Section == schema.Scenario() && (isGiven("traces") || isGiven("pattern") || isGiven("args"))
}

// Frames returns where the setup's scenario takes its frames from, with each file once.
// It is empty if there is no scenario.
func (s Setup) Frames() Frames {
	if s.Scenario == nil {
		return Frames{}
	}
	v := s.Scenario.Values()
	frames := Frames{
		Pattern: v.Text("pattern"),
		Options: trace.Options{Process: v.Text("process"), Column: v.Text("column"), Unit: v.Text("unit")},
	}
	seen := map[string]bool{}
	for _, item := range v.Entry("traces").Value.Items {
		for _, match := range matchTraces(filepath.Dir(s.Scenario.Name), item.Text) {
			if !seen[match.Path] {
				seen[match.Path] = true
				frames.Traces = append(frames.Traces, match)
			}
		}
	}
	return frames
}

// TraceFiles lists the captures that the setup's scenario names. No result may replace
// one, even where a flag gives other frames.
func (s Setup) TraceFiles() []string {
	var files []string
	for _, match := range s.Frames().Traces {
		files = append(files, match.Path)
	}
	return files
}

// matchTraces returns at least one match. A backslash separates folders on every system.
// If a file has exactly the name of the pattern, the pattern is not read as a glob.
func matchTraces(folder, pattern string) []Match {
	pattern = path.Clean(strings.ReplaceAll(pattern, `\`, "/"))
	literal := filepath.FromSlash(pattern)
	if !filepath.IsAbs(literal) {
		literal = filepath.Join(folder, literal)
	}
	if literal == Stdin {
		literal = "." + string(filepath.Separator) + literal
	}
	_, err := os.Stat(literal)
	if err == nil || !isGlob(pattern) {
		return []Match{matchOf(literal, err)}
	}
	files, err := matchGlob(folder, pattern)
	if err != nil {
		return []Match{matchOf(literal, err)}
	}
	var matches []Match
	for _, file := range files {
		if mayBeTrace(file) {
			matches = append(matches, matchOf(file, nil))
		}
	}
	if matches == nil {
		return []Match{{Path: literal, Err: fmt.Errorf("no file matches %s; record the traces first, or mend `traces`, "+
			"which counts from the scenario's folder", literal)}}
	}
	return matches
}

// mayBeTrace rejects what a broad glob matches by accident: scenarios, and folders that hold no saved trace.
func mayBeTrace(file string) bool {
	if IsDir(file) {
		_, err := os.Stat(TraceFile(file))
		return err == nil
	}
	return !hasExtension(file)
}

func matchOf(file string, err error) Match {
	if err != nil {
		return Match{Path: file, Err: Explain("read", file, err)}
	}
	file = TraceFile(file)
	return Match{Path: file, Err: requireRegular(file)}
}
