// Package schema describes every setting once, as data: its type, default,
// limits, unit and meaning, and what the engine does with a mistake in it.
// Validation, defaults, completion and the reference pages all derive from here.
//
// [Resolve] reads a tree as the engine would and fills in the defaults.
// [Values.Set] reads one KEY=VALUE by the same rules. The sections and settings
// that this package returns are shared, and must not be changed.
package schema

import "slices"

// A Section is a kind of block.
type Section struct {
	Name     string
	OldName  string // read only if no block has Name
	Doc      string
	Parent   *Section // nil for a root
	Settings []*Setting
	Blocks   []*Section
	// AnyField and AnyBlock describe entries that the user names.
	AnyField *Setting
	AnyBlock *Section

	Repeat     Repeat
	FirstWins  bool   // of a field given twice; otherwise the last counts
	Labelled   bool   // it is named by its label
	Declares   Target // what its name declares
	MaxVersion int    // 0 if its `version` attribute is ignored
	// OnlyIn is the version of the parent in which it is allowed; 0 for all.
	OnlyIn int
	// PlayerOnly are keys that it cannot set; a final `*` stands for any ending.
	PlayerOnly []string

	// What the engine does with each kind of mistake in the section.
	UnknownField, UnknownBlock, WrongKind Response

	anyOldVersion   bool // versions below 1 are taken as 1
	refusesNonLists bool // a non-list for a list is refused, whatever WrongKind says
	roundsToFloat32 bool // numbers are rounded to 32 bits before limits apply
}

// Repeat says what comes of a block given more than once.
type Repeat int

// The ways in which blocks repeat.
const (
	Once   Repeat = iota // only the first is read
	Many                 // each is a thing of its own, with a name
	Merged               // all are read as one
)

// A Response is what the engine does with a mistake.
type Response int

// The engine's responses.
const (
	Refused     Response = iota // it does not start
	Ignored                     // it reads on as if the entry were not there
	Kept                        // it leaves the entry for the game's own code
	ReadAsEmpty                 // it takes the value for "", 0, false or []
)

// Setting returns the setting that a field of that name sets, or nil. s may be nil.
func (s *Section) Setting(name string) *Setting {
	if s == nil {
		return nil
	}
	for _, setting := range s.Settings {
		if setting.Name == name {
			return setting
		}
	}
	return s.AnyField
}

// Block returns the section that a nested block of that name is, or nil.
// s may be nil, so that calls can be chained.
func (s *Section) Block(name string) *Section {
	if s == nil {
		return nil
	}
	for _, block := range s.Blocks {
		if block.Name == name || name != "" && block.OldName == name {
			return block
		}
	}
	return s.AnyBlock
}

// SettingNames lists the names of the section's own settings. s may be nil.
func (s *Section) SettingNames() []string {
	if s == nil {
		return nil
	}
	names := make([]string, len(s.Settings))
	for i, setting := range s.Settings {
		names[i] = setting.Name
	}
	return names
}

// BlockNames lists the names of the blocks that the section may hold. s may be nil.
func (s *Section) BlockNames() []string {
	if s == nil {
		return nil
	}
	names := make([]string, len(s.Blocks))
	for i, block := range s.Blocks {
		names[i] = block.Name
	}
	return names
}

// AllowsVersion reports whether the engine reads the section at that version.
func (s *Section) AllowsVersion(version float64) bool {
	switch {
	case s.MaxVersion == 0:
		return true
	case version < 1:
		return s.anyOldVersion
	}
	return version <= float64(s.MaxVersion)
}

// Key returns the section's dotted path from its root, which is itself "".
func (s *Section) Key() string {
	if s.Parent == nil {
		return ""
	}
	return joinKey(s.Parent.Key(), s.Name)
}

// isInProject reports whether the engine reads the section, which is not so of a scenario's or a model's.
func (s *Section) isInProject() bool {
	for s.Parent != nil {
		s = s.Parent
	}
	return s.Name == "project"
}

// All lists the section and those below it, parents first.
func (s *Section) All() []*Section {
	all := []*Section{s}
	for _, child := range s.Blocks {
		if child != s { // a machine holds machines
			all = append(all, child.All()...)
		}
	}
	if s.AnyBlock != nil {
		all = append(all, s.AnyBlock.All()...)
	}
	return all
}

// AllSettings lists the settings of the section and of those below it.
func (s *Section) AllSettings() []*Setting {
	var all []*Setting
	for _, section := range s.All() {
		all = append(all, section.ownSettings()...)
	}
	return all
}

// ownSettings lists the section's settings, the one that the user names included.
func (s *Section) ownSettings() []*Setting {
	if s.AnyField != nil {
		return append(slices.Clone(s.Settings), s.AnyField)
	}
	return s.Settings
}

// link sets the Parent of each section below s, and the Section of each setting.
func link(s *Section) *Section {
	for _, section := range s.All() {
		for _, child := range section.Blocks {
			if child != section { // a machine holds machines
				child.Parent = section
			}
		}
		if section.AnyBlock != nil {
			section.AnyBlock.Parent = section
		}
		for _, setting := range section.ownSettings() {
			setting.Section = section
		}
	}
	return s
}

func joinKey(parent, name string) string {
	if parent == "" {
		return name
	}
	return parent + "." + name
}
