package cli_test

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/stretchr/testify/require"

	"github.com/aego-tools/aego/internal/cli"
)

const repo = "../.."

var update = flag.Bool("update", false, "rewrite expected output and generated files")

func TestMain(m *testing.M) {
	// The expected tables are drawn in Unicode, whatever the console's code page. A script may choose otherwise.
	if _, isSet := os.LookupEnv("AEGO_ASCII"); !isSet {
		_ = os.Setenv("AEGO_ASCII", "0") // it fails only on a bad name
	}
	main := func() { os.Exit(cli.Main(os.Args, os.Stdin, os.Stdout, os.Stderr)) }
	testscript.Main(m, map[string]func(){"aego": main, "aego-tools": main, "game": fakeGame, "base": fakeGame})
}

// run runs a command line in this process.
func run(args ...string) (stdout string, code int) {
	var out bytes.Buffer
	code = cli.Main(append([]string{"aego"}, args...), strings.NewReader(""), &out, io.Discard)
	return out.String(), code
}

func TestScripts(t *testing.T) {
	engineTrace, err := filepath.Abs(repo + "/testdata/trace.json")
	require.NoError(t, err)
	testscript.Run(t, testscript.Params{
		Dir:           "testdata",
		UpdateScripts: *update,
		Setup: func(env *testscript.Env) error {
			env.Setenv("GORACE", "atexit_sleep_ms=0") // or each command takes a second under -race
			env.Setenv("ENGINE_TRACE", engineTrace)
			return nil
		},
		Condition: func(name string) (bool, error) {
			if name != "links" {
				return false, fmt.Errorf("unknown condition %q", name)
			}
			return canLink(t), nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits":   scriptExits,
			"repeat":  scriptRepeat,
			"crlf":    scriptCRLF,
			"replace": scriptReplace,
			"slashes": scriptSlashes,
		},
	})
}

// canLink reports whether a symbolic link can be made. Windows allows it to few, and Wine only pretends.
func canLink(t *testing.T) bool {
	link := filepath.Join(t.TempDir(), "link")
	_ = os.Symlink(".", link)
	_, err := os.Lstat(link)
	return err == nil
}

// windowsPath matches a relative path with backslashes, and the quotes that those earn it in a command.
var windowsPath = regexp.MustCompile(`"?([\w.-]+(?:\\[\w.-]+)+)"?`)

// withSlashes writes the paths in some output as they are on other systems.
func withSlashes(output string) string {
	if filepath.Separator == '/' {
		return output
	}
	return windowsPath.ReplaceAllStringFunc(output, func(path string) string { return filepath.ToSlash(strings.Trim(path, `"`)) })
}

// scriptSlashes is `slashes`, which applies withSlashes to the last command's output.
func scriptSlashes(ts *testscript.TestScript, _ bool, _ []string) {
	stdout := ts.ReadFile("stdout")
	stderr := ts.ReadFile("stderr")
	fmt.Fprint(ts.Stdout(), withSlashes(stdout))
	fmt.Fprint(ts.Stderr(), withSlashes(stderr))
}

// scriptExits is `exits CODE PROGRAM ARG...`, which requires that exit code.
func scriptExits(ts *testscript.TestScript, _ bool, args []string) {
	code := 0
	err := ts.Exec(args[1], args[2:]...)
	var exit *exec.ExitError
	if errors.As(err, &exit) {
		code = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d", code)
	}
}

// scriptRepeat is `repeat FILE COUNT TEXT [BEFORE AFTER]`, which writes a large file.
func scriptRepeat(ts *testscript.TestScript, _ bool, args []string) {
	count, err := strconv.Atoi(args[1])
	ts.Check(err)
	content := strings.Repeat(args[2], count)
	if around := args[3:]; len(around) > 0 {
		content = around[0] + content + strings.Join(around[1:], "")
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(content), 0o600))
}

// scriptReplace is `replace FILE OLD NEW`, which replaces every OLD in a file.
func scriptReplace(ts *testscript.TestScript, _ bool, args []string) {
	content := strings.ReplaceAll(ts.ReadFile(args[0]), args[1], args[2])
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(content), 0o600))
}

// scriptCRLF is `crlf FILE`, which gives a file the line ends of Windows.
func scriptCRLF(ts *testscript.TestScript, _ bool, args []string) {
	content := strings.ReplaceAll(ts.ReadFile(args[0]), "\n", "\r\n")
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(content), 0o600))
}
