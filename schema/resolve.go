package schema

import (
	"cmp"
	"math"
	"slices"

	"github.com/aego-tools/aego/aegofile"
)

// Resolve reads a project or scenario file as the engine would. folder is the
// name of the project's folder, which is the default of `name`. Values that are
// refused, and a nil file, give the defaults.
func Resolve(f *aegofile.File, folder string) *Values {
	root := &Values{Section: Project(), folder: folder, listedSections: map[string]bool{}}
	var body *aegofile.Block
	switch {
	case f == nil || f.Root == nil:
	case f.Root.Name == engine.Name: // the short form: a section with no project around it
		body = &aegofile.Block{Blocks: []*aegofile.Block{f.Root}}
	case Root(f.Root.Name) != nil:
		root.Section = Root(f.Root.Name)
		root.Blocks = []*aegofile.Block{f.Root}
	}
	root.fill(body)
	root.derive()
	for _, name := range root.Child("lint").value("sections").Items {
		root.listedSections[name.Text] = true
	}
	return root
}

// VersionOf returns a block's `version` attribute, and its value as the engine reads it.
func VersionOf(b *aegofile.Block) (*aegofile.Field, float64) {
	for _, attr := range b.Attrs {
		if attr.Name == "version" {
			return attr, math.Trunc(attr.Value.Number)
		}
	}
	return nil, 1
}

// fill reads v.Blocks into entries and children. If body is not nil, the
// children come from its blocks instead.
func (v *Values) fill(body *aegofile.Block) {
	v.Version = 1
	if b := v.Block(); b != nil && v.Section.MaxVersion > 1 {
		_, version := VersionOf(b)
		v.Version = int(min(max(version, 1), float64(v.Section.MaxVersion)))
	}
	v.Entries = make([]*Entry, len(v.Section.Settings))
	for i, s := range v.Section.Settings {
		v.Entries[i] = &Entry{Name: s.Name, Setting: s, Value: s.Default(), In: v}
	}
	var nested []*aegofile.Block
	for _, b := range v.Blocks {
		v.readFields(b.Attrs, true)
		v.readFields(b.Fields, false)
		nested = append(nested, b.Blocks...)
	}
	if body != nil {
		nested = body.Blocks
	}
	for _, section := range v.Section.Blocks {
		v.addChildren(section, blocksOf(section, nested))
	}
	if v.Section.AnyBlock != nil {
		v.addChildren(v.Section.AnyBlock, nested)
	}
}

// readFields reads those of the fields that are settings: the attributes of a
// header, or else the fields of a body.
func (v *Values) readFields(fields []*aegofile.Field, attributes bool) {
	for _, f := range fields {
		s := v.Section.Setting(f.Name)
		if s == nil || s.Attribute != attributes {
			continue
		}
		if s != v.Section.AnyField {
			v.Entry(f.Name).read(f)
			continue
		}
		e := &Entry{Name: f.Name, Setting: s, Value: s.Default(), In: v}
		e.read(f)
		v.Entries = append(v.Entries, e)
	}
}

// read takes in one more field that gives the entry.
func (e *Entry) read(f *aegofile.Field) {
	s := e.Setting
	e.Fields = append(e.Fields, f)
	if e.IsIgnored() {
		e.Field = f
		return
	}
	if e.Field != nil && (s.Section.FirstWins || s.Attribute) {
		return
	}
	value, _ := s.Read(f.Value)
	switch {
	case value == nil && s.Section.WrongKind == Ignored: // skipped: an earlier field still counts
		return
	case value == nil:
		e.Unread = true
		if !s.Appends {
			e.Value = s.Default()
		}
		if s == s.Section.AnyField {
			e.Value = list()
		}
	case s.Appends && e.Field != nil:
		e.Value.Items = append(e.Value.Items, value.Items...)
	default:
		e.Value = value
		e.Unread = false
	}
	e.Field = f
}

// blocksOf returns the blocks with the section's name or, if there is none, its old name.
func blocksOf(s *Section, blocks []*aegofile.Block) []*aegofile.Block {
	named := func(name string) []*aegofile.Block {
		return slices.DeleteFunc(slices.Clone(blocks), func(b *aegofile.Block) bool { return b.Name != name })
	}
	if found := named(s.Name); len(found) > 0 || s.OldName == "" {
		return found
	}
	return named(s.OldName)
}

func (v *Values) addChildren(s *Section, blocks []*aegofile.Block) {
	add := func(blocks []*aegofile.Block) {
		child := &Values{Section: s, Blocks: blocks, Parent: v}
		child.fill(nil)
		v.Children = append(v.Children, child)
	}
	switch s.Repeat {
	case Once:
		add(blocks[:min(len(blocks), 1)])
	case Merged:
		add(blocks)
	case Many:
		for i := range blocks {
			add(blocks[i : i+1])
		}
	}
}

// derive fills in the defaults that depend on other settings. Those stand
// earlier in the schema, so they are known by then.
func (v *Values) derive() {
	for _, e := range v.Entries {
		s := e.Setting
		if s.derived != nil && (e.Value == nil || s.zeroIsDefault && e.Value.Number == 0 && e.Value.Text == "") {
			e.Value = s.derived.from(v)
		}
		if s.forced != nil {
			e.Value = cmp.Or(s.forced(v), e.Value)
		}
	}
	for _, child := range v.Children {
		child.derive()
	}
}
