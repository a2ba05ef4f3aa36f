package schema

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/aego-tools/aego/aegofile"
)

// A Problem is something amiss with one value.
type Problem struct {
	Rule     string
	Severity aegofile.Severity
	Range    aegofile.Range
	Message  string
	Help     string
	Instead  string // a literal that was likely meant; may be empty
	// Unread is set when the value does not take effect: it is refused or skipped.
	Unread bool
}

// maxProblems keeps a long list of bad items from costing more than is reported.
const maxProblems = aegofile.MaxDiagnostics

// Read returns what the engine makes of v, or nil if it refuses or skips it.
// The result is nil too, with no problem, for a value that did not parse.
func (s *Setting) Read(v *aegofile.Value) (*aegofile.Value, []Problem) {
	if !s.List || v.Kind == aegofile.Invalid {
		return s.readOne(v)
	}
	if v.Kind != aegofile.List {
		return s.wrongKind(v, true)
	}
	var problems []Problem
	read := list()
	read.Range = v.Range
	for _, item := range v.Items {
		got, found := s.readOne(item)
		if problems = append(problems, found...); len(problems) >= maxProblems {
			break
		}
		if got != nil {
			read.Items = append(read.Items, got)
		}
	}
	if n := len(v.Items); n < s.MinItems || s.MaxItems > 0 && n > s.MaxItems {
		message := fmt.Sprintf("`%s` takes %s, but has %d", s.Name, s.countDoc(), n)
		help := "remove some items"
		if s.MinItems > 0 {
			help = "write it like `" + s.Example + "`"
		}
		return nil, append(problems, s.unread("out-of-range", v, message, help))
	}
	if len(v.Items) == 0 && s.zeroIsDefault {
		return s.def, nil
	}
	return read, problems
}

func (s *Setting) readOne(v *aegofile.Value) (*aegofile.Value, []Problem) {
	switch {
	case v.Kind == aegofile.Invalid:
		return nil, nil
	case !s.takes(v):
		return s.wrongKind(v, false)
	case v.IsNumber():
		return s.readNumber(v)
	case v.Kind == aegofile.Bool || v.Kind == aegofile.Color:
		return v, nil
	}
	return s.readText(v)
}

func (s *Setting) takes(v *aegofile.Value) bool {
	switch s.Type {
	case Int, Float:
		return v.IsNumber()
	case Bool:
		return v.Kind == aegofile.Bool
	case Option:
		return v.Kind == aegofile.Name || v.IsNumber()
	}
	return v.Kind == aegofile.String || v.Kind == map[Type]aegofile.Kind{Word: aegofile.Name, Asset: aegofile.Asset, Color: aegofile.Color}[s.Type]
}

// unread is a problem for which the engine refuses the file or, in a section
// that ignores bad values, skips the field.
func (s *Setting) unread(rule string, v *aegofile.Value, message, help string) Problem {
	p := Problem{Rule: rule, Range: v.Range, Message: message, Help: help, Unread: true}
	if s.Section.WrongKind == Ignored {
		p.Severity = aegofile.Warning
	}
	return p
}

// wrongKind reads a value of the wrong kind: the whole of a list, or one scalar.
func (s *Setting) wrongKind(v *aegofile.Value, wholeList bool) (*aegofile.Value, []Problem) {
	subject, want, empty := "`"+s.Name+"`", s.typeDoc(), list()
	if !wholeList {
		want, empty = typeWords[s.Type].one, s.empty()
		if s.List {
			subject = "each item of " + subject
		}
	}
	p := s.unread("wrong-kind", v, fmt.Sprintf("%s must be %s, but this is %s", subject, want, v.Kind), "write it like `"+s.Name+"="+s.Example+"`")
	if p.Instead = s.respell(v, wholeList); p.Instead != "" {
		p.Help = "write " + aegofile.Excerpt(p.Instead)
	}
	if s.Section.WrongKind != ReadAsEmpty || wholeList && s.Section.listsOnly {
		return nil, []Problem{p}
	}
	empty = new(*empty) // the empty values are shared
	empty.Range = v.Range
	p.Message += "; the engine reads it as " + Literal(empty)
	read := empty
	if !wholeList {
		var judged []Problem
		if read, judged = s.readOne(empty); len(judged) > 0 && judged[0].Unread {
			p.Message += ", which is not allowed"
			return nil, []Problem{p}
		}
	}
	if Literal(read) != Literal(empty) && s.derived == nil {
		p.Message += " and so uses " + Literal(read)
	}
	p.Severity, p.Unread = aegofile.Warning, false
	return read, []Problem{p}
}

// respell returns a valid literal that says what v says, or "".
func (s *Setting) respell(v *aegofile.Value, wholeList bool) string {
	candidates := []string{v.Text, strings.ToLower(v.Text), aegofile.Quote(v.Raw)}
	switch {
	case wholeList:
		candidates = []string{"[" + v.Raw + "]"}
	case s.Type == Bool:
		candidates = []string{truths[strings.ToLower(strings.Trim(v.Raw, `"`))]}
	case v.Kind != aegofile.String && v.Kind != aegofile.Name && !v.IsNumber():
		return ""
	}
	for _, text := range candidates {
		meant, ok := aegofile.ParseValue(text)
		if !ok || wholeList && (len(meant.Items) < s.MinItems || !s.takes(meant.Items[0])) || !wholeList && !s.takes(meant) {
			continue
		}
		if wholeList {
			meant = meant.Items[0]
		}
		if read, _ := s.readOne(meant); read != nil {
			return text
		}
	}
	return ""
}

var truths = map[string]string{
	"true": "true", "yes": "true", "on": "true", "1": "true", "false": "false", "no": "false", "off": "false", "0": "false",
}

func (s *Setting) readText(v *aegofile.Value) (*aegofile.Value, []Problem) {
	if s.Choices != nil && !slices.Contains(s.Choices, v.Text) {
		p := s.unread("bad-choice", v, fmt.Sprintf("`%s` cannot be %s", s.Name, aegofile.Excerpt(v.Text)), "it is "+s.choicesDoc())
		if near := Guess(v.Text, s.Choices); near != "" {
			p.Instead = Literal(s.text(near))
			p.Help = "did you mean `" + p.Instead + "`?"
		}
		return nil, []Problem{p}
	}
	if s.form != nil && !s.form.accepts(v.Text) {
		p := s.unread("bad-value", v, fmt.Sprintf("%s is not valid for `%s`", aegofile.Excerpt(v.Raw), s.Name), "it must be "+s.form.doc)
		if tidy := strings.ToLower(strings.Join(strings.Fields(v.Text), "-")); tidy != "" && s.form.accepts(tidy) {
			p.Instead = Literal(s.text(tidy))
		}
		return nil, []Problem{p}
	}
	return v, nil
}

func (s *Setting) readNumber(v *aegofile.Value) (*aegofile.Value, []Problem) {
	x, limits := s.round(v.Number), s.Limits
	switch {
	case s.Type == Option:
		limits = between(0, float64(len(s.Choices)-1))
	case s.Type == Int && (x < math.MinInt32 || x > math.MaxInt32) && (limits == nil || limits.allow(x)):
		return nil, []Problem{s.unread("out-of-range", v, fmt.Sprintf("`%s` must fit 32 bits, but is %s", s.Name, v.Raw), "use a smaller number")}
	case math.IsInf(x, 0):
		return nil, []Problem{s.unread("out-of-range", v, fmt.Sprintf("`%s` is too large for a 32-bit number", s.Name), "use a smaller number")}
	}
	if limits != nil && !limits.allow(x) {
		return s.outOfRange(v, limits)
	}
	read := number(x)
	read.Range = v.Range
	isDefault := x == 0 && s.zeroIsDefault
	if isDefault && s.def != nil {
		read.Number = s.def.Number
	}
	note := Problem{Severity: aegofile.Warning, Range: v.Range}
	switch meant, mistake := s.guessUnit(x); {
	case s.Type != Float && x != v.Number:
		note.Rule, note.Instead = "dropped-fraction", Literal(read)
		note.Message = fmt.Sprintf("`%s` is a whole number, so the engine reads %s as %.0f", s.Name, v.Raw, x)
		if isDefault && s.def != nil {
			note.Message += ", which means the default, " + note.Instead
		}
		note.Help = "write a whole number"
	case isDefault && s.def != nil:
		note.Rule, note.Severity = "zero-means-default", aegofile.Info
		note.Message = fmt.Sprintf("`%s=0` means the default, %s, not zero", s.Name, Literal(s.def))
		note.Help = "write the value that you want, or leave the field out"
	case mistake != "":
		note.Rule, note.Instead = "unit-slip", meant
		note.Message = fmt.Sprintf("`%s` is in %s, but %s looks like %s", s.Name, s.Unit, v.Raw, mistake)
		note.Help = "did you mean `" + meant + "`?"
	default:
		return read, nil
	}
	return read, []Problem{note}
}

// round gives the number that the engine holds, in its shortest decimal form.
func (s *Setting) round(x float64) float64 {
	switch {
	case s.Type != Float:
		x = math.Trunc(x)
	case s.Section.float32:
		x, _ = strconv.ParseFloat(strconv.FormatFloat(float64(float32(x)), 'g', -1, 32), 64)
	}
	if x == 0 {
		return 0 // not -0
	}
	return x
}

func (s *Setting) outOfRange(v *aegofile.Value, limits *Limits) (*aegofile.Value, []Problem) {
	unit := ""
	if s.Unit != "" {
		unit = " " + s.Unit
	}
	p := s.unread("out-of-range", v, fmt.Sprintf("`%s` must be %s%s, but is %s", s.Name, limits, unit, v.Raw), "use a value in that range")
	if s.fallsBack {
		p.Severity, p.Unread = aegofile.Warning, false
		p.Message += ", so the engine uses " + Literal(s.def)
		return s.def, []Problem{p}
	}
	if meant, mistake := s.guessUnit(v.Number); mistake != "" {
		p.Instead, p.Help = meant, fmt.Sprintf("%s looks like %s; did you mean `%s`?", v.Raw, mistake, meant)
	} else if v.Number > limits.Max && !limits.BelowMax && s.Type != Option {
		p.Instead = aegofile.FormatNumber(limits.Max)
		p.Help = "the most that it can be is `" + p.Instead + "`"
	} else if d := s.DefaultDoc(); !s.Required {
		p.Help += "; the default is " + d
	}
	return nil, []Problem{p}
}

func (s *Setting) guessUnit(x float64) (meant, mistake string) {
	if s.slip == nil {
		return "", ""
	}
	x, mistake = s.slip(x)
	if mistake == "" || !s.Limits.allow(x) {
		return "", ""
	}
	return aegofile.FormatNumber(x), mistake
}
