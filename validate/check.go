// Package validate finds what the engine would refuse, ignore or misread in a
// project or scenario file, and fixes what it can.
//
// [Check] returns diagnostics as plain data, [Fix] applies their fixes, and
// [Rules] describes every rule. The package sees the project's folder only as
// an [io/fs.FS].
package validate

import (
	"cmp"
	"slices"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/schema"
)

// Options tell [Check] about a file's surroundings. The zero value is valid.
type Options struct {
	// Folder holds the file. If it is nil, no other file is looked at.
	Folder *Folder
	// Ignore names rules whose warnings and infos are left out. Errors never are.
	Ignore []string
}

// Check returns the problems of f, its syntax errors among them, in source
// order. It stops at [aegofile.MaxDiagnostics].
func Check(f *aegofile.File, opts Options) []aegofile.Diagnostic {
	c := &checker{file: f, root: schema.Resolve(f, ""), folder: opts.Folder, muted: setOf(opts.Ignore)}
	c.taken, c.scopes = map[declaration]aegofile.Range{}, map[schema.Target]*scope{}
	if lint := c.root.Child("lint"); lint != nil {
		c.muted = setOf(slices.Concat(opts.Ignore, texts(lint.Entry("ignore").Value.Items)))
		c.ownSections = setOf(texts(lint.Entry("sections").Value.Items))
	}
	c.syntax()
	if c.rootBlock() {
		for _, v := range c.root.All() {
			c.section(v)
		}
	}
	slices.SortStableFunc(c.found, func(a, b aegofile.Diagnostic) int {
		return cmp.Or(cmp.Compare(a.Range.Start, b.Range.Start), cmp.Compare(a.Severity, b.Severity))
	})
	return c.found
}

// together holds the rules that look at several settings of a section at once.
var together = map[string]func(*checker, *schema.Values){
	"project":         (*checker).project,
	"engine":          (*checker).engine,
	"input":           (*checker).input,
	"input.action":    (*checker).action,
	"input.context":   (*checker).context,
	"input.axes.AXIS": (*checker).axis,
	"physics":         (*checker).physics,
	"physics.collide": (*checker).collide,
	"animation.event": (*checker).event,
	"update":          (*checker).update,
	"lint":            (*checker).lint,
	"scenario":        (*checker).scenario,
	"coroutine":       (*checker).coroutine,
}

type checker struct {
	file        *aegofile.File
	root        *schema.Values
	folder      *Folder
	muted       map[string]bool // rules
	ownSections map[string]bool
	found       []aegofile.Diagnostic
	taken       map[declaration]aegofile.Range
	scopes      map[schema.Target]*scope

	settings    map[string][]*schema.Setting // by lower-case name and key; see homesOf
	allSections []*schema.Section
}

func (c *checker) section(v *schema.Values) {
	if len(v.Blocks) == 0 || c.full() {
		return
	}
	for _, b := range v.Blocks {
		c.header(v, b)
		c.unknownFields(v, b)
	}
	if v.Section.Repeat == schema.Many {
		c.name(v)
	}
	c.nestedBlocks(v)
	for _, e := range v.Entries {
		c.entry(e)
	}
	if rule := together[cmp.Or(v.Section.Key(), v.Section.Name)]; rule != nil {
		rule(c, v)
	}
}

func (c *checker) full() bool { return len(c.found) >= aegofile.MaxDiagnostics }

func (c *checker) report(d aegofile.Diagnostic) {
	if c.full() || d.Severity != aegofile.Error && c.muted[d.Rule] {
		return
	}
	c.found = append(c.found, d)
	if c.file.Transcoded && d.Rule != "encoding" { // its offsets are not those of the file on disk
		c.found[len(c.found)-1].Fix = nil
	}
}

// refusal ends the message of an error with its consequence.
func (c *checker) refusal() string {
	if c.root.Section != schema.Project() {
		return ", so the scenario cannot run"
	}
	return ", so the engine refuses to start"
}

func replace(at aegofile.Range, text string) *aegofile.Fix {
	return &aegofile.Fix{Title: "Change to " + aegofile.Excerpt(text), Edits: []aegofile.Edit{{Range: at, Text: text}}}
}

func (c *checker) removal(what string, at aegofile.Range) *aegofile.Fix {
	return &aegofile.Fix{Title: "Remove " + what, Edits: []aegofile.Edit{c.file.Remove(at)}}
}

func related(at aegofile.Range, message string) []aegofile.Related {
	return []aegofile.Related{{Range: at, Message: message}}
}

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

// q quotes a user's text for a message.
func q(text string) string { return aegofile.Excerpt(text) }
