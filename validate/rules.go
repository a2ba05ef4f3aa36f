package validate

import (
	"slices"
	"strings"
	"sync"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/schema"
)

// A Rule is a kind of diagnostic, with its documentation.
type Rule = aegofile.Rule

// Rules describes every rule. The list is shared, and must not be changed.
func Rules() []Rule { return allRules }

// allRules is in the order of the manual: the text, its blocks, single values,
// then what values mean together. Each rule is defined beside its check.
var allRules = slices.Concat(
	aegofile.Rules(),
	[]aegofile.Rule{
		ruleBareEngine,
		ruleWrongRoot,
		ruleFinalNewline,
		ruleBadVersion,
		ruleIgnoredLabel,
		ruleIgnoredAttribute,
		ruleUnknownField,
		ruleUnknownBlock,
		ruleUnknownSection,
		ruleOldSectionName,
		ruleDuplicateSection,
		ruleDuplicateField,
	},
	schema.Rules(),
	[]aegofile.Rule{
		ruleSlowSimulation,
		ruleIdleFrameLimit,
		ruleMissingModule,
		ruleMissingScene,
		ruleTemporarySceneID,
		ruleBadIcon,
		ruleMissingKey,
		ruleMissingName,
		ruleDuplicateName,
		ruleUndeclaredName,
		ruleOneSidedCollision,
		ruleCappedContactHertz,
		ruleInputVersion,
		ruleNoActions,
		ruleUnlistedAction,
		ruleUnreadField,
		ruleNoStack,
		ruleHalfAxis,
		ruleUnknownControl,
		ruleBadBinding,
		ruleBindingOption,
		ruleReservedKey,
		ruleBuiltInEvent,
		rulePlayerOnly,
		ruleScriptName,
		ruleFixedUpdateInput,
		ruleBadTimeScale,
		ruleUnnamedLayer,
		ruleOldModule,
		ruleStaleRecording,
		ruleUncheckedFile,
		ruleMovedLayer,
		ruleChangedModule,
		ruleChangedRate,
		ruleUnknownRule,
		ruleBadEvent,
		ruleBadYield,
		ruleWrongModel,
		ruleStateEnd,
		ruleBadReplay,
		ruleIdleLimit,
	},
)

// RuleNames lists the names of the [Rules]. The list is shared, and must not be changed.
func RuleNames() []string { return ruleNames() }

var ruleNames = sync.OnceValue(func() []string {
	names := make([]string, len(allRules))
	for i, rule := range allRules {
		names[i] = rule.Name
	}
	return names
})

// IsInvalid reports whether d is an error, or is about a value that would not be
// read as typed. Other diagnostics are about what is only unwise.
func IsInvalid(d aegofile.Diagnostic) bool {
	return d.Severity == aegofile.Error || d.Is(schema.RuleDroppedFraction, ruleUnknownRule, ruleBindingOption)
}

// DependsOnModel reports whether d judges a scenario by its own clock model, and
// so may not hold when the scenario runs on another.
func DependsOnModel(d aegofile.Diagnostic) bool { return d.Is(ruleBadEvent, ruleWrongModel) }

// IsWrongRoot reports whether d says that the root block is of the wrong kind,
// so that no setting of the file was read.
func IsWrongRoot(d aegofile.Diagnostic) bool { return d.Is(ruleWrongRoot) }

// example puts lines inside a project that is otherwise clean.
func example(lines ...string) string {
	return aegofile.Enclose("project version=1", "module=\"game\"\n"+strings.Join(lines, "\n")) + "\n"
}
