package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/aego-tools/aego/schema"
	"github.com/aego-tools/aego/simulate"
	"github.com/aego-tools/aego/simulate/clock"
)

// completeWords makes the shell offer those words as a flag's value.
func completeWords(cmd *cobra.Command, flag string, list func() []string) {
	completeFlag(cmd, flag, func(typed string) ([]string, cobra.ShellCompDirective) {
		// In a list, only the item after the last comma is being typed.
		return offer(typed, strings.LastIndexByte(typed, ',')+1, list())
	})
}

// completeEvents makes the shell offer a replay's events after the colon of a flag's WHEN:EVENT.
func completeEvents(cmd *cobra.Command, flag string, replay func() simulate.Config) {
	completeFlag(cmd, flag, func(typed string) ([]string, cobra.ShellCompDirective) {
		when, _, hasWhen := strings.Cut(typed, ":")
		if !hasWhen {
			const hint = "a frame or a time and then a colon, such as 30: or 2s:"
			return cobra.AppendActiveHelp(nil, hint), cobra.ShellCompDirectiveNoFileComp
		}
		config := replay()
		events := config.Model.EventNames(config.Cast)
		for i, name := range events {
			if _, err := config.Model.ParseEvent(name, config.Cast); err != nil { // it takes a value
				events[i] += "="
			}
		}
		return offer(typed, len(when+":"), events)
	})
}

// completeVariant offers the models, and after MODEL: its settings. The shell adds paths if none matches.
func completeVariant(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
	name, _, hasSettings := strings.Cut(typed, ":")
	if _, err := clock.Lookup(name); err == nil && hasSettings {
		return offer(typed, strings.LastIndexAny(typed, ":,")+1, assignmentPrefixes(name))
	}
	models, _ := offer(typed, 0, schema.Scenario().Setting("model").Choices)
	return models, cobra.ShellCompDirectiveDefault
}

// assignmentPrefixes lists KEY= for each setting of a model.
func assignmentPrefixes(model string) []string {
	var prefixes []string
	for _, name := range schema.Model(model).SettingNames() {
		prefixes = append(prefixes, name+"=")
	}
	return prefixes
}

func completeFlag(cmd *cobra.Command, flag string, complete func(typed string) ([]string, cobra.ShellCompDirective)) {
	err := cmd.RegisterFlagCompletionFunc(flag, func(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
		return complete(typed)
	})
	if err != nil {
		panic(err) // the flag does not exist, which fails every test
	}
}

// offer returns the completions of typed, whose unfinished word starts at the offset.
func offer(typed string, offset int, candidates []string) ([]string, cobra.ShellCompDirective) {
	directive := cobra.ShellCompDirectiveNoFileComp
	var offers []string
	for _, word := range candidates {
		if !strings.HasPrefix(word, typed[offset:]) {
			continue
		}
		offers = append(offers, typed[:offset]+word)
		if strings.HasSuffix(word, "=") {
			directive |= cobra.ShellCompDirectiveNoSpace // its value comes next
		}
	}
	return offers, directive
}
