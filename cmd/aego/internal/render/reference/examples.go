package reference

import (
	"strings"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/schema"
)

// companions are what must stand beside a setting for its example to be clean.
var companions = map[string]string{
	"input.players": "action { name=Jump }", "input.deadzone": "action { name=Jump }", "input.migrated": "action { name=Jump }",
	"input.stack":                 "action { name=Jump }\ncontext { name=Gameplay }",
	"input.axes.AXIS.negative":    "positive=D",
	"input.axes.AXIS.positive":    "negative=A",
	"input.axes.AXIS.altNegative": "altPositive=Right",
	"input.axes.AXIS.altPositive": "altNegative=Left",
	"update.url":                  `publicKey="KEY"`,
}

// Examples returns a file that gets a setting wrong, and one that gets it right.
// For a setting that no file holds, they are arguments of the command line.
func Examples(s *schema.Setting) (wrong, right string) {
	return exampleOf(s, wrongLiteral(s)), exampleOf(s, s.Example)
}

func wrongLiteral(s *schema.Setting) string {
	switch l := s.Limits; {
	case l != nil && l.Max < 1e9:
		return aegofile.FormatNumber(l.Max * 2)
	case l != nil:
		return "-1"
	case s.Choices != nil:
		return strings.Replace(s.Example, strings.Trim(s.Example, `"`), "other", 1)
	case s.List:
		first, _, _ := strings.Cut(strings.Trim(s.Example, "[]"), ", ")
		return first
	case s.IsNumeric() || s.Type == schema.Bool:
		return `"` + s.Example + `"`
	}
	return "1"
}

func exampleOf(s *schema.Setting, literal string) string {
	name, section := strings.Replace(s.Name, "LAYER", "Default", 1), s.Section
	if section.Parent == nil && schema.Root(section.Name) == nil {
		return "--model " + section.Name + " --set " + name + "=" + strings.Replace(literal, `"true"`, "2", 1) + "\n"
	}
	body := strings.TrimSpace(name + "=" + literal + "\n" + companions[s.Key()])
	for version2 := true; section.Parent != nil; section = section.Parent {
		header := strings.Replace(section.Name, "AXIS", "horizontal", 1)
		version2 = version2 && section.OnlyIn != 1
		switch required := section.Setting("name"); {
		case section.Labelled:
			header += ` "Name"`
		case required != nil && required != s:
			body = "name=" + required.Example + "\n" + body
		case section.MaxVersion == 2 && version2:
			header += " version=2"
		}
		if s.Attribute && section == s.Section {
			body = header + " " + body + " {}"
		} else if body = aegofile.Enclose(header, body); section.Declares == schema.Context {
			body = "action { name=Jump }\n" + body
		}
	}
	if section == schema.Scenario() {
		return aegofile.Enclose(section.Name, body) + "\n"
	}
	if s.Key() != "module" {
		body = "module=\"game\"\n" + body
	}
	return aegofile.Enclose("project version=1", body) + "\n"
}
