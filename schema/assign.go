package schema

import (
	"errors"
	"fmt"
	"strings"

	"github.com/aego-tools/aego/aegofile"
)

// Parse reads a value as it is typed on a command line, where text needs no
// quotes and a list no brackets. It returns the literal for a file, the value
// that the engine makes of it, and a warning if it may not be what was meant.
func (s *Setting) Parse(text string) (literal string, value *aegofile.Value, warning string, err error) {
	literal = s.literalFor(text)
	v, ok := aegofile.ParseValue(literal)
	if !ok {
		help := "write it like `" + s.Example + "`"
		if meant, ok := s.Convert(text); ok {
			help = "did you mean `" + meant + "`?"
		}
		return "", nil, "", fmt.Errorf("`%s` must be %s, but %s is not; %s", s.Name, s.typeDoc(), aegofile.Excerpt(text), help)
	}
	value, problems := s.Read(v)
	for _, p := range problems {
		message := p.Message + "; " + p.Help
		if p.Unread || p.Rule == "wrong-kind" || p.Rule == "out-of-range" {
			return "", nil, "", errors.New(message)
		}
		warning = message
	}
	return v.Raw, value, warning, nil
}

func (s *Setting) literalFor(text string) string {
	if !s.List {
		return s.itemLiteral(text)
	}
	if v, ok := aegofile.ParseValue(text); ok && v.Kind == aegofile.List {
		return text
	}
	var items []string
	for item := range strings.FieldsFuncSeq(strings.Trim(text, "[] "), func(r rune) bool { return r == ',' }) {
		items = append(items, s.itemLiteral(strings.TrimSpace(item)))
	}
	return "[" + strings.Join(items, ", ") + "]"
}

func (s *Setting) itemLiteral(text string) string {
	if v, ok := aegofile.ParseValue(text); ok && s.takes(v) && v.Kind != aegofile.Name || s.IsNumeric() || s.Type == Bool {
		return text
	}
	return Literal(s.text(text))
}

// Set gives the named setting a value from a command line. The error of an
// unknown name lists the valid ones.
func (v *Values) Set(name, text string) (warning string, err error) {
	e := v.Entry(strings.TrimPrefix(strings.TrimPrefix(name, v.Section.Name+"."), engine.Name+"."))
	if e == nil {
		names := v.Section.SettingNames()
		hint := ""
		if near := Guess(name, names); near != "" {
			hint = " (did you mean " + near + "?)"
		}
		return "", fmt.Errorf("%s has no setting %q%s; its settings are %s", v.Section.Name, name, hint, strings.Join(names, ", "))
	}
	_, value, warning, err := e.Setting.Parse(text)
	if err == nil {
		e.Value, e.Overridden = value, true
	}
	return warning, err
}
