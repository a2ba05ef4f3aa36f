package game

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/schema"
)

// This file finds every place where a name of the project is written.

// Module is the kind of the symbol that is the project's module.
const Module Kind = "module"

// A Symbol is an action, a context, a layer, an event or the module. An axis of version 1 counts as an action.
type Symbol struct {
	Kind Kind
	Name string
}

// A Reference is a place that stands for a symbol.
type Reference struct {
	Symbol
	Path     string         // empty for the project file
	Range    aegofile.Range // without quotes
	Declares bool

	spelling spelling
}

// A spelling is how a reference writes its symbol.
type spelling int

const (
	plain    spelling = iota // as it is
	inQuotes                 // with escapes
	asValue                  // bare, unless it needs quotes
	inLabel                  // with dots for slashes
	byIndex                  // not by name at all
)

// A Project is a project file among the files of its game.
type Project struct {
	values    *schema.Values
	hasErrors bool
	folder    *Folder
	labels    Labels
	mentions  []Reference // those in the project file, in its order
}

// NewProject returns the project of f. The folder may be nil; folderName is the last part of its path.
func NewProject(f *aegofile.File, folderName string, folder *Folder) *Project {
	p := &Project{values: schema.Resolve(f, folderName), hasErrors: f.HasErrors(), folder: folder, labels: LabelsOf(folder.Files())}
	if p.values.Section != schema.Project() {
		return p
	}
	for _, v := range p.values.All() {
		p.addDeclaration(v)
		for _, e := range v.Entries {
			p.addEntry(e)
		}
	}
	slices.SortFunc(p.mentions, func(a, b Reference) int { return cmp.Compare(a.Range.Start, b.Range.Start) })
	return p
}

func (p *Project) addDeclaration(v *schema.Values) {
	switch name := v.Name(); {
	case name == nil:
	case v.Section.Declares == schema.Axis: // it is a block's name
		p.mentions = append(p.mentions, Reference{Symbol: Symbol{schema.Action, name.Text}, Range: name.Range, Declares: true})
	default:
		p.mention(v.Section.Declares, name, true)
	}
}

// addEntry takes every copy of a repeated list, since the user can make any of them the one that counts.
func (p *Project) addEntry(e *schema.Entry) {
	kind := e.Setting.Refers
	switch e.Setting.Key() {
	case "module":
		if e.Field != nil && !e.Unread {
			p.mention(Module, e.Field.Value, true)
		}
	case "physics.layers":
		kind = schema.Layer
	case "physics.collide.LAYER":
		p.mentions = append(p.mentions, Reference{Symbol: Symbol{schema.Layer, e.Name}, Range: e.Field.NameRange})
	}
	if kind != schema.Action && kind != schema.Context && kind != schema.Layer {
		return
	}
	for _, f := range e.Fields {
		for _, item := range f.Value.Items {
			p.mention(kind, item, e.Setting.Refers == "" && f == e.Field)
		}
	}
}

func (p *Project) mention(kind Kind, v *aegofile.Value, declares bool) {
	if v.Text == "" {
		return
	}
	r := Reference{Symbol: Symbol{kind, v.Text}, Range: v.Range, Declares: declares, spelling: asValue}
	opening := strings.IndexByte(v.Raw, '"')
	closing := strings.LastIndexByte(v.Raw, '"')
	if opening < closing {
		r.Range = aegofile.Range{Start: v.Range.Start + opening + 1, End: v.Range.Start + closing}
		r.spelling = inQuotes
	}
	p.mentions = append(p.mentions, r)
}

// referenceOf returns what a use stands for, if that is a symbol.
func (p *Project) referenceOf(f *File, use Use) (r Reference, ok bool) {
	r = Reference{Symbol: Symbol{use.Kind, use.Name}, Path: f.Path, Range: use.Range}
	if use.isQuoted {
		r.spelling = inQuotes
	}
	module := p.values.Text("module")
	switch use.Kind {
	case schema.Action, schema.Context, schema.Layer, schema.Event:
		return r, true
	case RecordedAction:
		r.Kind = schema.Action
		return r, true
	case RecordedGame: // by any other of the project's names, it stays in the game
		r.Kind = Module
		return r, use.Name == module && module != p.values.Text("name")
	case LayerIndex:
		r.Symbol = Symbol{schema.Layer, LayerAt(p.values, use.Number())}
		r.spelling = byIndex
		return r, r.Name != ""
	case Import, Label, MemberLabel:
		rest, isOfModule := CutModule(use, module)
		r.Symbol = Symbol{Module, module}
		r.Range.End -= len(rest)
		if use.Kind != Import {
			r.spelling = inLabel
		}
		hasEscapes := use.Range.End-use.Range.Start != len(use.Name)
		return r, isOfModule && !hasEscapes && !p.labels.isKeptByFormer(use.Name, rest)
	}
	return r, false
}

// LayerAt returns the name of a project's layer, or "" if that index has none.
func LayerAt(project *schema.Values, index float64) string {
	layers := project.Child("physics").Entry("layers")
	if layers == nil || index < 0 || index >= float64(len(layers.Value.Items)) {
		return ""
	}
	return layers.Value.Items[int(index)].Text
}

// SymbolAt returns the reference under a cursor, which may be on a quote, and whether there is one.
// An empty path is the project file.
func (p *Project) SymbolAt(path string, offset int) (Reference, bool) {
	references := p.mentions
	if path != "" {
		references = p.referencesIn(p.folder.File(path), func(Reference) bool { return true })
	}
	for _, r := range references {
		at := r.Range
		if r.spelling == inQuotes || r.spelling == inLabel {
			at = aegofile.Range{Start: at.Start - 1, End: at.End + 1}
		}
		if at.Contains(offset) {
			return r, true
		}
	}
	return Reference{}, false
}

func (p *Project) referencesIn(f *File, isWanted func(Reference) bool) []Reference {
	if f == nil || !f.BelongsTo(p.values) {
		return nil
	}
	var found []Reference
	for _, use := range f.Uses {
		if r, ok := p.referenceOf(f, use); ok && isWanted(r) {
			found = append(found, r)
		}
	}
	return found
}

// namedIn lists the formats that may write a symbol's name, besides scripts.
var namedIn = map[Kind][]Format{schema.Action: {Recording}, schema.Event: {Clip}, Module: {Scene, Clip, Recording}}

// References returns the places of a symbol, those in the project file first. A layer's include the
// bodies on it. The error is for the user, and says that a file that was not read may hold more.
func (p *Project) References(s Symbol) ([]Reference, error) {
	isWanted := func(r Reference) bool { return r.Symbol == s }
	found := slices.DeleteFunc(slices.Clone(p.mentions), func(r Reference) bool { return !isWanted(r) })
	var err error
	for _, f := range p.folder.Files() {
		found = append(found, p.referencesIn(f, isWanted)...)
		mayName := f.Format == NoFormat || f.Format == Script || slices.Contains(namedIn[s.Kind], f.Format)
		if err == nil && f.Unread != nil && mayName {
			err = fmt.Errorf("cannot search the whole game: %s %s; %s", f.Path, f.Unread.Why, f.Unread.Help)
		}
	}
	return found, err
}
