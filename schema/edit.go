package schema

import (
	"errors"
	"fmt"
	"strings"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/internal/words"
)

// Parse reads a value as it is typed on a command line, where text needs no
// quotes and a list no brackets. It returns the literal for a file, the value
// that the engine makes of it, and a warning if it may not be what was meant.
func (s *Setting) Parse(text string) (literal string, value *aegofile.Value, warning string, err error) {
	v, ok := aegofile.ParseValue(s.typedLiteral(text))
	if !ok {
		help := "write it like `" + s.Example + "`"
		if meant, ok := s.Convert(text); ok {
			help = "did you mean `" + meant + "`?"
		}
		return "", nil, "", fmt.Errorf("`%s` must be %s, but %s is not; %s", s.Name, s.typeDoc(), words.Excerpt(text), help)
	}
	value, problems := s.Read(v)
	for _, p := range problems {
		message := p.Message + "; " + p.Help
		// Where the engine would read another value in its place, that is not what was asked for.
		if p.Unread || p.Is(ruleWrongKind) || p.Is(RuleOutOfRange) {
			return "", nil, "", errors.New(message)
		}
		warning = message
	}
	return v.Raw, value, warning, nil
}

// typedLiteral adds the quotes and brackets that a command line may leave out.
func (s *Setting) typedLiteral(text string) string {
	if !s.List {
		return s.typedScalar(text)
	}
	if v, ok := aegofile.ParseValue(text); ok && v.Kind == aegofile.List {
		return text
	}
	var items []string
	for item := range strings.SplitSeq(strings.Trim(text, "[] "), ",") {
		if item != "" {
			items = append(items, s.typedScalar(strings.TrimSpace(item)))
		}
	}
	return "[" + strings.Join(items, ", ") + "]"
}

func (s *Setting) typedScalar(text string) string {
	if s.IsNumeric() || s.Type == Bool {
		return text
	}
	if v, ok := aegofile.ParseValue(text); ok && s.takesKindOf(v) && v.Kind != aegofile.Name {
		return text // it is a literal already
	}
	return s.textLiteral(text)
}

// Set gives the named setting a value from a command line. The error of an
// unknown name lists the valid ones.
func (v *Values) Set(name, text string) (warning string, err error) {
	// The name may be a dotted key: unity.clampFirst, or engine.fixedHz as in a project.
	short := strings.TrimPrefix(name, v.Section.Name+".")
	short = strings.TrimPrefix(short, engine.Name+".")
	e := v.Entry(short)
	if e == nil {
		return "", v.Section.noSuchSetting(name)
	}
	_, value, warning, err := e.AsWritten().Parse(text)
	if err != nil {
		return "", err
	}
	e.Value = value
	e.Overridden = true
	return warning, nil
}

func (s *Section) noSuchSetting(name string) error {
	if other := EquivalentOf(name); other != nil && s == aegoSettings {
		return fmt.Errorf("%s has no setting %q; %s", s.Name, name, other.Advice())
	}
	names := s.SettingNames()
	hint := ""
	if near := words.Guess(name, names); near != "" {
		hint = " (did you mean " + near + "?)"
	}
	return fmt.Errorf("%s has no setting %q%s; its settings are %s", s.Name, name, hint, strings.Join(names, ", "))
}

// Assign returns the edits that give the entry that literal in f, the file that
// it was resolved from. They make its block if need be, and change no other byte.
func (e *Entry) Assign(f *aegofile.File, literal string) ([]aegofile.Edit, error) {
	last := len(e.Fields) - 1
	switch {
	case e.Field != nil:
		edits := []aegofile.Edit{{Range: e.Field.Value.Range, Text: literal}}
		if e.Setting.Appends { // the earlier fields would add to the new value
			edits = append(edits, removeFields(f, e.Fields[:last])...)
		}
		return edits, nil
	case len(e.Fields) > 0: // given, but with a value that the engine skips
		return []aegofile.Edit{{Range: e.Fields[last].Value.Range, Text: literal}}, nil
	}
	return e.addField(f, e.Name+"="+literal)
}

// addField returns the edits that add text, a field, inside whichever of the
// entry's blocks are missing.
func (e *Entry) addField(f *aegofile.File, text string) ([]aegofile.Edit, error) {
	if b := e.In.Block(); b != nil {
		if e.Setting.Attribute {
			return []aegofile.Edit{addAttribute(b, text)}, nil
		}
		return []aegofile.Edit{f.AddField(b, text)}, nil
	}
	for v := e.In; v.Parent != nil; v = v.Parent {
		text = aegofile.Enclose(v.Section.Name, text)
		if b := v.Parent.Block(); b != nil {
			return []aegofile.Edit{f.AddBlock(b, text)}, nil
		}
	}
	return nil, fmt.Errorf("the file has no `project` block to hold %s; `check --fix` adds one", e.Key())
}

func addAttribute(b *aegofile.Block, text string) aegofile.Edit {
	at := b.NameRange.End
	if b.Label != nil {
		at = b.Label.Range.End
	}
	return aegofile.Edit{Range: aegofile.Range{Start: at, End: at}, Text: " " + text}
}

// Unset returns the edits that remove every field that gives the entry in f.
func (e *Entry) Unset(f *aegofile.File) []aegofile.Edit { return removeFields(f, e.Fields) }

func removeFields(f *aegofile.File, fields []*aegofile.Field) []aegofile.Edit {
	var edits []aegofile.Edit
	previousEnd := 0
	for _, field := range fields {
		edit := f.Remove(field.Range())
		// Neighbours may both claim the space between them.
		edit.Range.Start = max(edit.Range.Start, previousEnd)
		previousEnd = edit.Range.End
		edits = append(edits, edit)
	}
	return edits
}
