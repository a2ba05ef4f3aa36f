package workspace

import (
	"fmt"
	"slices"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/schema"
	"github.com/aego-tools/aego/validate"
)

// A Change is what to do to one setting of a file.
type Change struct {
	// Key is the setting's dotted path, such as "engine.fixedHz".
	Key string
	// Value is written as on a command line. It is not used with Unset.
	Value string
	// Unset removes the field, so that the default applies.
	Unset bool
}

// Overrides returns the changes that write the overridden settings to their file.
func Overrides(settings *schema.Values) []Change {
	var changes []Change
	for _, entry := range settings.Entries {
		if entry.Overridden {
			changes = append(changes, Change{Key: entry.Setting.Key(), Value: schema.Literal(entry.Value)})
		}
	}
	return changes
}

// Edited is the result of changing a file's settings.
type Edited struct {
	Rewrite
	// Added are the warnings and infos that the changes brought. Their ranges refer to After.
	Added []aegofile.Diagnostic
}

// EditProject is [Document.Edit] for the project file that [Find] finds for path.
// It locks the file before reading it, so commands that run at once take turns.
func (l *Loader) EditProject(path string, changes ...Change) (edited Edited, err error) {
	file, err := Find(path)
	if err != nil {
		return Edited{}, err
	}
	err = withLock(file, func() (err error) {
		edited, err = l.editLocked(file, changes)
		return err
	})
	return edited, err
}

func (l *Loader) editLocked(file string, changes []Change) (Edited, error) {
	doc, err := l.Load(file)
	if err != nil {
		return Edited{}, err
	}
	next, added, err := doc.tryChanges(changes)
	if err != nil {
		return Edited{}, err
	}
	edited := Edited{Rewrite: doc.rewriteTo(next.Raw), Added: added}
	if edited.Changed() {
		err = edited.write()
	}
	return edited, err
}

// Edit makes all the changes and saves the file, or makes none. A change that
// is not valid is a [Refusal].
func (d *Document) Edit(changes ...Change) (Edited, error) {
	next, added, err := d.tryChanges(changes)
	if err != nil {
		return Edited{}, err
	}
	rewrite, err := d.save(next.Raw)
	return Edited{Rewrite: rewrite, Added: added}, err
}

// tryChanges returns d with the changes made, and the diagnostics that they add.
func (d *Document) tryChanges(changes []Change) (next *Document, added []aegofile.Diagnostic, err error) {
	if d.Piped {
		return nil, nil, fmt.Errorf("%s is a stream, which cannot be changed in place; give the file's path", d.Name)
	}
	known := d.check()
	if d.HasErrors() || slices.ContainsFunc(known, validate.IsWrongRoot) {
		reason := fmt.Errorf("%s cannot be read as a project, so it is left alone; mend it first", d.Name)
		return nil, nil, d.refuse(errorsIn(known), reason)
	}
	next = d
	for _, change := range changes {
		edits, err := change.edits(next)
		if err != nil {
			return nil, nil, next.refuse(nil, err)
		}
		known = shiftByEdits(known, edits)
		next, err = next.withContent(aegofile.Apply(next.Raw, edits...))
		if err != nil {
			return nil, nil, err
		}
	}
	found := next.check()
	if len(found) == aegofile.MaxDiagnostics {
		reason := fmt.Errorf("%s has too many problems to check the change, so it is left alone; mend them first", d.Name)
		return nil, nil, d.refuse(nil, reason)
	}
	added = withoutKnown(found, known)
	if slices.ContainsFunc(added, validate.IsInvalid) {
		return nil, nil, next.refuse(added, fmt.Errorf("the change is not valid, so %s is left alone", d.Name))
	}
	return next, added, nil
}

// edits returns the edits that make the change in doc.
func (c Change) edits(doc *Document) ([]aegofile.Edit, error) {
	entry, err := doc.Values().Find(c.Key)
	if err != nil {
		return nil, err
	}
	if c.Unset {
		return entry.Unset(doc.File), nil
	}
	literal, _, _, err := entry.AsWritten().Parse(c.Value)
	if err != nil {
		return nil, err
	}
	return entry.Assign(doc.File, literal)
}

// shiftByEdits returns the diagnostics with their starts where the edits move them.
// Those that start in replaced text are left out, so that the new text is judged afresh.
func shiftByEdits(diagnostics []aegofile.Diagnostic, edits []aegofile.Edit) []aegofile.Diagnostic {
	var carried []aegofile.Diagnostic
	for _, d := range diagnostics {
		if start, kept := offsetAfter(edits, d.Range.Start); kept {
			d.Range = aegofile.Range{Start: start, End: start}
			carried = append(carried, d)
		}
	}
	return carried
}

// offsetAfter returns where the byte at offset stands after the edits, if they keep it.
func offsetAfter(edits []aegofile.Edit, offset int) (moved int, kept bool) {
	moved = offset
	for _, edit := range edits {
		switch {
		case edit.Range.End <= offset:
			moved += len(edit.Text) - (edit.Range.End - edit.Range.Start)
		case edit.Range.Start <= offset:
			return 0, false
		}
	}
	return moved, true
}

// A problemID is what makes two diagnostics the same problem.
type problemID struct {
	rule     string
	severity aegofile.Severity
	start    int
}

func idOf(d aegofile.Diagnostic) problemID {
	return problemID{rule: d.Rule, severity: d.Severity, start: d.Range.Start}
}

// withoutKnown returns the diagnostics that are new. A known one accounts for
// only one, since a rule may report twice at one place.
func withoutKnown(diagnostics, known []aegofile.Diagnostic) []aegofile.Diagnostic {
	unmatched := map[problemID]int{}
	for _, d := range known {
		unmatched[idOf(d)]++
	}
	var added []aegofile.Diagnostic
	for _, d := range diagnostics {
		if unmatched[idOf(d)] > 0 {
			unmatched[idOf(d)]--
		} else {
			added = append(added, d)
		}
	}
	return added
}
