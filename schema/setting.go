package schema

import (
	"fmt"
	"math"
	"strings"

	"github.com/aego-tools/aego/aegofile"
)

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

	def           *aegofile.Value // nil for the type's empty value
	derived       *derived
	zeroIsDefault bool // an empty list too
	fallsBack     bool // a value outside Limits gives the default, not an error
	form          *form
	// slip guesses the unit in which a number was given, and converts it.
	slip func(x float64) (meant float64, mistake string)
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
	Option      // one of the Choices, bare, or its number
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
)

// Limits bound a number. They include their ends, unless BelowMax.
type Limits struct {
	Min, Max float64 // Max may be infinite
	BelowMax bool
}

func between(lo, hi float64) *Limits { return &Limits{Min: lo, Max: hi} }
func atLeast(lo float64) *Limits     { return between(lo, math.Inf(1)) }

func (l *Limits) allow(x float64) bool { return l.Min <= x && (x < l.Max || x == l.Max && !l.BelowMax) }

// String returns the limits in words, such as "from 0 to 64".
func (l *Limits) String() string {
	switch lo := aegofile.FormatNumber(l.Min); {
	case math.IsInf(l.Max, 1):
		return "at least " + lo
	case l.BelowMax:
		return "at least " + lo + " and below " + aegofile.FormatNumber(l.Max)
	default:
		return "from " + lo + " to " + aegofile.FormatNumber(l.Max)
	}
}

// A form is a rule for text.
type form struct {
	doc     string
	accepts func(string) bool
}

// derived is a default that depends on other settings.
type derived struct {
	doc  string
	from func(*Values) *aegofile.Value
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

// DefaultDoc returns the default as a literal, or in words.
func (s *Setting) DefaultDoc() string {
	switch {
	case s.Required:
		return "required"
	case s.derived != nil:
		return s.derived.doc
	}
	return Literal(s.Default())
}

// TypeDoc returns the type in words, such as "a number, in seconds".
func (s *Setting) TypeDoc() string {
	if s.Unit != "" {
		return s.typeDoc() + ", in " + s.Unit
	}
	return s.typeDoc()
}

// typeDoc returns the type in words, such as "a list of names".
func (s *Setting) typeDoc() string {
	if s.List {
		return "a list of " + typeWords[s.Type].many
	}
	return typeWords[s.Type].one
}

var typeWords = [...]struct{ one, many string }{
	Int: {"a whole number", "whole numbers"}, Float: {"a number", "numbers"}, Bool: {"true or false", "true or false"},
	String: {"a string", "strings"}, Word: {"a name", "names or strings"}, Option: {"a bare name or its number", "bare names"},
	Asset: {"an asset or a string", "assets"}, Color: {"a colour or a string", "colours or strings"},
}

// LimitsDoc returns in words all that restricts the value; it may be empty.
func (s *Setting) LimitsDoc() string {
	var parts []string
	add := func(when bool, text string) {
		if when {
			parts = append(parts, text)
		}
	}
	if s.Limits != nil {
		add(true, s.Limits.String())
	}
	add(s.Choices != nil, s.choicesDoc())
	if s.form != nil && s.form != named {
		add(true, s.form.doc)
	}
	add(s.MaxItems > 0, s.countDoc())
	add(s.zeroIsDefault && !s.List, "0 means the default")
	add(s.zeroIsDefault && s.List, "[] means the default")
	add(s.fallsBack, "anything else gives the default")
	add(s.Appends, "repeating the field appends")
	return strings.Join(parts, "; ")
}

func (s *Setting) choicesDoc() string {
	const shown = 12
	if len(s.Choices) > shown {
		return fmt.Sprintf("one of %d names, such as %s", len(s.Choices), s.Example)
	}
	return "one of " + strings.Join(s.choiceLiterals(), ", ")
}

// choiceLiterals returns the choices as they are written in a file.
func (s *Setting) choiceLiterals() []string {
	literals := make([]string, len(s.Choices))
	for i, choice := range s.Choices {
		literals[i] = Literal(s.text(choice))
	}
	return literals
}

func (s *Setting) countDoc() string {
	if s.MinItems == s.MaxItems {
		return fmt.Sprintf("exactly %d items", s.MaxItems)
	}
	return fmt.Sprintf("at most %d items", s.MaxItems)
}
