package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/aego-tools/aego/internal/render/project"
	"github.com/aego-tools/aego/internal/words"
	"github.com/aego-tools/aego/schema"
	"github.com/aego-tools/aego/simulate"
	"github.com/aego-tools/aego/validate"
)

func (a *app) explainCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "explain [RULE|FINDING|KEY]",
		Short:   "Explain a rule, a finding or a setting, with an example; alone, list them",
		Example: a.examples("explain", "explain duplicate-section", "explain stutter", "explain engine.maxFixedSteps"),
		Args:    argsBetween(0, 1),
		ValidArgsFunction: func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
			return explainable(), cobra.ShellCompDirectiveNoFileComp
		},
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 {
				project.ExplainAll(a.out, a.style(a.stdout))
				return nil
			}
			return a.explain(args[0])
		},
	}
}

// explainable lists every rule, kind of finding and key.
func explainable() []string {
	names := slices.Concat(validate.RuleNames(), findingKindNames())
	for _, topic := range schema.Topics() {
		names = append(names, topic.Key)
	}
	return names
}

func findingKindNames() []string {
	var names []string
	for _, kind := range simulate.FindingKinds() {
		names = append(names, kind.Name)
	}
	return names
}

func (a *app) explain(name string) error {
	style := a.style(a.stdout)
	for _, rule := range validate.Rules() {
		if rule.Name == name {
			project.ExplainRule(a.out, style, rule)
			return nil
		}
	}
	for _, kind := range simulate.FindingKinds() {
		if kind.Name == name {
			project.ExplainFinding(a.out, style, a.name, kind)
			return nil
		}
	}
	topics := findTopics(name)
	if len(topics) == 0 {
		return a.noSuchTopic(name)
	}
	if len(topics) > 1 {
		return fmt.Errorf("%q could be %s or %s; give the whole key", name, topics[0].Key, topics[1].Key)
	}
	if topic := topics[0]; topic.Setting != nil {
		project.ExplainSetting(a.out, style, topic.Key, topic.Setting)
	} else {
		project.ExplainSection(a.out, style, topic)
	}
	return nil
}

func (a *app) noSuchTopic(name string) error {
	if near := words.Guess(name, explainable()); near != "" {
		return fmt.Errorf("there is no rule, finding or setting %q; did you mean %s?", name, near)
	}
	return fmt.Errorf("there is no rule, finding or setting %q; `%s explain` lists them", name, a.name)
}

// findTopics returns the topics that match a key. It tries an exact match first, then looser ones.
func findTopics(key string) []schema.Topic {
	matchers := []func(schema.Topic, string) bool{hasKey, hasKeyWithUserName, endsInKey}
	for _, matches := range matchers {
		topics := slices.DeleteFunc(schema.Topics(), func(topic schema.Topic) bool { return !matches(topic, key) })
		if len(topics) > 0 {
			return topics
		}
	}
	return nil
}

func hasKey(topic schema.Topic, key string) bool { return topic.Key == key }

// endsInKey lets a field's own name stand for its whole key.
func endsInKey(topic schema.Topic, key string) bool { return strings.HasSuffix(topic.Key, "."+key) }

// hasKeyWithUserName matches a key that holds a name of the user's own, such
// as Jump in input.action.Jump.bind.
func hasKeyWithUserName(topic schema.Topic, key string) bool {
	const userNameAt = 2 // after a section and its block
	parts := strings.Split(key, ".")
	takesUserNames := topic.Section.Repeat == schema.Many || topic.Section.AnyField != nil
	if len(parts) <= userNameAt || topic.Setting == nil || !takesUserNames {
		return false
	}
	parts = slices.Delete(parts, userNameAt, userNameAt+1)
	return withoutPlaceholders.Replace(topic.Key) == strings.Join(parts, ".")
}

// withoutPlaceholders removes the parts of a topic's key that stand for a user's name.
var withoutPlaceholders = strings.NewReplacer(".AXIS", "", ".LAYER", "")
