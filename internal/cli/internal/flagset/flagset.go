// Package flagset adds to cobra what the commands share: kinds of flag value,
// rules between flags, and the completion of a flag's values.
package flagset

import (
	"fmt"

	"github.com/spf13/cobra"
)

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
