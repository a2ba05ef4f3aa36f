package schema

import (
	"fmt"
	"slices"
	"strings"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/internal/words"
)

// Values are the settings of one section as the engine ends up with them.
type Values struct {
	Section  *Section
	Blocks   []*aegofile.Block // those that are read; none if the file has none
	Version  int
	Parent   *Values
	Entries  []*Entry
	Children []*Values

	// These are set only on the root.
	folder         string          // the name of the project's folder
	listedSections map[string]bool // those that `lint` says are the game's own
}

// An Entry is one setting's effective value.
type Entry struct {
	Name    string
	Setting *Setting
	In      *Values
	Value   *aegofile.Value
	Field   *aegofile.Field   // the field that counts; nil if none does
	Fields  []*aegofile.Field // every field that gives the setting
	// Unread is set when Field is refused or malformed, and Value is only the default.
	Unread bool
	// Overridden is set when Value comes from [Values.Set].
	Overridden bool
}

// Key returns the entry's dotted path, such as "input.action.Jump.buffer".
func (e *Entry) Key() string { return joinKey(e.In.Key(), e.Name) }

// AsWritten returns the entry's setting under the name that the file gives it, for messages.
// That differs where any name is a field, as a layer's is in `collide`.
func (e *Entry) AsWritten() *Setting {
	if e.Name == e.Setting.Name {
		return e.Setting
	}
	named := *e.Setting
	named.Name = e.Name
	return &named
}

// IsIgnored reports whether the section is of a version that does not read the setting.
func (e *Entry) IsIgnored() bool { return e.Setting.OnlyIn != 0 && e.Setting.OnlyIn != e.In.Version }

// Block returns the first block that is read, or nil. v may be nil.
func (v *Values) Block() *aegofile.Block {
	if v == nil || len(v.Blocks) == 0 {
		return nil
	}
	return v.Blocks[0]
}

// Name returns the name of a block that repeats, with its place, or nil if it has none.
func (v *Values) Name() *aegofile.Value {
	b := v.Block()
	switch {
	case v.Section.Repeat != Many:
		return nil
	case v.Section.Labelled:
		return b.Label
	case v.Section == v.Parent.Section.AnyBlock:
		return &aegofile.Value{Kind: aegofile.Name, Text: b.Name, Range: b.NameRange}
	case v.Entry("name").Value.Text != "":
		return v.Entry("name").Value
	}
	return nil
}

// Key returns the dotted path of these values from the root, which is itself "".
func (v *Values) Key() string {
	if v.Parent == nil {
		return ""
	}
	key := v.Parent.Key()
	if v.Section != v.Parent.Section.AnyBlock {
		key = joinKey(key, v.Section.Name)
	}
	if name := v.Name(); name != nil {
		key = joinKey(key, name.Text)
	}
	return key
}

// Root returns the values of the whole file.
func (v *Values) Root() *Values {
	for v.Parent != nil {
		v = v.Parent
	}
	return v
}

// FolderName returns the name of the project's folder, as [Resolve] was given it.
func (v *Values) FolderName() string { return v.Root().folder }

// Child returns the values of the first nested section of that name, or nil.
// v may be nil, so that calls can be chained.
func (v *Values) Child(name string) *Values {
	if v == nil {
		return nil
	}
	for _, child := range v.Children {
		if child.Section.Name == name {
			return child
		}
	}
	return nil
}

// All lists v and the values below it, parents first.
func (v *Values) All() []*Values {
	all := []*Values{v}
	for _, child := range v.Children {
		all = append(all, child.All()...)
	}
	return all
}

// Entry returns the entry of that name, or nil. v may be nil.
func (v *Values) Entry(name string) *Entry {
	if v == nil {
		return nil
	}
	for _, e := range v.Entries {
		if e.Name == name {
			return e
		}
	}
	return nil
}

// Number returns the value of a numeric setting, or 0 if there is none of that name.
func (v *Values) Number(name string) float64 { return v.value(name).Number }

// Bool returns the value of a true-or-false setting, or false if there is none of that name.
func (v *Values) Bool(name string) bool { return v.value(name).Bool }

// Text returns the value of a textOrNumber setting, or "" if there is none of that name.
func (v *Values) Text(name string) string { return v.value(name).Text }

// value returns the value of the named setting, or an empty one.
func (v *Values) value(name string) *aegofile.Value {
	if e := v.Entry(name); e != nil && e.Value != nil {
		return e.Value
	}
	return emptyText
}

// Find returns the entry with that dotted key. The error suggests the nearest.
func (v *Values) Find(key string) (*Entry, error) {
	for _, values := range v.All() {
		for _, e := range values.Entries {
			if e.Key() == key {
				return e, nil
			}
		}
		// A field that the user names has an entry even before the file gives it.
		name, isInside := strings.CutPrefix(key, values.Key()+".")
		if s := values.Section.AnyField; isInside && s != nil && aegofile.IsName(name) {
			return &Entry{Name: name, Setting: s, Value: s.derived.from(values), In: values}, nil
		}
		if values.Key() == key && len(values.Entries) > 0 && key != "" {
			return nil, fmt.Errorf("%q is a section; name one of its settings, such as %s", key, values.Entries[0].Key())
		}
	}
	if other := EquivalentOf(key[strings.LastIndex(key, ".")+1:]); other != nil && v.Root().Section == project {
		return nil, fmt.Errorf("there is no setting %q; %s", key, other.Advice())
	}
	if near := v.nearestKey(key); near != "" {
		return nil, fmt.Errorf("there is no setting %q; did you mean %s?", key, near)
	}
	return nil, fmt.Errorf("there is no setting %q; `config show` lists them all", key)
}

// nearestKey returns the key that was likely meant by a misspelt one, or by a
// setting's name without its section. It may be "".
func (v *Values) nearestKey(wrong string) string {
	var keys []string
	for _, values := range v.All() {
		for _, e := range values.Entries {
			namesChoice := e.Setting.Type == Option && slices.Contains(e.Setting.Choices, wrong[strings.LastIndex(wrong, ".")+1:])
			if strings.EqualFold(e.Name, wrong) || namesChoice {
				return e.Key()
			}
			keys = append(keys, e.Key())
		}
	}
	return words.Guess(wrong, keys)
}

// Declared returns the names of that kind that the file declares, with their places.
func (v *Values) Declared(kind Target) []*aegofile.Value {
	var names []*aegofile.Value
	if physics := v.Root().Child("physics"); kind == Layer && physics != nil {
		names = slices.Clone(physics.Entry("layers").Value.Items)
		return slices.DeleteFunc(names, func(name *aegofile.Value) bool { return name.Text == "" })
	}
	for _, values := range v.Root().All() {
		if values.Section.Declares == kind && kind != "" && values.Name() != nil {
			names = append(names, values.Name())
		}
	}
	return names
}
