// Package flagset adds to cobra what the commands share: kinds of flag value,
// rules between flags, and the completion of a flag's values.
package flagset

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"
)

// Complete makes the shell offer those words for a flag, which must exist.
func Complete(cmd *cobra.Command, flag string, words func() []string) {
	offer := func(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
		// In a list, only the item after the last comma is being typed.
		earlierItems := typed[:strings.LastIndexByte(typed, ',')+1]
		directive := cobra.ShellCompDirectiveNoFileComp
		var offers []string
		for _, word := range words() {
			offers = append(offers, earlierItems+word)
			if strings.HasSuffix(word, "=") {
				directive |= cobra.ShellCompDirectiveNoSpace // its value comes next
			}
		}
		return offers, directive
	}
	if err := cmd.RegisterFlagCompletionFunc(flag, offer); err != nil {
		panic(err) // a mistake in the program, which any test of it meets
	}
}

// Exclusive returns an error if more than one of the flags was given.
func Exclusive(cmd *cobra.Command, names ...string) error {
	var given []string
	for _, name := range names {
		if cmd.Flags().Changed(name) {
			given = append(given, name)
		}
	}
	if len(given) > 1 {
		return fmt.Errorf("--%s and --%s cannot be used together; choose one", given[0], given[1])
	}
	return nil
}

// OnlyWith returns an error if one of the flags was given without the required one.
func OnlyWith(cmd *cobra.Command, required string, names ...string) error {
	return OnlyIf(cmd, cmd.Flags().Changed(required), required, names...)
}

// OnlyIf is [OnlyWith] for a required flag that something else can stand in for.
func OnlyIf(cmd *cobra.Command, hasRequired bool, required string, names ...string) error {
	for _, name := range names {
		if cmd.Flags().Changed(name) && !hasRequired {
			return fmt.Errorf("--%s works only with --%s", name, required)
		}
	}
	return nil
}
