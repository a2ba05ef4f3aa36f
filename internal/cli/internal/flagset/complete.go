package flagset

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/aego-tools/aego/schema"
	"github.com/aego-tools/aego/simulate"
	"github.com/aego-tools/aego/simulate/clock"
)

// Complete makes the shell offer those words for a flag, which must exist.
func Complete(cmd *cobra.Command, flag string, words func() []string) {
	register(cmd, flag, func(typed string) ([]string, cobra.ShellCompDirective) {
		// In a list, only the item after the last comma is being typed.
		return offer(typed, strings.LastIndexByte(typed, ',')+1, words())
	})
}

// CompleteCues makes the shell offer the events of a replay after the WHEN of a flag's WHEN:EVENT.
func CompleteCues(cmd *cobra.Command, flag string, replay func() simulate.Config) {
	register(cmd, flag, func(typed string) ([]string, cobra.ShellCompDirective) {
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

// CompleteVariant offers the models, and after MODEL: its settings. The shell adds paths if none matches.
func CompleteVariant(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
	name, _, hasSettings := strings.Cut(typed, ":")
	if _, err := clock.Lookup(name); err == nil && hasSettings {
		return offer(typed, strings.LastIndexAny(typed, ":,")+1, AssignmentStarts(name))
	}
	models, _ := offer(typed, 0, schema.Scenario().Setting("model").Choices)
	return models, cobra.ShellCompDirectiveDefault
}

// AssignmentStarts lists KEY= for each setting of a model.
func AssignmentStarts(model string) []string {
	var starts []string
	for _, name := range schema.Model(model).SettingNames() {
		starts = append(starts, name+"=")
	}
	return starts
}

func register(cmd *cobra.Command, flag string, complete func(typed string) ([]string, cobra.ShellCompDirective)) {
	err := cmd.RegisterFlagCompletionFunc(flag, func(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
		return complete(typed)
	})
	if err != nil {
		panic(err) // a mistake in the program, which any test of it meets
	}
}

// offer returns the words that carry on what was typed from that offset.
func offer(typed string, offset int, words []string) ([]string, cobra.ShellCompDirective) {
	directive := cobra.ShellCompDirectiveNoFileComp
	var offers []string
	for _, word := range words {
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
