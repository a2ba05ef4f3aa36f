package project

import (
	"strings"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/schema"
)

// An action and a context that lists it are the least that an input section must declare to be of any use.
const (
	anAction = "action { name=Jump }"
	aContext = "context { name=Gameplay actions=[Jump] }"
	anInput  = anAction + "\n" + aContext
)

// companions says, by a setting's key, what must stand beside it for its
// example to get no diagnostic.
var companions = map[string]string{
	"input.players":               anInput,
	"input.deadzone":              anInput,
	"input.migrated":              anInput,
	"input.stack":                 anInput,
	"input.action.time":           "interaction=hold",
	"input.action.smoothing":      "type=axis1",
	"input.action.sensitivity":    "type=pointerDelta",
	"input.context.name":          "actions=[Jump]",
	"input.context.priority":      "actions=[Jump]",
	"input.context.consume":       "actions=[Jump]",
	"input.context.release":       "actions=[Jump]",
	"defaults.display.frameLimit": "vsync=off",
	"input.axes.AXIS.negative":    "positive=D",
	"input.axes.AXIS.positive":    "negative=A",
	"input.axes.AXIS.altNegative": "altPositive=Right",
	"input.axes.AXIS.altPositive": "altNegative=Left",
	"machine.state.after":         `next="Name"`,
	"machine.state.afterTimer":    `timer=true next="Name"`,
	"machine.state.next":          "after=18",
	"update.url":                  `publicKey="KEY"`,
}

// sampleNames fills in the names that the schema leaves to the user.
var sampleNames = strings.NewReplacer("LAYER", "Default", "AXIS", "horizontal")

// Examples returns a file that gets a setting wrong, and one that gets it right.
// For a setting that no file holds, they are arguments of the command line.
func Examples(setting *schema.Setting) (wrong, right string) {
	example := fileExample
	if isOnlyAFlag(setting) {
		example = flagExample
	}
	return example(setting, wrongLiteral(setting)), example(setting, setting.Example)
}

// isOnlyAFlag reports whether a setting belongs to a clock model, and to no kind of file.
func isOnlyAFlag(setting *schema.Setting) bool {
	return setting.Section.Parent == nil && schema.Root(setting.Section.Name) == nil
}

// wrongLiteral returns a value that the setting refuses, of a kind that someone might write.
func wrongLiteral(setting *schema.Setting) string {
	const unlikelyValue = 1e9 // nobody oversteps a maximum as high as this
	limits := setting.Limits
	switch {
	case limits != nil && limits.Max < unlikelyValue:
		return aegofile.FormatNumber(limits.Max * 2)
	case limits != nil:
		return "-1"
	case setting.Choices != nil: // another word, quoted if the example is
		word := strings.Trim(setting.Example, `"`)
		return strings.Replace(setting.Example, word, "other", 1)
	case setting.List: // one item, without the brackets
		firstItem, _, _ := strings.Cut(strings.Trim(setting.Example, "[]"), ", ")
		return firstItem
	case setting.IsNumeric() || setting.Type == schema.Bool:
		return `"` + setting.Example + `"`
	}
	_, problems := setting.Read(&aegofile.Value{Kind: aegofile.Int, Raw: "1", Number: 1})
	if problems == nil {
		return "true" // it takes a number too
	}
	return "1"
}

func flagExample(setting *schema.Setting, literal string) string {
	if literal == `"true"` { // a shell would take the quotes off, and make it right
		literal = "2"
	}
	return "--model " + setting.Section.Name + " --set " + setting.Name + "=" + literal + "\n"
}

// fileExample returns the smallest file that gives the setting this value. It
// starts from the field, and encloses it in one block after another.
func fileExample(setting *schema.Setting, literal string) string {
	body := sampleNames.Replace(setting.Name) + "=" + literal
	if companion, ok := companions[setting.Key()]; ok {
		body += "\n" + companion
	}
	needsVersion1 := false
	section := setting.Section
	for section.Parent != nil {
		needsVersion1 = needsVersion1 || section.OnlyIn == 1
		body = encloseInBlock(body, section, setting, needsVersion1)
		section = section.Parent
	}
	if setting.Key() == "budget.maxStalls" {
		body = "stall=\"1s\"\n" + body
	}
	if section == schema.Scenario() {
		return aegofile.Enclose(section.Name, body) + "\n"
	}
	if setting.Key() != "module" {
		body = "module=\"game\"\n" + body
	}
	return aegofile.Enclose("project version=1", body) + "\n"
}

// encloseInBlock puts body in a block of section, with the label, name or version
// that such a block needs. The setting is the one that the example is about.
func encloseInBlock(body string, section *schema.Section, setting *schema.Setting, needsVersion1 bool) string {
	header := sampleNames.Replace(section.Name)
	name := section.Setting("name")
	switch {
	case section.Labelled:
		header += ` "Name"`
	case name != nil && name != setting:
		body = "name=" + name.Example + "\n" + body
	case section.MaxVersion == 2 && !needsVersion1:
		header += " version=2"
	}
	if setting.Attribute && section == setting.Section {
		return header + " " + body + " {}"
	}
	block := aegofile.Enclose(header, body)
	switch section.Declares {
	case schema.Context:
		return anAction + "\n" + block
	case schema.Action:
		return block + "\n" + aContext
	}
	return block
}
