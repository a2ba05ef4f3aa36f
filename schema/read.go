package schema

import (
	"fmt"
	"slices"
	"strings"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/internal/words"
)

// A Problem is something wrong with one value.
type Problem struct {
	Rule     string // the name of one of the [Rules]
	Severity aegofile.Severity
	Range    aegofile.Range
	Message  string
	Help     string
	Instead  string // a literal that was likely meant; may be empty
	// Unread is set when the value does not take effect: it is refused or skipped.
	Unread bool
	// Undecodable is set when the engine refuses the value even if a later field overrules it.
	Undecodable bool
	// Misread is set on an error with which the engine does start. The message says what it reads.
	Misread bool
}

// Is reports whether p breaks that rule.
func (p Problem) Is(rule aegofile.Rule) bool { return p.Rule == rule.Name }

// Rules lists the rules that [Setting.Read] reports, in the order of the manual.
// Those that callers need to tell apart are also variables, which must not be changed.
func Rules() []aegofile.Rule {
	return []aegofile.Rule{
		ruleWrongKind,
		RuleOutOfRange,
		RuleDroppedFraction,
		ruleZeroMeansDefault,
		ruleUnitSlip,
		ruleBadChoice,
		RuleBadValue,
	}
}

// example returns a project file that holds the line and is otherwise clean.
func example(line string) string {
	return aegofile.Enclose("project version=1", "module=\"game\"\n"+line) + "\n"
}

// remark returns a problem with a value that the engine reads all the same.
func remark(rule aegofile.Rule, v *aegofile.Value, message, help string) Problem {
	return Problem{Rule: rule.Name, Severity: rule.Severity, Range: v.Range, Message: message, Help: help}
}

// reject returns a problem for which the engine refuses the file or, in a
// section that ignores bad values, skips the field.
func (s *Setting) reject(rule aegofile.Rule, v *aegofile.Value, message, help string) Problem {
	p := remark(rule, v, message, help)
	p.Unread = true
	p.Severity = aegofile.Error
	if s.Section.WrongKind == Ignored {
		p.Severity = aegofile.Warning
	}
	return p
}

// maxProblems keeps a long list of bad items from costing more than is reported.
const maxProblems = aegofile.MaxDiagnostics

// Read returns what the engine makes of v, or nil if it refuses or skips it.
// The result is nil too, with no problem, for a value that did not parse.
func (s *Setting) Read(v *aegofile.Value) (*aegofile.Value, []Problem) {
	switch {
	case !s.List || v.Kind == aegofile.Invalid:
		return s.readScalar(v)
	case v.Kind != aegofile.List:
		return s.readNonList(v)
	}
	return s.readList(v)
}

func (s *Setting) readList(v *aegofile.Value) (*aegofile.Value, []Problem) {
	var problems []Problem
	read := list()
	read.Range = v.Range
	for _, item := range v.Items {
		got, found := s.readScalar(item)
		problems = append(problems, found...)
		if len(problems) >= maxProblems {
			break
		}
		if got != nil {
			read.Items = append(read.Items, got)
		}
	}
	count := len(v.Items)
	tooMany := s.MaxItems > 0 && count > s.MaxItems
	if count < s.MinItems || tooMany {
		message := fmt.Sprintf("`%s` takes %s, but has %d", s.Name, s.countDoc(), count)
		help := "remove some items"
		if s.MinItems > 0 {
			help = "write it like `" + s.Example + "`"
		}
		p := s.reject(RuleOutOfRange, v, message, help)
		p.Undecodable = s.checksEveryCopy
		return nil, append(problems, p)
	}
	if count == 0 && s.zeroIsDefault {
		return s.def, nil
	}
	return read, problems
}

// readScalar reads the value of a setting that is no list, or one item of a list.
func (s *Setting) readScalar(v *aegofile.Value) (*aegofile.Value, []Problem) {
	switch {
	case v.Kind == aegofile.Invalid:
		return nil, nil
	case s.takesNumber && v.IsNumber():
		return s.readText(&aegofile.Value{Kind: aegofile.String, Text: v.Raw, Raw: v.Raw, Range: v.Range})
	case !s.takesKindOf(v):
		return s.readWrongScalar(v)
	case v.IsNumber() && s.Type == Option:
		return s.readNumberedChoice(v)
	case v.IsNumber():
		return s.readNumber(v)
	case v.Kind == aegofile.Bool || v.Kind == aegofile.Color:
		return v, nil
	}
	return s.readText(v)
}

// accepts reports whether the engine reads the scalar v as it is written.
func (s *Setting) accepts(v *aegofile.Value) bool {
	if !s.takesKindOf(v) {
		return false
	}
	read, _ := s.readScalar(v)
	return read != nil
}

func (s *Setting) takesKindOf(v *aegofile.Value) bool {
	switch s.Type {
	case Int, Float:
		return v.IsNumber()
	case Bool:
		return v.Kind == aegofile.Bool
	case Option:
		return v.Kind == aegofile.Name || v.Kind == aegofile.Int
	case Word:
		return v.Kind == aegofile.String || v.Kind == aegofile.Name || s.Refers == Binding && holdsString(v)
	case Color:
		return holdsString(v) || v.Kind == aegofile.Color
	}
	return holdsString(v)
}

// holdsString reports whether v is "x", asset("x") or node("x"), which the engine reads alike.
func holdsString(v *aegofile.Value) bool {
	return v.Kind == aegofile.String || v.Kind == aegofile.Asset || v.Kind == aegofile.Node
}

// ruleWrongKind is broken by a string for a number, a scalar for a list, and so on.
var ruleWrongKind = aegofile.Rule{
	Name: "wrong-kind", Severity: aegofile.Warning, Varies: true,
	Summary: "A value is of the wrong kind.",
	Detail: "`engine`, `render2d` and `debug` refuse it, and `defaults` skips it. " +
		"Elsewhere it is read as empty, 0 or false, which is an error only if that is not valid.",
	Wrong: example(`window { width="800" }`),
	Right: example("window { width=800 }"),
}

// readNonList reads a value that stands where a list should.
func (s *Setting) readNonList(v *aegofile.Value) (*aegofile.Value, []Problem) {
	p := s.wrongKind(v, "`"+s.Name+"`", s.typeDoc(), s.asList(v))
	if s.Section.WrongKind != ReadAsEmpty || s.Section.refusesNonLists {
		p.Undecodable = s.Section.WrongKind != Ignored
		return nil, []Problem{p}
	}
	empty := list()
	empty.Range = v.Range
	p.Message += "; the engine reads it as " + Literal(empty)
	return empty, asWarning(p)
}

// readWrongScalar reads a scalar, or an item of a list, that is of the wrong kind.
func (s *Setting) readWrongScalar(v *aegofile.Value) (*aegofile.Value, []Problem) {
	subject := "`" + s.Name + "`"
	if s.List {
		subject = "each item of " + subject
	}
	p := s.wrongKind(v, subject, typeWords[s.Type].one, s.asRightKind(v))
	if s.Section.WrongKind != ReadAsEmpty {
		p.Undecodable = s.Section.WrongKind == Refused
		return nil, []Problem{p}
	}
	empty := *s.empty() // a copy, as the empty values are shared
	empty.Range = v.Range
	p.Message += "; the engine reads it as " + Literal(&empty)
	read, problems := s.readScalar(&empty)
	if len(problems) > 0 && problems[0].Unread {
		p.Message += ", which is not allowed"
		p.Undecodable = problems[0].Undecodable
		return nil, []Problem{p}
	}
	if Literal(read) != Literal(&empty) && s.derived == nil {
		p.Message += " and so uses " + Literal(read)
	}
	return read, asWarning(p)
}

// wrongKind rejects v. instead is the literal that was likely meant, or "".
func (s *Setting) wrongKind(v *aegofile.Value, subject, wanted, instead string) Problem {
	message := fmt.Sprintf("%s must be %s, but this is %s", subject, wanted, v.Kind)
	help := "write it like `" + s.Name + "=" + s.Example + "`"
	if instead != "" {
		help = "write " + words.Excerpt(instead)
	}
	p := s.reject(ruleWrongKind, v, message, help)
	p.Instead = instead
	return p
}

// asWarning turns a rejection into a warning, where the engine reads another value and goes on.
func asWarning(p Problem) []Problem {
	p.Severity = aegofile.Warning
	p.Unread = false
	return []Problem{p}
}

// asList returns the literal of a list that holds only v, or "" if that is not valid.
func (s *Setting) asList(v *aegofile.Value) string {
	literal := "[" + v.Raw + "]"
	wrapped, ok := aegofile.ParseValue(literal)
	if !ok || len(wrapped.Items) < max(s.MinItems, 1) || !s.accepts(wrapped.Items[0]) {
		return ""
	}
	return literal
}

// asRightKind returns a valid literal that says what the scalar v says, or "".
func (s *Setting) asRightKind(v *aegofile.Value) string {
	var candidates []string
	switch {
	case s.Type == Bool:
		word := strings.ToLower(strings.Trim(v.Raw, `"`))
		candidates = []string{boolSpellings[word]}
	case s.Refers == Binding: // no number is a control
	case s.Type == Option && v.Kind == aegofile.Float:
		candidates = []string{aegofile.FormatNumber(v.Number)}
	case v.Kind == aegofile.String || v.Kind == aegofile.Name || v.IsNumber():
		candidates = []string{v.Text, strings.ToLower(v.Text), aegofile.Quote(v.Raw)}
	}
	for _, literal := range candidates {
		if meant, ok := aegofile.ParseValue(literal); ok && s.accepts(meant) {
			return literal
		}
	}
	return ""
}

// boolSpellings are the ways in which people write true and false.
var boolSpellings = map[string]string{
	"true": "true", "yes": "true", "on": "true", "1": "true",
	"false": "false", "no": "false", "off": "false", "0": "false",
}

var ruleBadChoice = aegofile.Rule{
	Name: "bad-choice", Severity: aegofile.Error, Varies: true,
	Summary: "A value is not one of the choices.",
	Wrong:   example(`defaultSpace="3D"`),
	Right:   example(`defaultSpace="3d"`),
}

// RuleBadValue is broken by a text of the wrong form, such as an id that is too short.
var RuleBadValue = aegofile.Rule{
	Name: "bad-value", Severity: aegofile.Error, Varies: true,
	Summary: "A text does not have the form that its setting needs.",
	Wrong:   example(`mainScene="level1"`),
	Right:   example(`mainScene=""`),
}

// readNumberedChoice gives the name of the choice that has the number v.
func (s *Setting) readNumberedChoice(v *aegofile.Value) (*aegofile.Value, []Problem) {
	if limits := between(0, float64(len(s.Choices)-1)); !limits.allow(v.Number) {
		return s.outOfRange(v, limits)
	}
	read := bare(s.Choices[int(v.Number)])
	read.Range = v.Range
	return read, nil
}

// normalized returns the text v as the engine stores it.
func (s *Setting) normalized(v *aegofile.Value) *aegofile.Value {
	if s.normalize == nil && (v.Kind == aegofile.String || v.Kind == aegofile.Name) {
		return v
	}
	stored := *v
	if s.normalize != nil {
		stored.Text = s.normalize(v.Text)
	}
	if s.Type != Asset || v.Kind != aegofile.Asset || stored.Text == "" {
		stored.Kind = aegofile.String
	}
	return &stored
}

func (s *Setting) readText(written *aegofile.Value) (*aegofile.Value, []Problem) {
	v := s.normalized(written)
	if s.Choices != nil && !slices.Contains(s.Choices, v.Text) {
		message := fmt.Sprintf("`%s` cannot be %s", s.Name, words.Excerpt(v.Text))
		p := s.reject(ruleBadChoice, v, message, "it is "+s.choicesDoc())
		p.Undecodable = s.checksEveryCopy
		if near := words.Guess(v.Text, s.Choices); near != "" {
			p.Instead = s.textLiteral(near)
			p.Help = "did you mean `" + p.Instead + "`?"
		}
		return nil, []Problem{p}
	}
	if s.form != nil && !s.form.accepts(v.Text) {
		message := fmt.Sprintf("%s is not valid for `%s`", words.Excerpt(v.Raw), s.Name)
		p := s.reject(RuleBadValue, v, message, "it must be "+s.form.doc)
		kebabCase := strings.ToLower(strings.Join(strings.Fields(v.Text), "-"))
		if kebabCase != "" && s.form.accepts(kebabCase) {
			p.Instead = s.textLiteral(kebabCase)
		}
		return nil, []Problem{p}
	}
	return v, nil
}
