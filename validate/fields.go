package validate

import (
	"fmt"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/schema"
)

// entry checks every field that gives one setting.
func (c *checker) entry(e *schema.Entry) {
	s := e.Setting
	for _, f := range e.Fields {
		if c.full() {
			return
		}
		value, problems := s.Read(f.Value)
		counts := f == e.Field || s.Appends || value == nil && s.Section.WrongKind == schema.Ignored
		for _, p := range problems {
			// The engine checks the kind of each field as it reads it, and limits only at the end.
			if counts || p.Rule == "wrong-kind" && s.Section.WrongKind == schema.Refused {
				c.problem(s, p)
			}
		}
		if !counts && f.Value.Kind != aegofile.Invalid && e.Field.Value.Kind != aegofile.Invalid {
			c.duplicateField(f, e.Field)
		}
	}
	if s.Appends && s.MaxItems > 0 && len(e.Value.Items) > s.MaxItems {
		c.report(aegofile.Diagnostic{
			Rule: "out-of-range", Range: e.Field.Value.Range,
			Message: fmt.Sprintf("the `%s` fields add up to %d items, but the most is %d%s", s.Name, len(e.Value.Items), s.MaxItems, c.refusal()),
			Help:    "remove some items",
		})
	}
}

func (c *checker) problem(s *schema.Setting, p schema.Problem) {
	d := aegofile.Diagnostic{Rule: p.Rule, Severity: p.Severity, Range: p.Range, Message: p.Message, Help: p.Help}
	switch {
	case p.Severity == aegofile.Error:
		d.Message += c.refusal()
	case p.Unread && s.Section.Name != "lint":
		d.Message += ", so the engine skips it"
	}
	if p.Instead != "" {
		d.Fix = replace(p.Range, p.Instead)
	}
	c.report(d)
}

func (c *checker) duplicateField(unused, used *aegofile.Field) {
	which := "last"
	if used.NameRange.Start < unused.NameRange.Start {
		which = "first"
	}
	c.report(aegofile.Diagnostic{
		Rule: "duplicate-field", Severity: aegofile.Warning, Range: unused.Range(),
		Message: fmt.Sprintf("the engine reads only the %s %s, so this one has no effect", which, q(unused.Name)),
		Help:    "keep one of them",
		Related: related(used.Range(), "this one counts"),
		Fix:     c.removal("the unused field", unused.Range()),
	})
}
