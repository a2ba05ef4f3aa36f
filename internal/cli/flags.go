package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/aego-tools/aego/internal/words"
)

// A flagValue is the value of a flag that is read by a parse function.
type flagValue[T any] struct {
	value       T
	given       bool
	placeholder string // stands for the value in help
	parse       func(text string) (T, error)
}

// define adds the flag to a set. The value stays as it is unless the flag is given.
func (v *flagValue[T]) define(flags *pflag.FlagSet, name, placeholder string, parse func(string) (T, error), usage string) {
	v.placeholder = placeholder
	v.parse = parse
	flags.Var(v, name, usage)
}

func (v *flagValue[T]) Type() string { return v.placeholder }

// String is empty until the flag is given, so that help shows no default.
func (v *flagValue[T]) String() string {
	if !v.given {
		return ""
	}
	return fmt.Sprint(v.value)
}

func (v *flagValue[T]) Set(text string) error {
	value, err := v.parse(text)
	if err != nil {
		return err
	}
	v.value = value
	v.given = true
	return nil
}

// or returns the value if the flag was given, and otherwise the fallback.
func (v *flagValue[T]) or(fallback T) T {
	if v.given {
		return v.value
	}
	return fallback
}

// A choiceFlag takes one of a fixed list of names.
type choiceFlag = flagValue[string]

// addChoice adds a choiceFlag to flags, which belong to cmd. The default may be empty.
func addChoice(cmd *cobra.Command, flags *pflag.FlagSet, name, usage, defaultValue string, options []string) *choiceFlag {
	choice := &choiceFlag{value: defaultValue}
	parse := func(text string) (string, error) { return text, requireOneOf(text, options) }
	choice.define(flags, name, "NAME", parse, usage+": "+strings.Join(options, ", "))
	flags.Lookup(name).DefValue = defaultValue
	completeWords(cmd, name, func() []string { return options })
	return choice
}

// addFormat adds --format. The first of the formats is the default.
func addFormat(cmd *cobra.Command, formats ...string) *choiceFlag {
	return addChoice(cmd, cmd.Flags(), "format", "output format", formats[0], formats)
}

func requireOneOf(text string, options []string) error {
	if !slices.Contains(options, text) {
		return fmt.Errorf("%q is not one of %s", text, strings.Join(options, ", "))
	}
	return nil
}

// checkIgnored refuses a name in --ignore that is not a known one. The error
// suggests the closest name, or gives the advice if none is close.
func checkIgnored(names, known []string, noun, advice string) error {
	for _, name := range names {
		if slices.Contains(known, name) {
			continue
		}
		if near := words.Guess(name, known); near != "" {
			advice = "did you mean " + near + "?"
		}
		return fmt.Errorf("--ignore: there is no %s %q; %s", noun, name, advice)
	}
	return nil
}

// exclusive returns an error if more than one of the flags was given.
func exclusive(cmd *cobra.Command, names ...string) error {
	given := givenFlags(cmd, names)
	if len(given) > 1 {
		return fmt.Errorf("--%s and --%s cannot be used together; choose one", given[0], given[1])
	}
	return nil
}

// onlyWith returns an error if one of the flags was given without the required one. The
// caller says whether that is present, because a scenario can stand in for some flags.
func onlyWith(cmd *cobra.Command, required string, isPresent bool, names ...string) error {
	given := givenFlags(cmd, names)
	if len(given) > 0 && !isPresent {
		return fmt.Errorf("--%s works only with --%s", given[0], required)
	}
	return nil
}

func givenFlags(cmd *cobra.Command, names []string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !cmd.Flags().Changed(name) })
}

// A singleValue wraps a flag that takes one value, to notice when it is given two different ones.
type singleValue struct {
	pflag.Value
	texts    []string // as typed
	conflict int      // the index of the last text that changed an earlier value, or 0
}

// Set compares parsed values, so 100ms does not conflict with 0.1s.
func (s *singleValue) Set(text string) error {
	before := s.String()
	if err := s.Value.Set(text); err != nil {
		return err
	}
	if s.String() != before {
		s.conflict = len(s.texts)
	}
	s.texts = append(s.texts, text)
	return nil
}

// typedText returns the value of a flag as the user last typed it.
func typedText(value pflag.Value) string {
	if s, ok := value.(*singleValue); ok && s.texts != nil {
		return s.texts[len(s.texts)-1]
	}
	return value.String()
}

// watchRepeats prepares cmd and its subcommands for [repeatWarnings].
func watchRepeats(cmd *cobra.Command) {
	watch := func(flag *pflag.Flag) {
		_, isList := flag.Value.(pflag.SliceValue)
		_, isWatched := flag.Value.(*singleValue)
		isSwitch := flag.NoOptDefVal != ""
		if !isList && !isWatched && !isSwitch {
			flag.Value = &singleValue{Value: flag.Value}
		}
	}
	cmd.Flags().VisitAll(watch)
	cmd.PersistentFlags().VisitAll(watch)
	for _, sub := range cmd.Commands() {
		watchRepeats(sub)
	}
}

// repeatWarnings returns a warning for each flag that takes one value and was given different ones.
func repeatWarnings(cmd *cobra.Command) []string {
	var warnings []string
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		if s, ok := flag.Value.(*singleValue); ok && s.conflict > 0 {
			warnings = append(warnings, fmt.Sprintf("--%s takes one value, but was given %q and %q; the last is used",
				flag.Name, s.texts[s.conflict-1], s.texts[len(s.texts)-1]))
		}
	})
	return warnings
}
