package cli

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/aego-tools/aego/schema"
	"github.com/aego-tools/aego/simulate/clock"
)

// flagError words a mistake in the flags, with what to do about it.
func flagError(cmd *cobra.Command, err error) error {
	if args := cmd.Flags().Args(); cmd.HasSubCommands() && len(args) > 0 {
		return noSuchCommand(cmd, args) // the flag may be right for the command that was meant
	}
	var invalid *pflag.InvalidValueError
	if errors.As(err, &invalid) {
		return fmt.Errorf("--%s: %w", invalid.GetFlag().Name, invalid.Unwrap())
	}
	var unknown *pflag.NotExistError
	if errors.As(err, &unknown) {
		var names []string
		cmd.Flags().VisitAll(func(f *pflag.Flag) { names = append(names, f.Name) })
		if near := schema.Guess(unknown.GetSpecifiedName(), names); near != "" {
			return fmt.Errorf("%w; did you mean --%s?", err, near)
		}
	}
	return fmt.Errorf("%w; see `%s --help`", err, cmd.CommandPath())
}

// A choice is a flag with a fixed set of values.
type choice struct {
	value   string
	options []string
}

func (c *choice) String() string { return c.value }
func (c *choice) Type() string   { return "NAME" }

func (c *choice) Set(value string) error {
	if !slices.Contains(c.options, value) {
		return fmt.Errorf("%q is not one of %s", value, strings.Join(c.options, ", "))
	}
	c.value = value
	return nil
}

// addChoice adds a flag whose default is its first option. An empty first
// option leaves it without one.
func addChoice(cmd *cobra.Command, flags *pflag.FlagSet, name, usage string, options ...string) *choice {
	c := &choice{value: options[0]}
	c.options = slices.DeleteFunc(options, func(o string) bool { return o == "" })
	flags.Var(c, name, usage+": "+strings.Join(c.options, ", "))
	complete(cmd, name, func() []string { return c.options })
	return c
}

// complete makes the shell offer those words for a flag.
func complete(cmd *cobra.Command, flag string, words func() []string) {
	err := cmd.RegisterFlagCompletionFunc(flag, func(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
		directive := cobra.ShellCompDirectiveNoFileComp
		var list []string
		for _, word := range words() {
			list = append(list, typed[:strings.LastIndexByte(typed, ',')+1]+word) // the next of a list
		}
		if slices.ContainsFunc(list, func(word string) bool { return strings.HasSuffix(word, "=") }) {
			directive |= cobra.ShellCompDirectiveNoSpace
		}
		return list, directive
	})
	if err != nil {
		panic(err) // the flag was added just before
	}
}

// A duration is a flag in seconds.
type duration struct {
	seconds float64
	given   bool
}

func (d *duration) String() string { return "" }
func (d *duration) Type() string   { return "DURATION" }

func (d *duration) Set(text string) (err error) {
	d.seconds, err = clock.ParseDuration(text)
	d.given = true
	return err
}

// A count is a flag that is a whole number from 0 up.
type count struct {
	n     int64
	given bool
}

func (c *count) String() string { return "" }
func (c *count) Type() string   { return "N" }

func (c *count) Set(text string) (err error) {
	if c.n, err = strconv.ParseInt(text, 10, 64); err != nil || c.n < 0 {
		return fmt.Errorf("%q is not a whole number from 0 up", text)
	}
	c.given = true
	return nil
}

// exclusive returns an error if more than one of the flags was given.
func exclusive(cmd *cobra.Command, names ...string) error {
	given := slices.DeleteFunc(names, func(name string) bool { return !cmd.Flags().Changed(name) })
	if len(given) > 1 {
		return fmt.Errorf("--%s and --%s cannot be used together; choose one", given[0], given[1])
	}
	return nil
}

// needs returns an error if one of the flags was given without the one that it depends on.
func needs(cmd *cobra.Command, required string, names ...string) error {
	for _, name := range names {
		if cmd.Flags().Changed(name) && !cmd.Flags().Changed(required) {
			return fmt.Errorf("--%s works only with --%s", name, required)
		}
	}
	return nil
}
