package flagset

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/aego-tools/aego/simulate/clock"
)

// A Choice is a flag with a fixed set of values.
type Choice struct {
	Value   string
	Options []string
}

// AddChoice adds a choice to flags, one of the sets of cmd, and has the shell
// offer its options. Its Value is the preset, which may be empty, until it is given.
func AddChoice(cmd *cobra.Command, flags *pflag.FlagSet, name, usage, preset string, options []string) *Choice {
	choice := &Choice{Value: preset, Options: options}
	flags.Var(choice, name, usage+": "+strings.Join(options, ", "))
	Complete(cmd, name, func() []string { return options })
	return choice
}

// AddFormat adds --format, which offers the preset and the others.
func AddFormat(cmd *cobra.Command, preset string, others ...string) *Choice {
	options := append([]string{preset}, others...)
	return AddChoice(cmd, cmd.Flags(), "format", "output format", preset, options)
}

func (c *Choice) String() string { return c.Value }

// Type names the value in help.
func (c *Choice) Type() string { return "NAME" }

// Set takes one of the options.
func (c *Choice) Set(value string) error {
	if !slices.Contains(c.Options, value) {
		return fmt.Errorf("%q is not one of %s", value, strings.Join(c.Options, ", "))
	}
	c.Value = value
	return nil
}

// A Duration is a flag that is a length of time.
type Duration struct {
	Seconds float64
	Given   bool
}

// String is empty, so that help shows no default.
func (d *Duration) String() string { return "" }

// Type names the value in help.
func (d *Duration) Type() string { return "DURATION" }

// Set reads a duration such as 100ms.
func (d *Duration) Set(text string) error {
	seconds, err := clock.ParseDuration(text)
	if err != nil {
		return err
	}
	*d = Duration{Seconds: seconds, Given: true}
	return nil
}

// A Count is a flag that is a whole number from 0 up.
type Count struct {
	N     int64
	Given bool
}

// String is empty, so that help shows no default.
func (c *Count) String() string { return "" }

// Type names the value in help.
func (c *Count) Type() string { return "N" }

// Set reads a number in decimal.
func (c *Count) Set(text string) error {
	n, err := strconv.ParseInt(text, 10, 64)
	if err != nil || n < 0 {
		return fmt.Errorf("%q is not a whole number from 0 up", text)
	}
	*c = Count{N: n, Given: true}
	return nil
}
