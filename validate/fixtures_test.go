package validate_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/internal/words"
)

var update = flag.Bool("update", false, "rewrite testdata/messages.golden")

// A fixture is a line of testdata: `BODY <- DIAGNOSTICS => FIXED`. BODY stands in
// a root block of its own, and `3×x` is `x, x, x`.
type fixture struct {
	body  string
	src   string // the body in its root block
	want  string // severities and rules
	fixed string // src after every fix; empty if that is not checked
}

func fixtures(t require.TestingT) []fixture {
	paths, err := filepath.Glob("testdata/*.txt")
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	var all []fixture
	for _, path := range paths {
		data, err := os.ReadFile(path)
		require.NoError(t, err)
		for line := range strings.Lines(expandRepeats(string(data))) {
			body, rest, _ := strings.Cut(line, " <- ")
			want, fixed, _ := strings.Cut(rest, " => ")
			all = append(all, fixture{
				body:  strings.TrimSpace(body),
				src:   inRootBlock(path, body),
				want:  strings.TrimSpace(want),
				fixed: inRootBlock(path, fixed),
			})
		}
	}
	return all
}

var repeat = regexp.MustCompile(`(\d+)×("[^"]*"|\w+ [\w-]+)`)

func expandRepeats(text string) string {
	return repeat.ReplaceAllStringFunc(text, func(match string) string {
		count, item, _ := strings.Cut(match, "×")
		n, _ := strconv.Atoi(count)
		return strings.Join(slices.Repeat([]string{item}, n), ", ")
	})
}

func inRootBlock(path, body string) string {
	body = strings.TrimSpace(body)
	switch {
	case body == "":
		return ""
	case filepath.Base(path) == "scenario.txt":
		return "scenario {\n  " + body + "\n}\n"
	case filepath.Base(path) == "input.txt": // its actions would each need a context, beside what they test
		return "project {\n  module=\"game\"\n  lint { ignore=[\"unlisted-action\"] }\n  " + body + "\n}\n"
	case strings.HasPrefix(body, "module="):
		return "project {\n  " + body + "\n}\n"
	}
	return "project {\n  module=\"game\"\n  " + body + "\n}\n"
}

func TestFixtures(t *testing.T) {
	for _, c := range fixtures(t) {
		assert.Equal(t, c.want, names(check(t, c.src)), c.src)
		if c.fixed != "" {
			assert.Equal(t, c.fixed, fix(t, c.src, true))
		}
	}
}

// TestMessages pins the words, the place and the fix of each fixture's diagnostics.
func TestMessages(t *testing.T) {
	const golden = "testdata/messages.golden"
	var got strings.Builder
	for _, c := range fixtures(t) {
		diagnostics := check(t, c.src)
		if len(diagnostics) > 0 {
			fmt.Fprintf(&got, "%.160s\n", c.body)
		}
		for _, d := range diagnostics {
			got.WriteString(describe(c.src, d))
		}
	}
	if *update {
		require.NoError(t, os.WriteFile(golden, []byte(got.String()), 0o600))
	}
	want, err := os.ReadFile(golden)
	require.NoError(t, err)
	assert.Equal(t, string(want), got.String(), "if the change is meant, run `go test ./validate -update`")
}

func describe(src string, d aegofile.Diagnostic) string {
	textAt := func(r aegofile.Range) string { return words.Excerpt(src[r.Start:r.End]) }
	text := fmt.Sprintf("  %s: %s\n    help: %s\n", textAt(d.Range), d.Message, d.Help)
	for _, other := range d.Related {
		text += fmt.Sprintf("    see %s: %s\n", textAt(other.Range), other.Message)
	}
	if d.Fix != nil {
		text += "    fix: " + d.Fix.Title + "\n"
	}
	return text
}
