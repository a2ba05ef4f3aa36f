package aegofile

import (
	"slices"
	"strings"
)

// A Rule is a kind of diagnostic, with its documentation. Its name never changes.
// A rule is defined once, beside its check, which reports it with [Rule.At].
type Rule struct {
	Name string
	// Severity is that of the Wrong example.
	Severity Severity
	// Varies is set if a diagnostic may be an error or a warning, depending on
	// what the engine does in the section at hand.
	Varies bool
	// MayBeInfo, with Varies, is set if it may also be an info. Such a rule
	// gives errors only if Severity is Error.
	MayBeInfo bool
	Summary   string
	Detail    string // may be empty
	// Wrong is a file that breaks the rule and no other; Right is the same file, fixed.
	Wrong, Right string
	// ExampleFile, if not empty, is the file of a game that Wrong and Right are. Its project has only defaults.
	ExampleFile string
}

// Severities lists those that the rule's diagnostics may have, most severe first.
func (r Rule) Severities() []Severity {
	switch {
	case !r.Varies:
		return []Severity{r.Severity}
	case !r.MayBeInfo:
		return []Severity{Error, Warning}
	case r.Severity == Error:
		return []Severity{Error, Warning, Info}
	}
	return []Severity{Warning, Info}
}

// At returns a diagnostic of this rule, with the rule's severity. The message
// says what is wrong in that range, and help says what to do about it.
func (r Rule) At(at Range, message, help string) Diagnostic {
	return Diagnostic{Rule: r.Name, Severity: r.Severity, Range: at, Message: message, Help: help}
}

// Is reports whether d is a diagnostic of one of the rules.
func (d Diagnostic) Is(rules ...Rule) bool {
	return slices.ContainsFunc(rules, func(r Rule) bool { return r.Name == d.Rule })
}

// Rules lists the rules that [Parse] reports, in the order of the manual. Those
// that callers need to tell apart are also variables, which must not be changed.
func Rules() []Rule {
	return []Rule{
		RuleSyntax,
		ruleEmptyFile,
		RuleEncoding,
		RuleComment,
		RuleMergeConflict,
		ruleOddSpace,
		ruleColonForEquals,
		ruleStraySeparator,
		ruleWrongQuotes,
		RuleMissingQuote,
		ruleBadEscape,
		RuleBadNumber,
		ruleBadColor,
		RuleMissingValue,
		RuleMissingBrace,
		RuleOutsideRoot,
		RuleAngleBrackets,
	}
}

// example returns a project file that holds the lines and is otherwise clean.
func example(lines ...string) string {
	body := "module=\"game\"\n" + strings.Join(lines, "\n")
	return Enclose("project version=1", body) + "\n"
}
