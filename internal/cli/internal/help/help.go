// Package help writes a command's --help to fit the terminal. Its headings are cobra's own,
// from which the man pages are made.
package help

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/aego-tools/aego/internal/term"
)

const indent = "  "

// Write lays out the help of cmd in that many columns. In its description, a blank line
// parts paragraphs, and one that is indented is kept as it is.
func Write(w io.Writer, cmd *cobra.Command, width int) {
	for paragraph := range strings.SplitSeq(cmp.Or(cmd.Long, cmd.Short), "\n\n") {
		if !strings.HasPrefix(paragraph, indent) {
			paragraph = strings.Join(term.Wrap(strings.ReplaceAll(paragraph, "\n", " "), width), "\n")
		}
		fmt.Fprintf(w, "%s\n\n", paragraph)
	}
	usage := cmd.UseLine()
	if cmd.HasAvailableSubCommands() {
		usage = cmd.CommandPath() + " COMMAND"
	}
	fmt.Fprintf(w, "Usage:\n%s%s\n", indent, strings.Join(term.Wrap(usage, width-2*len(indent)), "\n"+indent+indent))
	if cmd.Example != "" {
		fmt.Fprint(w, "\nExamples:\n")
	}
	for example := range strings.Lines(cmd.Example) {
		lines := term.BreakCommand(strings.TrimSpace(example), width-len(indent))
		fmt.Fprintln(w, indent+strings.Join(lines, "\n"+indent))
	}
	writeList(w, "Available Commands", commandsOf(cmd), width)
	writeList(w, "Flags", flagsOf(cmd.LocalFlags()), width)
	writeList(w, "Global Flags", flagsOf(cmd.InheritedFlags()), width)
	if cmd.HasAvailableSubCommands() {
		fmt.Fprintf(w, "\nUse \"%s COMMAND --help\" for more.\n", cmd.CommandPath())
	}
}

func commandsOf(cmd *cobra.Command) term.Facts {
	var commands term.Facts
	for _, sub := range cmd.Commands() {
		if sub.IsAvailableCommand() {
			commands.Add(sub.Name(), sub.Short)
		}
	}
	return commands
}

func flagsOf(flags *pflag.FlagSet) term.Facts {
	var list term.Facts
	flags.VisitAll(func(flag *pflag.Flag) {
		name := "    --" + flag.Name
		if flag.Shorthand != "" {
			name = "-" + flag.Shorthand + ", --" + flag.Name
		}
		value, usage := pflag.UnquoteUsage(flag)
		if preset := flag.DefValue; preset != "" && preset != "false" && preset != "[]" {
			usage += " (default " + preset + ")"
		}
		list.Add(strings.TrimRight(name+" "+value, " "), usage)
	})
	return list
}

// writeList puts each text beside its label or, where that leaves too little room, below it.
func writeList(w io.Writer, heading string, list term.Facts, width int) {
	const gap, leastRoom, hangingMargin = 3, 30, 10
	if len(list) == 0 {
		return
	}
	margin := 0
	for _, entry := range list {
		margin = max(margin, len(indent+entry.Label)+gap)
	}
	if width-margin < leastRoom {
		margin = min(margin, hangingMargin)
	}
	fmt.Fprintf(w, "\n%s:\n", heading)
	for _, entry := range list {
		lead := indent + entry.Label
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
