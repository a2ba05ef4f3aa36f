package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/aego-tools/aego/cmd/aego/internal/render/reference"
	"github.com/aego-tools/aego/schema"
	"github.com/aego-tools/aego/validate"
)

func (a *app) explainCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "explain [RULE|KEY]",
		Short:   "Explain a rule or a setting, with an example; alone, list them",
		Example: a.examples("explain", "explain duplicate-section", "explain engine.maxFixedSteps"),
		Args:    takes(0, 1),
		ValidArgsFunction: func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
			return explainable(), cobra.ShellCompDirectiveNoFileComp
		},
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 {
				reference.ExplainAll(a.out, a.style(a.stdout))
				return nil
			}
			return a.explain(args[0])
		},
	}
}

func explainable() []string {
	names := slices.Clone(validate.RuleNames())
	for _, t := range schema.Topics() {
		names = append(names, t.Key)
	}
	return names
}

func (a *app) explain(name string) error {
	style := a.style(a.stdout)
	if i := slices.Index(validate.RuleNames(), name); i >= 0 {
		reference.ExplainRule(a.out, style, validate.Rules()[i])
		return nil
	}
	matches := slices.DeleteFunc(schema.Topics(), func(t schema.Topic) bool { return t.Key != name })
	if parts := strings.Split(name, "."); len(matches) == 0 && len(parts) > 2 { // as in input.action.Jump.bind
		general := strings.Join(slices.Delete(parts, 2, 3), ".")
		matches = slices.DeleteFunc(schema.Topics(), func(t schema.Topic) bool {
			return strings.NewReplacer(".AXIS", "", ".LAYER", "").Replace(t.Key) != general || t.Setting == nil || t.Section.Repeat != schema.Many && t.Section.AnyField == nil
		})
	}
	if len(matches) == 0 { // a field's own name will do, where it is unique
		matches = slices.DeleteFunc(schema.Topics(), func(t schema.Topic) bool { return !strings.HasSuffix(t.Key, "."+name) })
	}
	switch {
	case len(matches) > 1:
		return fmt.Errorf("%q could be %s or %s; give the whole key", name, matches[0].Key, matches[1].Key)
	case len(matches) == 1 && matches[0].Setting != nil:
		reference.ExplainSetting(a.out, style, matches[0].Key, matches[0].Setting)
	case len(matches) == 1:
		reference.ExplainSection(a.out, style, matches[0])
	case schema.Guess(name, explainable()) != "":
		return fmt.Errorf("there is no rule or setting %q; did you mean %s?", name, schema.Guess(name, explainable()))
	default:
		return fmt.Errorf("there is no rule or setting %q; `%s explain` lists them", name, a.name)
	}
	return nil
}
