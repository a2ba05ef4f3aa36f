package validate

import (
	"bytes"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/internal/words"
	"github.com/aego-tools/aego/schema"
)

// This file checks fields of any section: their values, and which ones the engine reads.

// checkEntry checks every field that gives one setting.
func (c *checker) checkEntry(e *schema.Entry) {
	if e.IsIgnored() { // the section's own check says so
		return
	}
	for _, f := range e.Fields {
		if c.full() {
			return
		}
		c.checkField(e, f)
	}
	s := e.Setting
	if count := len(e.Value.Items); s.Appends && s.MaxItems > 0 && count > s.MaxItems {
		message := fmt.Sprintf("the `%s` fields add up to %d items, but the most is %d", s.Name, count, s.MaxItems)
		c.report(schema.RuleOutOfRange.At(e.Field.Value.Range, message+c.refusal(), "remove some items"))
	}
}

func (c *checker) checkField(e *schema.Entry, f *aegofile.Field) {
	s := e.AsWritten()
	value, problems := s.Read(f.Value)
	isSkipped := value == nil && s.Section.WrongKind == schema.Ignored
	isOverruled := f != e.Field && !s.Appends && !isSkipped
	if !isOverruled {
		for _, p := range problems {
			c.report(c.diagnosticOf(s, p))
		}
		return
	}
	// The engine decodes each copy as it reads it, and holds only the one that counts to the limits.
	if i := slices.IndexFunc(problems, func(p schema.Problem) bool { return p.Undecodable }); i >= 0 {
		d := c.diagnosticOf(s, problems[i])
		d.Help = "remove this copy: it is decoded even though the other one counts"
		d.Related = related(e.Field.Range(), "this one counts")
		d.Fix = c.removeFix(f.Range(), "the unused field")
		c.report(d)
	} else if f.Value.Kind != aegofile.Invalid && e.Field.Value.Kind != aegofile.Invalid {
		c.reportDuplicateField(f, e.Field, isWrong(s, e.Field))
	}
}

// isWrong reports whether the engine refuses a field's value, or does not read it.
func isWrong(s *schema.Setting, f *aegofile.Field) bool {
	_, problems := s.Read(f.Value)
	return slices.ContainsFunc(problems, func(p schema.Problem) bool { return p.Unread || p.Severity == aegofile.Error })
}

// diagnosticOf turns a problem that the schema found in a value into a diagnostic, and adds its consequence.
func (c *checker) diagnosticOf(s *schema.Setting, p schema.Problem) aegofile.Diagnostic {
	d := aegofile.Diagnostic{Rule: p.Rule, Severity: p.Severity, Range: p.Range, Message: p.Message, Help: p.Help}
	switch {
	case p.Misread:
	case p.Severity == aegofile.Error:
		d.Message += c.refusal()
	case p.Unread && s.Section.Name != "lint": // the engine does not read `lint` at all
		d.Message += ", so the engine skips it"
	}
	if p.Instead != "" {
		d.Fix = replaceFix(p.Range, p.Instead)
	}
	return d
}

var ruleDuplicateField = aegofile.Rule{
	Name: "duplicate-field", Severity: aegofile.Warning,
	Summary: "A field is given twice, and only one counts.",
	Detail: "The last counts, except at the top level, in `window`, in a version 1 axis and among attributes, " +
		"where the first does.",
	Wrong: example("engine { fixedHz=30 fixedHz=60 }"),
	Right: example("engine { fixedHz=60 }"),
}

// reportDuplicateField offers to remove the unused copy, unless the other is wrong, so that this may be the one to keep.
func (c *checker) reportDuplicateField(unused, used *aegofile.Field, isUsedWrong bool) {
	which := "last"
	if used.NameRange.Start < unused.NameRange.Start {
		which = "first"
	}
	message := fmt.Sprintf("%s reads only the %s %s, so this one has no effect", c.reader(), which, words.Excerpt(unused.Name))
	d := ruleDuplicateField.At(unused.Range(), message, "keep one of them")
	d.Related = related(used.Range(), "this one counts")
	if !isUsedWrong {
		d.Fix = c.removeFix(unused.Range(), "the unused field")
	}
	c.report(d)
}

// checkFieldNames finds the fields of b that are no setting of its section.
func (c *checker) checkFieldNames(v *schema.Values, b *aegofile.Block) {
	for _, f := range b.Fields {
		s := v.Section.Setting(f.Name)
		isKnown := s != nil && !s.Attribute
		// A field whose value did not parse may be half typed, name and all.
		if isKnown || f.Value.Kind == aegofile.Invalid || c.full() {
			continue
		}
		if isPlayerOnly(v.Section, f.Name) {
			c.reportPlayerOnly(v.Section, f)
		} else {
			c.checkUnknownField(v, f)
		}
	}
}

var rulePlayerOnly = aegofile.Rule{
	Name: "player-only", Severity: aegofile.Warning,
	Summary: "`defaults` has a key that only a player may set.",
	Wrong:   example("defaults { audio { sampleRate=44100 } }"),
	Right:   example("defaults { audio { bus.music.volume=0.8 } }"),
}

func isPlayerOnly(s *schema.Section, name string) bool {
	return slices.ContainsFunc(s.PlayerOnly, func(pattern string) bool {
		matches, _ := path.Match(pattern, name) // the schema's patterns are well formed
		return matches
	})
}

func (c *checker) reportPlayerOnly(s *schema.Section, f *aegofile.Field) {
	message := fmt.Sprintf("only a player may set %s of `%s`", words.Excerpt(f.Name), s.Name)
	d := rulePlayerOnly.At(f.NameRange, message, "remove it")
	d.Fix = c.removeFix(f.Range(), words.Excerpt(f.Name))
	c.reportUnknown(d, s.UnknownField, false)
}

var ruleUnknownField = aegofile.Rule{
	Name: "unknown-field", Severity: aegofile.Error, Varies: true,
	Summary: "A section has no field of that name.",
	Detail:  "`engine`, `render2d`, `debug`, `input` and `physics` refuse it; the rest ignore it.",
	Wrong:   example("engine { fixedhz=60 }"),
	Right:   example("engine { fixedHz=60 }"),
}

// checkUnknownField judges f, a field in v that the schema does not have there.
func (c *checker) checkUnknownField(v *schema.Values, f *aegofile.Field) {
	s := v.Section
	elsewhere := c.settingsNamed(f.Name, s)
	near := words.Guess(f.Name, s.SettingNames())
	if shortened := dottedNameEndingIn(s, f.Name); shortened != "" {
		near = shortened
		elsewhere = nil
	}
	foreign := schema.EquivalentOf(f.Name)
	withChoice := c.settingWithChoice(s, f.Name)
	name := words.Excerpt(f.Name)
	d := ruleUnknownField.At(f.NameRange, fmt.Sprintf("%s has no field %s", words.Excerpt(v.Block().Name), name), "")
	switch {
	case s.Setting(f.Name) != nil, f.Name == "version" && s.MaxVersion > 0:
		d.Message = fmt.Sprintf("%s is an attribute of `%s`, not a field", name, s.Name)
		d.Help = "write it before the opening brace"
	case s.Block(f.Name) != nil && s.AnyBlock == nil:
		d.Message = name + " is a block, not a field"
		d.Help = fmt.Sprintf("write `%s { ... }`, without `=`", f.Name)
		if f.Value.Kind == aegofile.Map {
			equals := aegofile.Range{Start: f.NameRange.End, End: f.Value.Range.Start}
			d.Fix = unsafeFix("Remove the `=`", aegofile.Edit{Range: equals, Text: " "})
		}
	case foreign != nil && c.root.Section == schema.Project():
		d.Help, d.Fix = c.translate(v, f, foreign)
	case withChoice != nil && len(elsewhere) == 0:
		d.Help, d.Fix = c.adviseChoice(v, withChoice, f)
	case len(elsewhere) > 0 && !strings.EqualFold(near, f.Name):
		d.Help = "it belongs " + placesOf(elsewhere)
		d.Fix = c.moveField(f, elsewhere)
	case near != "":
		d.Help = didYouMean(near)
		if e := v.Entry(near); e.Field == nil || e.Setting.Appends {
			d.Fix = replaceFix(f.NameRange, near)
			e.Unread = e.Field == nil // so that no rule reasons from its default
		}
	default:
		d.Help = listKnown("fields", s.SettingNames())
	}
	lostOnSave := s.Parent == nil // the editor rewrites the root's fields
	c.reportUnknown(d, s.UnknownField, lostOnSave)
}

// dottedNameEndingIn returns the first setting of s with that last part, as `window.mode` has `mode`, or "".
func dottedNameEndingIn(s *schema.Section, last string) string {
	for _, name := range s.SettingNames() {
		if strings.HasSuffix(strings.ToLower(name), "."+strings.ToLower(last)) {
			return name
		}
	}
	return ""
}

// settingWithChoice returns the setting that has a choice of that name, or nil: one of
// s or else, for `window`, one of the player's settings of the window.
func (c *checker) settingWithChoice(s *schema.Section, name string) *schema.Setting {
	candidates := s.Settings
	if s == schema.Project().Block("window") {
		candidates = c.settingsNamed("window.mode", s)
	}
	for _, setting := range candidates {
		if slices.Contains(setting.Choices, name) {
			return setting
		}
	}
	return nil
}

// adviseChoice advises on f, a field in v that names a choice of s as if that were a switch: `fullscreen=true`.
func (c *checker) adviseChoice(v *schema.Values, s *schema.Setting, f *aegofile.Field) (help string, fix *aegofile.Fix) {
	field := s.Name + "=" + f.Name
	isSwitch := f.Value.Kind == aegofile.Bool
	if isSwitch && !f.Value.Bool {
		isSwitch = s.Default().Text != f.Name // or else it does not say which other choice is meant
		field = s.Name + "=" + s.Default().Text
	}
	help = "write `" + field + "`"
	switch {
	case !isSwitch:
		help = "use `" + s.Name + "`, which is " + s.LimitsDoc()
	case s.Section == v.Section && len(v.Entry(s.Name).Fields) == 0:
		fix = replaceFix(f.Range(), field)
	}
	if s.Section != v.Section {
		help += " " + placeOf(s.Section)
	}
	return help, fix
}

// settingsNamed returns the settings, outside one section, that have that name or
// dotted key in any case.
func (c *checker) settingsNamed(name string, notIn *schema.Section) []*schema.Setting {
	if c.settingsByName == nil {
		c.settingsByName = indexSettings(c.root.Section)
	}
	var elsewhere []*schema.Setting
	for _, s := range c.settingsByName[strings.ToLower(name)] {
		if s.Section != notIn && s != s.Section.AnyField {
			elsewhere = append(elsewhere, s)
		}
	}
	return elsewhere
}

// indexSettings lists each setting below root under its name and its key, in lower case.
func indexSettings(root *schema.Section) map[string][]*schema.Setting {
	index := map[string][]*schema.Setting{}
	for _, s := range root.AllSettings() {
		name := strings.ToLower(s.Name)
		index[name] = append(index[name], s)
		if key := strings.ToLower(s.Key()); key != name {
			index[key] = append(index[key], s)
		}
	}
	return index
}

func placesOf(settings []*schema.Setting) string {
	places := make([]string, len(settings))
	for i, s := range settings {
		places[i] = placeOf(s.Section)
	}
	return strings.Join(places, " or ")
}

// moveField returns the fix that takes a field to the one section that has it, or nil.
func (c *checker) moveField(f *aegofile.Field, elsewhere []*schema.Setting) *aegofile.Fix {
	if len(elsewhere) > 1 || c.isMuted(ruleUnknownField) || c.file.HasErrors() {
		return nil
	}
	target := c.valuesOf(elsewhere[0].Section)
	if target == nil {
		return nil
	}
	e := target.Entry(elsewhere[0].Name)
	if len(e.Fields) > 0 {
		return nil
	}
	edits, err := e.Assign(c.file, f.Value.Raw)
	if err != nil {
		return nil
	}
	// If the addition lies within the line that is removed, the edits would overlap.
	// Then remove the line break before the field, and keep the one after it.
	removal := c.file.Remove(f.Range())
	if addedAt := edits[0].Range.Start; removal.Range.Start < addedAt && addedAt < removal.Range.End {
		removal.Range.Start = len(bytes.TrimRight(c.file.Source[:removal.Range.Start], "\r\n"))
		removal.Range.End = addedAt
	}
	return unsafeFix("Move it to where it belongs", append(edits, removal)...)
}

// valuesOf returns the values of a section, or nil if it or a section around it repeats.
func (c *checker) valuesOf(s *schema.Section) *schema.Values {
	if s.Parent == nil {
		return c.root
	}
	parent := c.valuesOf(s.Parent)
	if parent == nil || s.Repeat == schema.Many {
		return nil
	}
	return parent.Child(s.Name)
}
