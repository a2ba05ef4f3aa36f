package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/cobra/doc"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// withoutZeroWidth removes the escape that roff needs before a dot, which prints nothing.
func withoutZeroWidth(page string) string { return strings.ReplaceAll(page, `\&`, "") }

func TestPagesShowPlaceholdersAndExamples(t *testing.T) {
	folder := t.TempDir()
	require.NoError(t, writePages("v1.2.3", folder))
	wanted := map[string][]string{
		"aego.1":            {"aego-tools v1.2.3", "aego COMMAND", "--version", "\nRun the language server"},
		"aego-check.1":      {"aego check [PATH...]", "DIR/...", `--format\fP=NAME`, "(default text)", "--fix\\fP\n", "--color"},
		"aego-config-set.1": {"aego config set KEY VALUE [PATH]"},
		"aego-simulate.1":   {"--trace\\fP=FILE\n", "--scale\\fP=X\n", `aego simulate --pattern "60fps*7 1s 60fps*8"`},
		"aego-verify.1":     {"each *.scenario.aego that", "\n    budget { maxStutter=5 minFrames=3400 }\n"},
	}
	for name, texts := range wanted {
		page, err := os.ReadFile(filepath.Join(folder, name))
		require.NoError(t, err)
		for _, text := range texts {
			assert.Contains(t, withoutZeroWidth(string(page)), text, name)
		}
	}
	assert.NoFileExists(t, filepath.Join(folder, "aego-run.1"), "hidden commands have no page")
}

func TestHelpIsNotReadAsMarkup(t *testing.T) {
	const text = "a *b* _c_ `d` <e> [f](g) games\\*.aego"
	cmd := &cobra.Command{Use: "x", Short: text, Long: text}
	cmd.Flags().Bool("flag", false, strings.ReplaceAll(text, "`d`", "`placeholder` `d`"))
	toMarkdown(cmd)
	var page strings.Builder
	require.NoError(t, doc.GenMan(cmd, nil, &page))
	inRoff := strings.ReplaceAll(text, `\`, `\\`)
	assert.Equal(t, 2, strings.Count(withoutZeroWidth(page.String()), inRoff), page.String())
	assert.Contains(t, page.String(), "a *b* _c_ placeholder `d` <e>")
}
