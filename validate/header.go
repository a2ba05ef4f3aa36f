package validate

import (
	"fmt"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/schema"
)

// header checks a block's label and attributes.
func (c *checker) header(v *schema.Values, b *aegofile.Block) {
	s := v.Section
	name := v.Entry("name")
	standsForName := name != nil && name.Setting.Required && name.Field == nil // missing-name reports it
	if b.Label != nil && !s.Labelled && !standsForName {
		c.report(aegofile.Diagnostic{
			Rule: "ignored-label", Severity: aegofile.Warning, Range: b.Label.Range,
			Message: fmt.Sprintf("the engine ignores a label on %s, so this has no effect", q(b.Name)),
			Help:    "remove it", Fix: c.removal("the label", b.Label.Range),
		})
	}
	version, _ := schema.VersionOf(b)
	for _, attr := range b.Attrs {
		switch setting := s.Setting(attr.Name); {
		case c.full(), attr.Value.Kind == aegofile.Invalid, setting != nil && setting.Attribute:
		case attr == version:
			c.version(s, b)
		case attr.Name == "version":
			c.duplicateField(attr, version)
		case !c.muted["ignored-attribute"]: // its fix reads the block, and muted diagnostics have no cap
			c.ignoredAttribute(v, b, attr)
		}
	}
}

func (c *checker) version(s *schema.Section, b *aegofile.Block) {
	attr, version := schema.VersionOf(b)
	d := aegofile.Diagnostic{Rule: "bad-version", Range: attr.Value.Range, Message: fmt.Sprintf("the version of %s is %s", q(b.Name), q(attr.Value.Raw))}
	if attr.Value.Kind != aegofile.Int {
		d.Message += fmt.Sprintf(", which the engine reads as %.0f", version)
	}
	meant := fmt.Sprint(s.MaxVersion)
	switch {
	case !s.AllowsVersion(version):
		d.Message += "; that version is unknown" + c.refusal()
	case s.MaxVersion == 0 || attr.Value.IsNumber() && version == attr.Value.Number:
		return
	default:
		d.Severity = aegofile.Warning
		if attr.Value.Text != "2" && version < 2 {
			meant = "1"
		}
	}
	d.Help, d.Fix = "write `version="+meant+"`", replace(attr.Value.Range, meant)
	c.report(d)
}

func (c *checker) ignoredAttribute(v *schema.Values, b *aegofile.Block, attr *aegofile.Field) {
	d := aegofile.Diagnostic{
		Rule: "ignored-attribute", Severity: aegofile.Warning, Range: attr.Range(),
		Message: fmt.Sprintf("the engine ignores %s before the brace of %s, so this has no effect", q(attr.Name), q(b.Name)),
		Help:    "remove it", Fix: c.removal(q(attr.Name), attr.Range()),
	}
	attributes := []string{"version"}
	for _, s := range v.Section.Settings {
		if s.Attribute {
			attributes = append(attributes, s.Name)
		}
	}
	if e := v.Entry(attr.Name); e != nil && e.Field == nil {
		d.Help = "move it inside the braces"
		d.Fix.Title, d.Fix.Edits = "Move it inside the braces", append(d.Fix.Edits, c.file.AddField(b, attr.Name+"="+attr.Value.Raw))
	} else if near := schema.Guess(attr.Name, attributes); near != "" {
		d.Help, d.Fix = "did you mean `"+near+"`?", replace(attr.NameRange, near)
	}
	c.report(d)
}
