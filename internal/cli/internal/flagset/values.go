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
	Given   bool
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
	c.Given = true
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

// A Cost is a flag that is a length of time, or [clock.Measured].
type Cost struct {
	Seconds    float64
	IsMeasured bool
	Given      bool
}

// String is empty, so that help shows no default.
func (c *Cost) String() string { return "" }

// Type names the value in help.
func (c *Cost) Type() string { return "DURATION" }

// Set reads a duration such as 2ms, or the word.
func (c *Cost) Set(text string) error {
	if text == clock.Measured {
		*c = Cost{IsMeasured: true, Given: true}
		return nil
	}
	seconds, err := clock.ParseDuration(text)
	if err != nil {
		return fmt.Errorf("%w; or give `%s`, for the cost in the engine's own trace", err, clock.Measured)
	}
	*c = Cost{Seconds: seconds, Given: true}
	return nil
}

// A Time is a flag that is a place in a trace.
type Time struct {
	Seconds float64
	Text    string // as written; empty until it is given
}

// String is empty, so that help shows no default.
func (t *Time) String() string { return "" }

// Type names the value in help.
func (t *Time) Type() string { return "TIME" }

// Set reads a time such as 21:30, or a duration.
func (t *Time) Set(text string) error {
	seconds, err := clock.ParseTime(text)
	if err != nil {
		return err
	}
	*t = Time{Seconds: seconds, Text: text}
	return nil
}

// A Rate is a flag that is a display's refresh rate.
type Rate struct{ Hz float64 }

// No display refreshes outside this range, so a rate there is a slip, such as a frame time.
const (
	lowestRate  = 1
	highestRate = 10_000
)

// String is empty, so that help shows no default.
func (r *Rate) String() string { return "" }

// Type names the value in help.
func (r *Rate) Type() string { return "HZ" }

// Set reads a rate such as 59.94 or 60Hz.
func (r *Rate) Set(text string) error {
	hz, err := strconv.ParseFloat(strings.TrimSuffix(strings.ToLower(text), "hz"), 64)
	inRange := hz >= lowestRate && hz <= highestRate // which NaN is not
	if err != nil || !inRange {
		return fmt.Errorf("%q is not a refresh rate; give one from %d to %d Hz, such as 60, or leave the flag out for no vsync",
			text, lowestRate, highestRate)
	}
	r.Hz = hz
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
