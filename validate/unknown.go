package validate

import (
	"bytes"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/schema"
)

// respond gives d the severity and the consequence of the engine's response.
func (c *checker) respond(d aegofile.Diagnostic, response schema.Response, lostOnSave bool) {
	switch d.Severity = aegofile.Warning; {
	case response == schema.Refused:
		d.Severity, d.Message = aegofile.Error, d.Message+c.refusal()
	case lostOnSave:
		d.Message += ", so it has no effect, and the editor's next save drops it"
	default:
		d.Message += ", so it has no effect"
	}
	c.report(d)
}

func (c *checker) unknownFields(v *schema.Values, b *aegofile.Block) {
	for _, f := range b.Fields {
		// A field whose value did not parse may be half typed, name and all.
		if s := v.Section.Setting(f.Name); (s == nil || s.Attribute) && f.Value.Kind != aegofile.Invalid && !c.full() {
			c.unknownField(v, f)
		}
	}
}

func (c *checker) unknownField(v *schema.Values, f *aegofile.Field) {
	s := v.Section
	d := aegofile.Diagnostic{Rule: "unknown-field", Range: f.NameRange, Message: fmt.Sprintf("%s has no field %s", q(v.Block().Name), q(f.Name))}
	near := schema.Guess(f.Name, s.SettingNames())
	if s.UnknownField == schema.Kept {
		near = schema.Nearest(f.Name, s.SettingNames())
	}
	switch homes := c.homesOf(f.Name, s); {
	case slices.ContainsFunc(s.PlayerOnly, func(pattern string) bool { ok, _ := path.Match(pattern, f.Name); return ok }):
		d.Rule, d.Message = "player-only", fmt.Sprintf("only a player may set %s of `%s`", q(f.Name), s.Name)
		d.Help, d.Fix = "remove it", c.removal(q(f.Name), f.Range())
	case s.UnknownField == schema.Kept && near == "" && (len(homes) == 0 || homes[0].Section.Parent != s.Parent):
		return
	case s.Setting(f.Name) != nil || f.Name == "version" && s.MaxVersion > 0:
		d.Message = fmt.Sprintf("%s is an attribute of `%s`, not a field", q(f.Name), s.Name)
		d.Help = "write it before the opening brace"
	case s.Block(f.Name) != nil && s.AnyBlock == nil:
		d.Message, d.Help = q(f.Name)+" is a block, not a field", fmt.Sprintf("write `%s { ... }`, without `=`", f.Name)
		if f.Value.Kind == aegofile.Map {
			d.Fix = &aegofile.Fix{Title: "Remove the `=`", Edits: []aegofile.Edit{{Range: aegofile.Range{Start: f.NameRange.End, End: f.Value.Range.Start}, Text: " "}}}
		}
	case len(homes) > 0 && !strings.EqualFold(near, f.Name):
		d.Help, d.Fix = "it belongs "+places(homes), c.move(f, homes)
	case near != "":
		d.Help = "did you mean `" + near + "`?"
		if e := v.Entry(near); e.Field == nil || e.Setting.Appends {
			d.Fix = replace(f.NameRange, near)
			e.Unread = e.Field == nil // so that no rule reasons from its default
		}
	default:
		d.Help = known("fields", s.SettingNames())
	}
	c.respond(d, s.UnknownField, s.Parent == nil)
}

// homesOf returns the settings of other sections that a field's name, or dotted key, is.
func (c *checker) homesOf(name string, notIn *schema.Section) []*schema.Setting {
	if c.settings == nil {
		c.settings = map[string][]*schema.Setting{}
		for _, s := range c.root.Section.AllSettings() {
			for _, spelling := range slices.Compact([]string{strings.ToLower(s.Name), strings.ToLower(s.Key())}) {
				c.settings[spelling] = append(c.settings[spelling], s)
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(c.settings[strings.ToLower(name)]), func(s *schema.Setting) bool {
		return s.Section == notIn || s == s.Section.AnyField
	})
}

func places(settings []*schema.Setting) string {
	list := make([]string, len(settings))
	for i, s := range settings {
		list[i] = place(s.Section)
	}
	return strings.Join(list, " or ")
}

func place(s *schema.Section) string {
	if s.Parent == nil {
		return "directly in `" + s.Name + "`"
	}
	return "in `" + s.Key() + "`"
}

// move returns the fix that takes a field to its one possible home, or nil.
func (c *checker) move(f *aegofile.Field, homes []*schema.Setting) *aegofile.Fix {
	// Working out an edit reads the block, and muted diagnostics have no cap.
	if len(homes) > 1 || c.muted["unknown-field"] || c.file.HasErrors() {
		return nil
	}
	e := c.entryOf(homes[0])
	if e == nil || len(e.Fields) > 0 {
		return nil
	}
	edits, err := e.Assign(c.file, f.Value.Raw)
	if err != nil {
		return nil
	}
	removal := c.file.Remove(f.Range())
	if at := edits[0].Range.Start; removal.Range.Start < at && at < removal.Range.End {
		removal.Range.End = at // the field's line end now opens what is added
		removal.Range.Start = len(bytes.TrimRight(c.file.Source[:removal.Range.Start], "\r\n"))
	}
	return &aegofile.Fix{Title: "Move it to where it belongs", Edits: append(edits, removal)}
}

// entryOf returns the entry of a setting whose section does not repeat, or nil.
func (c *checker) entryOf(s *schema.Setting) *schema.Entry {
	var valuesOf func(*schema.Section) *schema.Values
	valuesOf = func(section *schema.Section) *schema.Values {
		if section.Parent == nil {
			return c.root
		}
		if parent := valuesOf(section.Parent); parent != nil && section.Repeat != schema.Many {
			return parent.Child(section.Name)
		}
		return nil
	}
	if v := valuesOf(s.Section); v != nil {
		return v.Entry(s.Name)
	}
	return nil
}

func known(what string, names []string) string {
	if len(names) == 0 {
		return "remove it: there are no " + what + " here"
	}
	return "its " + what + " are " + strings.Join(names, ", ")
}
