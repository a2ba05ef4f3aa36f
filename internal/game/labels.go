package game

import (
	"path"
	"strings"
)

// Labels knows what the game's scripts are called in scenes.
type Labels struct {
	tails   map[string]bool // a label without its module: the script's folders and name
	names   map[string]bool
	former  map[string]bool
	folders map[string]bool // those of scripts, as an import has them after its module
}

// LabelsOf gathers the labels of the scripts among the files.
func LabelsOf(files []*File) Labels {
	l := Labels{tails: map[string]bool{}, names: map[string]bool{}, former: map[string]bool{}, folders: map[string]bool{}}
	for _, f := range files {
		if f.Format != Script {
			continue
		}
		folders, _ := path.Split(strings.TrimPrefix(f.Path, scriptFolder+"/"))
		l.folders[strings.TrimSuffix("/"+folders, "/")] = true
		for _, use := range f.Uses {
			switch use.Kind {
			case ScriptName:
				l.tails[Dotted(folders)+use.Name] = true
				l.names[use.Name] = true
			case FormerLabel:
				l.former[use.Name] = true
			}
		}
	}
	return l
}

// Dotted spells a module or an import's path as a label does.
func Dotted(path string) string { return strings.ReplaceAll(path, "/", ".") }

// CutModule returns what follows the module in a label or an import, from its separator on,
// and whether it starts with the module. It compares whole parts.
func CutModule(use Use, module string) (rest string, ok bool) {
	if use.Kind == Import {
		rest, ok = strings.CutPrefix(use.Name, module)
		return rest, ok && (rest == "" || rest[0] == '/')
	}
	rest, ok = strings.CutPrefix(use.Name, Dotted(module))
	return rest, ok && strings.HasPrefix(rest, ".")
}

// Stale splits a label that is of one of the game's scripts, but not of that module. The module
// that it has instead is dotted, and may be empty.
func (l Labels) Stale(use Use, module string) (oldModule, tail string, isStale bool) {
	first, _, _ := strings.Cut(use.Name, ".")
	isShortForm := use.Kind == MemberLabel && l.names[first]
	if _, isOfModule := CutModule(use, module); isOfModule || isShortForm || l.former[use.Name] {
		return "", "", false
	}
	for tail, more := use.Name, true; more; _, tail, more = strings.Cut(tail, ".") {
		if l.tails[tail] {
			return strings.TrimSuffix(strings.TrimSuffix(use.Name, tail), "."), tail, true
		}
	}
	return "", "", false
}

// LeftBehind returns what a label or an import must become, if it named scripts under the module old
// and names none under module. Unlike [Labels.Stale], it sees through a module that starts with the other.
func (l Labels) LeftBehind(use Use, old, module string) (fixed string, isLeft bool) {
	known := func(rest string) bool { return l.folders[rest] }
	prefix := module
	if use.Kind != Import {
		known = func(rest string) bool { return l.tails[rest[len("."):]] }
		prefix = Dotted(module)
	}
	if rest, ok := CutModule(use, module); ok && known(rest) || l.former[use.Name] {
		return "", false
	}
	rest, ok := CutModule(use, old)
	return prefix + rest, ok && known(rest)
}

// isKeptByFormer reports whether a label holds only because a script gives it in `@former`.
func (l Labels) isKeptByFormer(label, rest string) bool {
	return l.former[label] && !l.tails[strings.TrimPrefix(rest, ".")]
}
