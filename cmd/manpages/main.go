// Command manpages writes a man page for each of aego's commands. It is a
// program of its own so that the Markdown renderer is not linked into aego.
//
// Usage:
//
//	go run ./cmd/manpages VERSION FOLDER
package main

import (
	"cmp"
	"log"
	"os"
	"regexp"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/cobra/doc"
	"github.com/spf13/pflag"

	"github.com/aego-tools/aego/internal/cli"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 3 {
		log.Fatal("usage: manpages VERSION FOLDER")
	}
	if err := writePages(os.Args[1], os.Args[2]); err != nil {
		log.Fatal(err)
	}
}

func writePages(version, folder string) error {
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return err
	}
	root := cli.Describe()
	root.DisableAutoGenTag = true
	root.InitDefaultVersionFlag()
	toMarkdown(root)
	return doc.GenManTree(root, &doc.GenManHeader{Source: "aego-tools " + version}, folder)
}

// toMarkdown rewrites the plain-text help of cmd and its subcommands as Markdown, which cobra/doc expects.
// Examples stay as they are, because it puts them in a code block.
func toMarkdown(cmd *cobra.Command) {
	cmd.Long = escapeParagraphs(cmp.Or(cmd.Long, cmd.Short))
	cmd.Short = escape(cmd.Short)
	cmd.Use = escape(cmd.Use)
	if cmd.HasAvailableSubCommands() {
		cmd.Use += " COMMAND"
		cmd.Long += commandsSection(cmd)
	}
	cmd.InitDefaultHelpFlag()
	cmd.Use += " [flags]"
	cmd.Long += flagsSection("OPTIONS", cmd.LocalFlags())
	cmd.Long += flagsSection("OPTIONS INHERITED FROM PARENT COMMANDS", cmd.InheritedFlags())
	for _, sub := range cmd.Commands() {
		toMarkdown(sub)
	}
	// cobra/doc would list the flags again, with quoted placeholders and with switches as --fix[=false].
	cmd.LocalFlags().VisitAll(func(flag *pflag.Flag) { flag.Hidden = true })
}

// flagsSection lists the flags as --help does. It is empty if there are none.
func flagsSection(heading string, flags *pflag.FlagSet) string {
	if !flags.HasAvailableFlags() {
		return ""
	}
	section := "\n\n# " + heading
	flags.VisitAll(func(flag *pflag.Flag) {
		if flag.Hidden {
			return
		}
		label := "**--" + flag.Name + "**"
		if flag.Shorthand != "" {
			label = "**-" + flag.Shorthand + "**, " + label
		}
		placeholder, usage := cli.FlagHelp(flag)
		if placeholder != "" {
			label += "=" + escape(placeholder)
		}
		section += "\n\n" + label + "\n\n> " + escape(usage) // a block quote is indented below the flag
	})
	return section
}

// commandsSection says what each subcommand does. cobra/doc gives only their names.
func commandsSection(cmd *cobra.Command) string {
	section := "\n\n# COMMANDS"
	for _, sub := range cmd.Commands() {
		if sub.IsAvailableCommand() {
			section += "\n\n**" + sub.Name() + "**\n\n> " + escape(sub.Short)
		}
	}
	return section
}

// escapeParagraphs makes a code block of each indented paragraph, and escapes the others.
func escapeParagraphs(text string) string {
	paragraphs := strings.Split(text, "\n\n")
	for i, paragraph := range paragraphs {
		if strings.HasPrefix(paragraph, " ") {
			paragraphs[i] = "```\n" + paragraph + "\n```"
		} else {
			paragraphs[i] = escape(strings.ReplaceAll(paragraph, "\n", " "))
		}
	}
	return strings.Join(paragraphs, "\n\n")
}

var markup = regexp.MustCompile("[\\\\`*_\\[\\]<>]")

func escape(text string) string { return markup.ReplaceAllString(text, `\$0`) }
