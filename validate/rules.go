package validate

import (
	"strings"
	"sync"

	"github.com/aego-tools/aego/aegofile"
)

// A Rule is a kind of diagnostic. Its name never changes.
type Rule struct {
	Name string
	// Severity is that of the Wrong example. Where Varies, it depends on what
	// the engine does in the section at hand.
	Severity aegofile.Severity
	Varies   bool
	Summary  string
	Detail   string // may be empty
	// Wrong is a file that breaks the rule and no other; Right is it mended.
	Wrong, Right string
}

// Rules describes every rule. The list is shared, and must not be changed.
func Rules() []Rule { return rules() }

// RuleNames lists the names of the [Rules]. The list is shared, and must not be changed.
func RuleNames() []string { return ruleNames() }

var rules = sync.OnceValue(func() []Rule {
	return append(append(syntaxRules(), settingRules()...), sectionRules()...)
})

var ruleNames = sync.OnceValue(func() []string {
	var names []string
	for _, r := range Rules() {
		names = append(names, r.Name)
	}
	return names
})

// example puts lines inside a project that is otherwise clean.
func example(lines ...string) string {
	return aegofile.Enclose("project version=1", "module=\"game\"\n"+strings.Join(lines, "\n")) + "\n"
}

func scenarioExample(line string) string { return aegofile.Enclose("scenario", line) + "\n" }

const (
	isError   = aegofile.Error
	isWarning = aegofile.Warning
	isInfo    = aegofile.Info
)

// IsInvalid reports whether d is an error, or is about a value that would not be
// read as typed. Other diagnostics are about what is only unwise.
func IsInvalid(d aegofile.Diagnostic) bool {
	return d.Severity == aegofile.Error || d.Rule == "dropped-fraction" || d.Rule == "unknown-rule" || d.Rule == "binding-option"
}

// DependsOnModel reports whether d judges a scenario by its own clock model, and
// so may not hold when the scenario runs on another.
func DependsOnModel(d aegofile.Diagnostic) bool {
	return d.Rule == "bad-event" || d.Rule == "wrong-model"
}

// IsWrongRoot reports whether d says that the root block is of an unknown kind,
// so that no setting of the file was read.
func IsWrongRoot(d aegofile.Diagnostic) bool { return d.Rule == "wrong-root" }
