package schema

import "github.com/aego-tools/aego/aegofile"

// A Setting is one field of a section.
type Setting struct {
	Name    string
	Doc     string
	Section *Section
	Type    Type // of the value, or of each item of a List
	Unit    string
	Limits  *Limits
	Choices []string
	Refers  Target // what the value names
	// Example is a valid literal, other than the default.
	Example string

	List               bool
	MinItems, MaxItems int  // 0 for no limit
	Appends            bool // a repeated field adds to the list
	Attribute          bool // it is written in the block's header
	Required           bool
	OnlyIn             int // the version of its section that reads it; 0 for all

	def             *aegofile.Value // the default; nil for the type's empty value
	derived         *derived        // in place of def
	zeroIsDefault   bool            // 0, or an empty text or list, gives the default
	fallsBack       bool            // a value outside Limits gives the default, not an error
	takesNumber     bool            // a number is read as the text that it is written in
	checksEveryCopy bool            // a copy that a later one overrules must still be one of the Choices, or have enough items
	form            *form           // nil if any text will do
	wrongUnit       unitGuess       // nil if no wrong unit is likely
	wrongUnitIsInfo bool            // a value that seems to be in the wrong unit may well be meant

	// normalize gives a text as the engine stores it. It may be nil.
	normalize func(string) string
	// forced gives the value that the engine keeps whatever the file says, or nil. It may be nil itself.
	forced func(*Values) *aegofile.Value
}

// Type is what a setting holds.
type Type int

// The types.
const (
	Int    Type = iota
	Float       // written with or without a point
	Bool        // true or false
	String      // in quotes
	Word        // bare or in quotes
	Option      // one of the Choices, bare, or its number from 0
	Asset       // asset("id") or a string
	Color       // a colour or a string
)

// A Target is a kind of thing that values name.
type Target string

// The targets.
const (
	Layer   Target = "layer"
	Action  Target = "action"
	Context Target = "context"
	Axis    Target = "axis"
	Event   Target = "event"
	Binding Target = "binding"
	Scene   Target = "scene"
	Image   Target = "image"
	Rule    Target = "rule"
	Cue     Target = "cue"
	Yield   Target = "yield"
	Member  Target = "name" // of a scenario
	Key     Target = "key"
	State   Target = "state" // of one machine
)

// A form is what a text must look like. Its doc completes "it must be ...".
type form struct {
	doc     string
	accepts func(string) bool
}

// derived is a default that depends on other settings. Its doc says how, for the manual.
type derived struct {
	doc  string
	from func(*Values) *aegofile.Value
}

// sameAs is the default that follows a setting of a top-level section.
func sameAs(section, name string) *derived {
	return &derived{
		doc:  "that of `" + section + "`",
		from: func(v *Values) *aegofile.Value { return v.Root().Child(section).Entry(name).Value },
	}
}

// Key returns the setting's dotted path, such as "engine.fixedHz".
func (s *Setting) Key() string { return joinKey(s.Section.Key(), s.Name) }

// IsNumeric reports whether the setting holds numbers.
func (s *Setting) IsNumeric() bool { return s.Type == Int || s.Type == Float }

// Default returns the value of a missing field, or nil if that depends on other settings.
func (s *Setting) Default() *aegofile.Value {
	switch {
	case s.derived != nil:
		return nil
	case s.def != nil:
		return s.def
	case s.List:
		return list()
	}
	return s.empty()
}
