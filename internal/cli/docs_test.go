package cli_test

import (
	"bytes"
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/aego-tools/aego/internal/cli"
)

var (
	fenced      = regexp.MustCompile("(?ms)^```(\\w+)( [\\w./-]+)?\n(.*?)^```$")
	aegoLine    = regexp.MustCompile(`(?m)^(?:\$ |\s*)(?:aego|go run \./cmd/aego) ([^#>\n]*)`)
	word        = regexp.MustCompile(`"[^"]*"|\S+`)
	heading     = regexp.MustCompile(`(?m)^#+ (.*)$`)
	punctuation = regexp.MustCompile(`[^\w -]`)
	link        = regexp.MustCompile(`\]\(([\w./-]*)(?:#([\w-]+))?\)`)
)

// transcript runs a line of a manual, and returns all that a terminal would show.
func transcript(line string) (string, int) {
	args := word.FindAllString("aego "+aegoLine.FindStringSubmatch(line)[1], -1)
	for i := range args {
		args[i] = strings.Trim(args[i], `"`)
	}
	var out bytes.Buffer
	code := cli.Main(args, strings.NewReader(""), &out, &out)
	return withSlashes(out.String()), code
}

// checkBlock runs a fenced block and returns what it should hold. A block whose
// fence names a file is saved as that file, for the blocks after it.
func checkBlock(t *testing.T, language, file, body string) string {
	switch {
	case file != "":
		write(t, file, body)
	case language == "console":
		var shown strings.Builder
		for line := range strings.Lines(body) {
			if strings.HasPrefix(line, "$ ") {
				out, _ := transcript(line)
				shown.WriteString(line + out)
			}
		}
		return shown.String()
	case language == "sh":
		for _, line := range aegoLine.FindAllString(body, -1) {
			out, code := transcript(line)
			assert.Zero(t, code, "%s\n%s", line, out)
		}
	}
	return body
}

// anchorsOf returns what a link may name of a page, as GitHub spells its headings.
func anchorsOf(page string) []string {
	var anchors []string
	for _, match := range heading.FindAllStringSubmatch(page, -1) {
		words := punctuation.ReplaceAllString(strings.ToLower(match[1]), "")
		anchors = append(anchors, strings.ReplaceAll(words, " ", "-"))
	}
	return anchors
}

func TestTheManualIsTrue(t *testing.T) {
	root, err := filepath.Abs(repo)
	require.NoError(t, err)
	pages, err := filepath.Glob(filepath.Join(root, "docs", "*.md"))
	require.NoError(t, err)
	for _, page := range append(pages, filepath.Join(root, "README.md")) {
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Chdir(t.TempDir())
			require.NoError(t, os.CopyFS("testdata", os.DirFS(filepath.Join(root, "testdata"))))
			text := read(t, page)
			for _, target := range link.FindAllStringSubmatch(text, -1) {
				linked := read(t, filepath.Join(filepath.Dir(page), cmp.Or(target[1], filepath.Base(page))))
				if anchor := target[2]; anchor != "" {
					assert.Contains(t, anchorsOf(linked), anchor, "in %s", target[0])
				}
			}
			want := fenced.ReplaceAllStringFunc(text, func(block string) string {
				parts := fenced.FindStringSubmatch(block)
				language := parts[1]
				file := parts[2] // with the space before it
				body := checkBlock(t, language, strings.TrimSpace(file), parts[3])
				return "```" + language + file + "\n" + body + "```"
			})
			if *update {
				write(t, page, want)
			}
			assert.Equal(t, want, read(t, page), "run this package's tests with -update")
		})
	}
}

func TestTheManualShowsTheSampleGamesLogger(t *testing.T) {
	const logger = "testdata/scripts/framelog/framelog.aes"
	block := "```aes " + logger + "\n" + read(t, filepath.Join(repo, logger)) + "```\n"
	assert.Contains(t, read(t, filepath.Join(repo, "docs", "recording.md")), block)
}

func TestTheFirstExampleFitsAScreen(t *testing.T) {
	example := fenced.FindStringSubmatch(read(t, filepath.Join(repo, "README.md")))[3]
	assert.Contains(t, example, "Verdict")
	assert.Less(t, strings.Count(example, "\n"), 30, "the next prompt needs a line too")
}
