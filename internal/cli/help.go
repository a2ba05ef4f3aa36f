package cli

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/aego-tools/aego/internal/term"
)

const helpIndent = "  "

// writeHelp writes the help of cmd, wrapped to a width. Blank lines separate the
// paragraphs of a description, and an indented paragraph is not wrapped.
func writeHelp(w io.Writer, cmd *cobra.Command, width int) {
	for paragraph := range strings.SplitSeq(cmp.Or(cmd.Long, cmd.Short), "\n\n") {
		if !strings.HasPrefix(paragraph, helpIndent) {
			paragraph = strings.Join(term.Wrap(strings.ReplaceAll(paragraph, "\n", " "), width), "\n")
		}
		fmt.Fprintf(w, "%s\n\n", paragraph)
	}
	usage := cmd.UseLine()
	if cmd.HasAvailableSubCommands() {
		usage = cmd.CommandPath() + " COMMAND"
	}
	fmt.Fprintf(w, "Usage:\n%s%s\n", helpIndent, strings.Join(term.Wrap(usage, width-2*len(helpIndent)), "\n"+helpIndent+helpIndent))
	if cmd.Example != "" {
		fmt.Fprint(w, "\nExamples:\n")
	}
	for example := range strings.Lines(cmd.Example) {
		lines := term.BreakCommand(strings.TrimSpace(example), width-len(helpIndent))
		fmt.Fprintln(w, helpIndent+strings.Join(lines, "\n"+helpIndent))
	}
	writeHelpList(w, "Available Commands", commandList(cmd), width)
	writeHelpList(w, "Flags", flagList(cmd.LocalFlags()), width)
	writeHelpList(w, "Global Flags", flagList(cmd.InheritedFlags()), width)
	if cmd.HasAvailableSubCommands() {
		fmt.Fprintf(w, "\nUse \"%s COMMAND --help\" for more.\n", cmd.CommandPath())
	}
}

func commandList(cmd *cobra.Command) term.Facts {
	var commands term.Facts
	for _, sub := range visibleCommands(cmd) {
		commands.Add(sub.Name(), sub.Short)
	}
	return commands
}

func flagList(flags *pflag.FlagSet) term.Facts {
	var list term.Facts
	flags.VisitAll(func(flag *pflag.Flag) {
		name := "    --" + flag.Name
		if flag.Shorthand != "" {
			name = "-" + flag.Shorthand + ", --" + flag.Name
		}
		placeholder, usage := FlagHelp(flag)
		list.Add(strings.TrimRight(name+" "+placeholder, " "), usage)
	})
	return list
}

// FlagHelp returns the word that stands for a flag's value, if it takes one, and its description with its default.
func FlagHelp(flag *pflag.Flag) (placeholder, usage string) {
	placeholder, usage = pflag.UnquoteUsage(flag)
	if flag.DefValue != "" && flag.DefValue != "false" && flag.DefValue != "[]" {
		usage += " (default " + flag.DefValue + ")"
	}
	return placeholder, usage
}

// writeHelpList puts each text beside its label or, where that leaves too little room, below it.
func writeHelpList(w io.Writer, heading string, list term.Facts, width int) {
	const (
		gap          = 3
		minTextWidth = 30
		narrowMargin = 10
	)
	if len(list) == 0 {
		return
	}
	margin := 0
	for _, entry := range list {
		margin = max(margin, len(helpIndent+entry.Label)+gap)
	}
	if width-margin < minTextWidth {
		margin = min(margin, narrowMargin)
	}
	fmt.Fprintf(w, "\n%s:\n", heading)
	for _, entry := range list {
		lead := helpIndent + entry.Label
		if len(lead) >= margin {
			fmt.Fprintln(w, lead)
			lead = ""
		}
		for _, line := range term.Wrap(entry.Text, width-margin) {
			fmt.Fprintln(w, term.PadRight(lead, margin)+line)
			lead = ""
		}
	}
}
