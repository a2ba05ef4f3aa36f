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

	UnknownField, UnknownBlock, WrongKind Response

	anyOldVersion bool // versions below 1 are taken as 1
	listsOnly     bool // a non-list for a list is refused, whatever WrongKind says
	float32       bool // numbers are rounded to 32 bits before limits apply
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

// Setting returns the setting that a field of that name sets, or nil.
func (s *Section) Setting(name string) *Setting {
	if i := slices.IndexFunc(s.Settings, func(x *Setting) bool { return x.Name == name }); i >= 0 {
		return s.Settings[i]
	}
	return s.AnyField
}

// Block returns the section that a nested block of that name is, or nil.
func (s *Section) Block(name string) *Section {
	if i := slices.IndexFunc(s.Blocks, func(x *Section) bool { return x.Name == name || x.OldName == name && name != "" }); i >= 0 {
		return s.Blocks[i]
	}
	return s.AnyBlock
}

// SettingNames lists the names of the section's own settings.
func (s *Section) SettingNames() []string {
	names := make([]string, len(s.Settings))
	for i, setting := range s.Settings {
		names[i] = setting.Name
	}
	return names
}

// BlockNames lists the names of the blocks that the section may hold.
func (s *Section) BlockNames() []string {
	names := make([]string, len(s.Blocks))
	for i, block := range s.Blocks {
		names[i] = block.Name
	}
	return names
}

// AllowsVersion reports whether the engine reads the section at that version.
func (s *Section) AllowsVersion(version float64) bool {
	return s.MaxVersion == 0 || version <= float64(s.MaxVersion) && (version >= 1 || s.anyOldVersion)
}

// Key returns the section's dotted path from its root, which is itself "".
func (s *Section) Key() string {
	if s.Parent == nil {
		return ""
	}
	return joinKey(s.Parent.Key(), s.Name)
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
		all = append(all, section.own()...)
	}
	return all
}

// own lists the section's settings, the one that the user names included.
func (s *Section) own() []*Setting {
	if s.AnyField != nil {
		return append(slices.Clone(s.Settings), s.AnyField)
	}
	return s.Settings
}

// link sets the pointers that lead upwards.
func link(s *Section) *Section {
	for _, section := range s.All() {
		for _, child := range append(slices.Clone(section.Blocks), section.AnyBlock) {
			if child != nil && child != section {
				child.Parent = section
			}
		}
		for _, setting := range section.own() {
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
