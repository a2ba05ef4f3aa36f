package term

import (
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestCleanLinesKeepsTabsAndLineEnds(t *testing.T) {
	assert.Equal(t, "a\tb\r\n \\x3a:c\\x1b\n", CleanLines("a\tb\r\n ::c\x1b\n"))
	assert.Equal(t, `::a ##vso\x5b \u200b`, CleanMidLine("::a ##vso[ \u200b"))
}

func TestShortenCountsColumns(t *testing.T) {
	assert.Equal(t, "abcd", Shorten("abcd", 4))
	assert.Equal(t, "abc…", Shorten("abcde", 4))
	assert.Equal(t, "月…", Shorten("月月月", 4))
	assert.Equal(t, "  月", PadLeft("月", 4))
}

func TestWrapKeepsANumberWithItsUnit(t *testing.T) {
	assert.Equal(t, []string{"aa bb", "cc"}, Wrap("aa bb cc", 5))
	assert.Equal(t, []string{"took", "16 ms,", "a (b)"}, Wrap("took 16 ms, a (b)", 8))
	assert.Equal(t, []string{"a ::b"}, Wrap("a ::b", 2))
}

func TestFactsWrapBesideTheirLabel(t *testing.T) {
	long := strings.Repeat("x", 89)
	var out strings.Builder
	WriteFacts(&out, Style{}, Strong, Facts{{"Label", long + " y\x1b"}})
	assert.Equal(t, "Label     "+long+"\n          y\\x1b\n", out.String())
}

func TestPaint(t *testing.T) {
	assert.Equal(t, "\x1b[1;31mx\x1b[0m", NewStyle(true).Paint(Bad, "x"))
	assert.Equal(t, "\x1b[32mx\x1b[0m", NewStyle(true).Paint(Good, "x"))
	assert.Equal(t, "x", NewStyle(false).Paint(Bad, "x"))
}

func TestACommandBreaksBetweenItsArguments(t *testing.T) {
	const command = `aego simulate --pattern "60fps*9 1s" --trace 'a b.csv'`
	want := []string{`aego simulate \`, `  --pattern "60fps*9 1s" \`, `  --trace 'a b.csv'`}
	if runtime.GOOS == "windows" {
		want = []string{command}
	}
	assert.Equal(t, want, BreakCommand(command, 30))
}

func TestJSONStringsCannotActOnATerminalOrARunner(t *testing.T) {
	cases := []struct{ text, want string }{
		{"a<b", `"a<b"`},
		{`a"b`, `"a\"b"`},
		{`a\b`, `"a\\b"`},
		{"\x1b", `"\u001b"`},
		{"##[group]", `"#\u0023[group]"`},
		{"é\u202e\u009b", `"é\u202e\u009b"`},
	}
	for _, c := range cases {
		assert.Equal(t, c.want, string(JSON(c.text)))
		assert.Equal(t, c.want, string(AppendJSONString(nil, []byte(c.text))))
	}
}
