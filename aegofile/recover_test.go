package aegofile_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// utf16LE and utf16BE encode ASCII text, without a byte-order mark.
func utf16LE(text string) string { return strings.Join(strings.Split(text, ""), "\x00") + "\x00" }

func utf16BE(text string) string { return "\x00" + strings.Join(strings.Split(text, ""), "\x00") }

// Each text is read as the whole one, and its one fix restores that.
func TestMistakesInStructure(t *testing.T) {
	const whole = "a {\n  b k=1 {\n    x=1\n  }\n  c {\n    y=2\n  }\n}\n"
	replace := func(old, with string) string { return strings.Replace(whole, old, with, 1) }
	for name, c := range map[string]struct {
		src, want string
		safe      bool
	}{
		"inner closer":      {src: replace("x=1\n  }", "x=1"), want: "2 missing-brace"},
		"last inner closer": {src: replace("y=2\n  }", "y=2"), want: "5 missing-brace"},
		"root closer":       {src: strings.TrimSuffix(whole, "}\n"), want: "1 missing-brace"},
		"opener":            {src: replace("k=1 {", "k=1"), want: "2 missing-brace"},
		"root opener":       {src: replace("a {", "a"), want: "1 missing-brace"},
		"extra closer":      {src: replace("  c {", "  }\n  c {"), want: "5 syntax"},
		"extra root closer": {src: replace("  c {", "}\n  c {"), want: "5 syntax"},
		"extra last closer": {src: whole + "}\n", want: "9 syntax"},
		"pasted section":    {src: replace("  c {\n    y=2\n  }", "}\nc {\n  y=2"), want: "6 outside-root", safe: true},
		"BOM":               {src: "\uFEFF" + whole, want: "1 encoding", safe: true},
		"UTF-16LE":          {src: "\xff\xfe" + utf16LE(whole), want: "1 encoding", safe: true},
		"UTF-16BE":          {src: "\xfe\xff" + utf16BE(whole), want: "1 encoding", safe: true},
		"unmarked UTF-16LE": {src: utf16LE(whole), want: "1 encoding", safe: true},
		"unmarked UTF-16BE": {src: utf16BE(whole), want: "1 encoding", safe: true},
	} {
		t.Run(name, func(t *testing.T) {
			f := parse(t, c.src)
			require.Equal(t, c.want, linesAndRules(f))
			assert.Equal(t, shape(parse(t, whole).Root), shape(f.Root))
			fix := f.Diagnostics[0].Fix
			assert.Equal(t, whole, apply(c.src, fix.Edits...))
			assert.Equal(t, c.safe, fix.Safe, "the fix is safe")
		})
	}
}

func TestRecovery(t *testing.T) {
	const conflict = "<<<<<<< ours\n x=1\n=======\n x=2\n>>>>>>> theirs\n"
	const indentedConflict = "  <<<<<<< ours\n  x=1\n  =======\n  x=2\n  >>>>>>> theirs\n"
	for _, c := range []struct{ src, want string }{
		{"", "1 empty-file"},
		{" \n", "1 empty-file"},
		{"a {\n  b {\n\tx=1\n  c {}\n}", "2 missing-brace"},
		{"a {\nb {\nx=1\nc {}\n}", "1 missing-brace"},
		{"a {\n  b\n  }\n}", "2 missing-brace"},
		{"a\nx=1\n}", "1 missing-brace"},
		{"a {\n" + indentedConflict + "}", "2 merge-conflict"},
		{"a {\n" + conflict + " y=\n}", "2 merge-conflict, 7 missing-value"},
		{"x=1\ny=2\n", "1 outside-root"},
		{"a {}\nx=1\ny=2\n", "2 outside-root"},
		{`{"a": 1, "b": 2}`, "1 syntax"},
		{"a {\n x=\n y: 2\n z\n w=.5\n}", "2 missing-value, 3 colon-for-equals, 4 missing-value, 5 bad-number"},
		{"a {\r\n x=\r\n y=\"b\r\n z=1\r\n}", "2 missing-value, 3 missing-quote"},
		{"a {\n x= /* one\n two */ b {}\n}", "2 missing-value, 2 comment"},
		{"a\n{\n b\n {\n x=1;\n }\n}", "5 stray-separator"},
		{"a {\n x=[\n 1,\n 2,\n ]\n y\n z=1 }", "4 stray-separator, 6 missing-value"},
		{"a {\n x=[1\n y=2;\n}", "2 missing-brace, 3 stray-separator"},
	} {
		assert.Equal(t, c.want, linesAndRules(parse(t, c.src)), c.src)
	}
}

func TestAnUnclosedBlockEndsWhereItsIndentationDoes(t *testing.T) {
	for src, want := range map[string]string{
		"a {\n  b {\n\tx=1\n  y=2\n}":  "a() {y=2 b() {x=1}}",
		"a {\n  b {\n  x=1\n  y=2\n}":  "a() {b() {x=1 y=2}}",
		"a {\n  b {\n  x=1\n  c {}\n}": "a() {b() {x=1} c() {}}",
	} {
		assert.Equal(t, want, shape(parse(t, src).Root), src)
	}
}

func TestIndentationIsIgnoredOnceTheBracesAddUp(t *testing.T) {
	f := parse(t, "a {\n  b {\n    x=1\n  c {\n    y=2\n  z=3\n  }\n}")
	assert.Equal(t, "2 missing-brace", linesAndRules(f))
	assert.Equal(t, "a() {b() {x=1} c() {y=2 z=3}}", shape(f.Root))
}

func TestBlocksAfterTheRoot(t *testing.T) {
	t.Run("one that the root has already is unsafe to move", func(t *testing.T) {
		f := parse(t, "a { b {} }\nb {}\n")
		assert.False(t, f.Diagnostics[0].Fix.Safe)
		assert.False(t, f.Root.Blocks[0].Outside)
		assert.True(t, f.Root.Blocks[1].Outside)
	})
	t.Run("an unclosed one is not moved", func(t *testing.T) {
		f := parse(t, "a {}\nb {\n")
		require.Equal(t, "2 missing-brace, 2 outside-root", linesAndRules(f))
		assert.Nil(t, f.Diagnostics[1].Fix)
	})
	t.Run("a second root is left out of the tree", func(t *testing.T) {
		f := parse(t, "a {}\na {}\n")
		assert.Nil(t, f.Diagnostics[0].Fix)
		assert.Empty(t, f.Root.Blocks)
	})
	t.Run("moving keeps CRLF", func(t *testing.T) {
		const src = "a {}\r\nb {\r\n  x=1\r\n}\r\n"
		fix := parse(t, src).Diagnostics[0].Fix
		assert.Equal(t, "a {\r\n  b {\r\n    x=1\r\n  }\r\n}\r\n", apply(src, fix.Edits...))
	})
}

func TestUTF16(t *testing.T) {
	t.Run("other mistakes have no fix until it is converted", func(t *testing.T) {
		f := parse(t, utf16LE("a { x: 1 }"))
		require.Equal(t, "1 encoding, 1 colon-for-equals", linesAndRules(f))
		assert.True(t, f.Transcoded)
		assert.Nil(t, f.Diagnostics[1].Fix)
	})
	t.Run("converting is unsafe if it loses bytes", func(t *testing.T) {
		const halfASurrogatePair = "\x00\xd8"
		f := parse(t, utf16LE(`a { x="`)+halfASurrogatePair+utf16LE(`" }`))
		assert.False(t, f.Diagnostics[0].Fix.Safe)
	})
}
