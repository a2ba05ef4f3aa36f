//go:build unix

package cli_test

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/creack/pty"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/aego-tools/aego/internal/cli"
	"github.com/aego-tools/aego/internal/term"
	"github.com/aego-tools/aego/validate"
)

// inTerminal returns what a command line shows in a terminal of that width.
func inTerminal(t *testing.T, columns int, line string) string {
	screen, device, err := pty.Open()
	require.NoError(t, err)
	defer screen.Close()
	require.NoError(t, pty.Setsize(screen, &pty.Winsize{Rows: 24, Cols: uint16(columns)}))
	shown := make(chan []byte)
	go func() {
		text, _ := io.ReadAll(screen) // it ends in an error once the device is closed
		shown <- text
	}()
	cli.Main(append([]string{"aego", "--color", "never"}, strings.Fields(line)...), strings.NewReader(""), device, device)
	require.NoError(t, device.Close())
	return strings.ReplaceAll(string(<-shown), "\r\n", "\n")
}

func TestOutputFitsTheTerminal(t *testing.T) {
	folder, err := filepath.Abs(repo + "/testdata")
	require.NoError(t, err)
	samples := os.DirFS(folder)
	t.Chdir(t.TempDir())
	require.NoError(t, os.CopyFS(".", samples))
	write(t, "bad/project.aego", `project version=1 { module="game" name="`+strings.Repeat("long ", 20)+
		`" window { width="800" } engine { fixedHz=60 } engine { maxFixedSteps=8 } }`)
	write(t, "fps.csv", "time_s,fps\n1,60\n2,60\n3,8\n4,60\n")
	write(t, "x.scenario.aego", `scenario { traces=["trace.json", "fps.csv", "no*.csv"] budget { maxLost=0 } }`+"\n")
	const long = "--pattern 60fps*4000,58ms,60fps*45,58ms,60fps*900,13fps*900,60fps*900,0.4s"
	commands := []string{
		"--help", "check --help", "config set --help", "simulate --help", "tune --help", "compare --help", "verify --help", "completion --help",
		"check bad", "config show", "explain", "explain spiral", "explain scenario.budget", "explain engine.fixedHz", "run", "simulate",
		"simulate --trace hitch.csv", "simulate --trace trace.json --frames 20:22", "simulate --trace fps.csv --max-lost 1s",
		"simulate --pattern 60fps*30 --scenario pause-menu.scenario.aego", "simulate --model unity --trace hitch.csv",
		"simulate --summary --until 9m " + long, "simulate " + long,
		"tune --trace hitch.csv", "compare --trace hitch.csv aego unity wyrd", "verify",
	}
	for _, rule := range validate.RuleNames() {
		commands = append(commands, "explain "+rule)
	}
	for _, columns := range []int{64, 80, 150} {
		for _, command := range commands {
			for line := range strings.Lines(inTerminal(t, columns, command)) {
				// What is to be pasted is never broken, nor is one long word.
				isWhole := strings.Contains(line, "  aego ") || strings.Contains(line, "60fps*4000,")
				if !isWhole {
					assert.LessOrEqual(t, term.Width(strings.TrimRight(line, "\n")), min(columns, 100), "%s:\n%s", command, line)
				}
			}
		}
	}
}

func TestAWideTerminalShowsWhatAPipeDoes(t *testing.T) {
	command := "simulate " + repo + "/testdata --pattern 60fps*3,1s"
	piped, _ := run(strings.Fields(command)...)
	assert.Equal(t, piped, inTerminal(t, 150, command))
}
