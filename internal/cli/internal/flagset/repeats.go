package flagset

import (
	"fmt"
	"reflect"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// A single is the value of a flag that takes one, and remembers being overridden.
type single struct {
	pflag.Value
	given      bool
	text       string // the last one given
	overridden string // an earlier text that meant something else
	conflicts  bool
}

// Set compares what the texts mean, so 100ms does not conflict with 0.1s.
func (s *single) Set(text string) error {
	before := s.state()
	if err := s.Value.Set(text); err != nil {
		return err
	}
	if s.given && !reflect.DeepEqual(before, s.state()) {
		s.conflicts = true
		s.overridden = s.text
	}
	s.given = true
	s.text = text
	return nil
}

// state copies the value. Its String would not do, since some are empty for the sake of help.
func (s *single) state() any { return reflect.Indirect(reflect.ValueOf(s.Value)).Interface() }

// WatchRepeats prepares cmd and the commands below it for [Conflicts].
func WatchRepeats(cmd *cobra.Command) {
	watch := func(flag *pflag.Flag) {
		_, isList := flag.Value.(pflag.SliceValue)
		_, isWatched := flag.Value.(*single)
		isSwitch := flag.NoOptDefVal != ""
		if !isList && !isWatched && !isSwitch {
			flag.Value = &single{Value: flag.Value}
		}
	}
	cmd.Flags().VisitAll(watch)
	cmd.PersistentFlags().VisitAll(watch)
	for _, sub := range cmd.Commands() {
		WatchRepeats(sub)
	}
}

// Conflicts returns a warning for each flag that takes one value, and was given different ones.
func Conflicts(cmd *cobra.Command) []string {
	var warnings []string
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		if s, ok := flag.Value.(*single); ok && s.conflicts {
			warnings = append(warnings, fmt.Sprintf("--%s takes one value, but was given %q and %q; the last is used",
				flag.Name, s.overridden, s.text))
		}
	})
	return warnings
}
