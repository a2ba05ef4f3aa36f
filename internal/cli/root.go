package cli

import (
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/aego-tools/aego/internal/words"
)

// version is set by the linker in a release.
var version string

func currentVersion() string {
	if version != "" {
		return version
	}
	info, ok := debug.ReadBuildInfo()
	if !ok || info.Main.Version == "" || info.Main.Version == "(devel)" {
		return "devel"
	}
	return info.Main.Version
}

// engineCommands belong to the engine's own program, which is called aego too.
var engineCommands = []string{"run", "edit", "new", "export"}

// rootCommand returns the commands that those arguments may need.
func (a *app) rootCommand(args []string) *cobra.Command {
	cobra.MousetrapHelpText = "" // otherwise cobra refuses to run when started from Windows Explorer
	root := group(&cobra.Command{
		Use:   a.name,
		Short: "Check an Aego project file, and replay frame times through the engine's clock",
		Long: "Check an Aego project file, and replay frame times through the engine's clock.\n" +
			"This is an independent tool, not the engine's own program of the same name.\n\n" +
			"Exit codes: 0 fine; 1 the input has problems or a budget is broken; 2 the command could not run.",
		Example:       a.examples("check --strict", "simulate --trace hitch.csv", "simulate --pattern \"60fps*7 1s 60fps*8\""),
		Version:       currentVersion(),
		SilenceUsage:  true,
		SilenceErrors: true,
		PersistentPreRun: func(cmd *cobra.Command, _ []string) {
			a.warn(repeatWarnings(cmd)...)
		},
	})
	root.SetVersionTemplate("{{.Name}} {{.Version}} (aego-tools)\n")
	root.SetIn(a.stdin)
	root.SetOut(a.out)
	root.SetErr(a.stderr)
	root.SetHelpFunc(func(cmd *cobra.Command, _ []string) { writeHelp(a.out, cmd, a.style(a.stdout).Width()) })
	root.SetFlagErrorFunc(flagError)
	root.CompletionOptions.DisableDefaultCmd = true
	colorOptions := []string{"auto", "always", "never"}
	a.color = addChoice(root, root.PersistentFlags(), "color", "colour the output", "auto", colorOptions)
	root.AddCommand(a.checkCommand())
	// check runs on every commit, and the flags of the others would take a twentieth of its time.
	if optionalArg(args, 0) != "check" {
		a.addOtherCommands(root)
	}
	watchRepeats(root)
	return root
}

func (a *app) addOtherCommands(root *cobra.Command) {
	root.AddCommand(
		a.fmtCommand(),
		a.configCommand(),
		a.explainCommand(),
		a.schemaCommand(),
		a.simulateCommand(),
		a.compareCommand(),
		a.tuneCommand(),
		a.verifyCommand(),
		a.lspCommand(),
		a.completionCommand(),
	)
	for _, name := range engineCommands {
		root.AddCommand(a.engineCommand(name))
	}
}

// engineCommand returns a hidden command that tells the user it belongs to the engine.
func (a *app) engineCommand(name string) *cobra.Command {
	return &cobra.Command{
		Use:                name,
		Hidden:             true,
		DisableFlagParsing: true,
		RunE: func(*cobra.Command, []string) error {
			advice := ""
			if a.name == "aego" {
				advice = ". To have both on the PATH, rename this one to aego-tools"
			}
			return fmt.Errorf("%q is a command of the Aego engine's own `aego` program; "+
				"this is aego-tools, which checks project files and replays traces%s", name, advice)
		},
	}
}

// flagError explains a mistake in the flags, and what to do about it.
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
		cmd.Flags().VisitAll(func(flag *pflag.Flag) { names = append(names, flag.Name) })
		if near := words.Guess(unknown.GetSpecifiedName(), names); near != "" {
			return fmt.Errorf("%w; did you mean --%s?", err, near)
		}
	}
	return fmt.Errorf("%w; see `%s --help`", err, cmd.CommandPath())
}

// group makes cmd refuse an unknown subcommand. By default cobra prints help for it and exits 0.
func group(cmd *cobra.Command) *cobra.Command {
	cmd.Args = cobra.ArbitraryArgs
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 && !cmd.HasParent() {
			return cmd.Help()
		}
		return noSuchCommand(cmd, args)
	}
	return cmd
}

func noSuchCommand(cmd *cobra.Command, args []string) error {
	var names []string
	for _, sub := range visibleCommands(cmd) {
		names = append(names, sub.Name())
	}
	if len(args) == 0 {
		return fmt.Errorf("%s needs one of its commands: %s", cmd.Name(), strings.Join(names, ", "))
	}
	if near := words.Guess(args[0], names); near != "" {
		return fmt.Errorf("there is no command %q; did you mean `%s %s`?", args[0], cmd.CommandPath(), near)
	}
	message := fmt.Sprintf("there is no command %q; the commands are %s", args[0], strings.Join(names, ", "))
	if !cmd.HasParent() {
		message += ". (This is aego-tools; the engine's own `aego` has others.)"
	}
	return errors.New(message)
}

func visibleCommands(cmd *cobra.Command) []*cobra.Command {
	return slices.DeleteFunc(slices.Clone(cmd.Commands()), func(sub *cobra.Command) bool { return !sub.IsAvailableCommand() })
}

// examples returns the command lines as help shows them, under the name of this binary.
func (a *app) examples(lines ...string) string {
	lines = slices.Clone(lines)
	for i, line := range lines {
		lines[i] = "  " + a.name + " " + line
	}
	return strings.Join(lines, "\n")
}

// argsBetween allows from least to most arguments, and otherwise shows the usage line.
func argsBetween(least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		switch {
		case len(args) < least:
			return fmt.Errorf("too few arguments; usage: %s", cmd.UseLine())
		case len(args) > most:
			return fmt.Errorf("unexpected argument %q; usage: %s", args[most], cmd.UseLine())
		}
		return nil
	}
}

// optionalArg returns argument i, or "".
func optionalArg(args []string, i int) string {
	if i < len(args) {
		return args[i]
	}
	return ""
}
