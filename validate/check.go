// Package validate finds what the engine would refuse, ignore or misread in a
// project or scenario file, and fixes what it can.
//
// [Check] returns diagnostics as plain data, and [Fix] applies their fixes.
// [CheckGame] returns those of the game's scripts, scenes and recordings.
// [Rules] describes every rule. The package sees the project's folder only as
// an [io/fs.FS].
package validate

import (
	"cmp"
	"io/fs"
	"slices"
	"strings"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/internal/game"
	"github.com/aego-tools/aego/schema"
)

// A Folder is a project's folder. It reads the game's files once, when first
// asked, so make a new one to see later changes.
type Folder = game.Folder

// NewFolder returns the folder whose root is dir.
func NewFolder(dir fs.FS) *Folder { return game.NewFolder(dir) }

// ProjectFile is the name of the one file in a folder that the engine loads.
const ProjectFile = game.ProjectFile

// Options tell [Check] about a file's surroundings. The zero value is valid.
type Options struct {
	// Name is the file's name, without its folder. It says whether the engine loads
	// the file. If it is empty, any file but a scenario is taken for [ProjectFile].
	Name string
	// Folder holds the file. If it is nil, no other file is looked at.
	Folder *Folder
	// FolderName is the last part of that folder's path. A recording may name its game by it.
	FolderName string
	// Ignore names rules whose warnings and infos are left out. Errors never are.
	Ignore []string
	// Base, if not nil, adds what the changes since that version break.
	Base *Base
}

// Check returns the problems of f, its syntax errors among them, in source
// order. It stops at [aegofile.MaxDiagnostics].
func Check(f *aegofile.File, opts Options) []aegofile.Diagnostic {
	c := newChecker(f, opts)
	c.checkSyntax()
	if c.checkRoot() {
		for _, v := range c.root.All() {
			c.checkSection(v)
		}
	}
	c.checkModuleAgainst(opts.Base)
	slices.SortStableFunc(c.found, func(a, b aegofile.Diagnostic) int {
		return cmp.Or(cmp.Compare(a.Range.Start, b.Range.Start), cmp.Compare(a.Severity, b.Severity))
	})
	return c.found
}

// A checker holds the state of one call of [Check].
type checker struct {
	file   *aegofile.File
	name   string // may be empty
	root   *schema.Values
	folder *Folder
	muted  map[string]bool // by the rule's name
	found  []aegofile.Diagnostic

	declaredAt map[declaration]aegofile.Range // where each name was first given

	// These are filled when first needed.
	scopes         map[schema.Target]*scope
	settingsByName map[string][]*schema.Setting // see settingsNamed
	allSections    []*schema.Section
	topPriority    map[string]float64 // see prioritiesOfActions
}

func newChecker(f *aegofile.File, opts Options) *checker {
	root := schema.Resolve(f, opts.FolderName)
	var ignored []string
	if lint := root.Child("lint"); lint != nil {
		ignored = texts(lint.Entry("ignore").Value.Items)
	}
	return &checker{
		file:       f,
		name:       opts.Name,
		root:       root,
		folder:     opts.Folder,
		muted:      setOf(slices.Concat(opts.Ignore, ignored)),
		declaredAt: map[declaration]aegofile.Range{},
		scopes:     map[schema.Target]*scope{},
	}
}

// checkSection applies the rules that hold for every section, then the section's own.
func (c *checker) checkSection(v *schema.Values) {
	if len(v.Blocks) == 0 || c.full() {
		return
	}
	for _, b := range v.Blocks {
		c.checkHeader(v, b)
		c.checkFieldNames(v, b)
	}
	if v.Section.Repeat == schema.Many {
		c.checkName(v)
	}
	c.checkNestedBlocks(v)
	for _, e := range v.Entries {
		c.checkEntry(e)
	}
	if check := sectionRules[sectionKey(v.Section)]; check != nil {
		check(c, v)
	}
}

// full reports whether no more diagnostics are wanted. Checks ask before costly
// work, so that a file of nothing but mistakes is checked quickly.
func (c *checker) full() bool { return len(c.found) >= aegofile.MaxDiagnostics }

// isMuted reports whether the rule's warnings are dropped. Those never make the
// checker full, so checks ask this too before costly work.
func (c *checker) isMuted(rule aegofile.Rule) bool { return c.muted[rule.Name] }

func (c *checker) report(d aegofile.Diagnostic) {
	if IsShortForm(d) && c.isProjectFile() && c.folder.IsGame() {
		d.Severity = aegofile.Error
		d.Message += ", so the game will not start"
	}
	isMuted := d.Severity != aegofile.Error && c.muted[d.Rule]
	if isMuted || c.full() {
		return
	}
	if c.file.Transcoded && !d.Is(aegofile.RuleEncoding) {
		d.Fix = nil // its offsets are not those of the file on disk
	}
	c.found = append(c.found, d)
}

// reportUnknown reports an unknown field or block with the severity and the
// consequence that follow from the engine's response to it.
func (c *checker) reportUnknown(d aegofile.Diagnostic, response schema.Response, lostOnSave bool) {
	d.Severity = aegofile.Warning
	switch {
	case response == schema.Refused:
		d.Severity = aegofile.Error
		d.Message += c.refusal()
	case lostOnSave:
		d.Message += ", so it has no effect, and the editor's next save drops it"
	default:
		d.Message += ", so it has no effect"
	}
	c.report(d)
}

// refusal ends the message of an error with its consequence.
func (c *checker) refusal() string {
	if c.root.Section != schema.Project() && !c.isProjectFile() {
		return ", so the scenario cannot run"
	}
	return ", so the engine refuses to start"
}

// reader names what reads the file.
func (c *checker) reader() string {
	if c.root.Section != schema.Project() && !c.isProjectFile() {
		return "a replay"
	}
	return "the engine"
}

// isProjectFile reports whether this is the file that the engine loads.
func (c *checker) isProjectFile() bool {
	if c.name == "" {
		return c.root.Section == schema.Project()
	}
	return strings.EqualFold(c.name, ProjectFile) // Windows and macOS ignore letter case
}

// source returns the text of a range of the file.
func (c *checker) source(at aegofile.Range) string { return string(c.file.Source[at.Start:at.End]) }

func related(at aegofile.Range, message string) []aegofile.Related {
	return []aegofile.Related{{Range: at, Message: message}}
}

// didYouMean is the help that suggests one of the schema's own names.
func didYouMean(name string) string { return "did you mean `" + name + "`?" }

func setOf(names []string) map[string]bool {
	set := make(map[string]bool, len(names))
	for _, name := range names {
		set[name] = true
	}
	return set
}

func texts(values []*aegofile.Value) []string {
	list := make([]string, len(values))
	for i, v := range values {
		list[i] = v.Text
	}
	return list
}
