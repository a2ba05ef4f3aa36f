package aegofile_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/aego-tools/aego/aegofile"
)

// generator writes valid files with random spacing.
type generator struct{ t *rapid.T }

func (g generator) pick(options ...string) string { return rapid.SampledFrom(options).Draw(g.t, "") }
func (g generator) space() string                 { return g.pick(" ", " ", "\n", "\t", "\r\n  ") }
func (g generator) name() string                  { return g.pick("a", "b.c", "_1", "true", "asset") }

// some returns up to three items.
func (g generator) some(sep string, item func() string) string {
	items := make([]string, rapid.IntRange(0, 3).Draw(g.t, ""))
	for i := range items {
		items[i] = item() + g.space()
	}
	return strings.Join(items, sep)
}

func (g generator) fields(depth int) string {
	return g.some("", func() string { return g.name() + g.pick("=", " = ", "=\n") + g.value(depth) })
}

func (g generator) value(depth int) string {
	switch kind := rapid.IntRange(0, 4).Draw(g.t, ""); {
	case kind == 0 && depth > 0:
		return "[" + g.some(",", func() string { return g.value(depth - 1) }) + "]"
	case kind == 1 && depth > 0:
		return "{" + g.fields(depth-1) + "}"
	case kind == 2:
		return aegofile.Quote(rapid.String().Draw(g.t, ""))
	}
	return g.pick("1", "-0.50", "1e3", "010", "#aabbccdd", "false", "Key.A", `node ("\u0041")`)
}

func (g generator) block(depth int) string {
	body := g.fields(2)
	if depth > 0 {
		body += g.some("", func() string { return g.block(depth - 1) }) + g.fields(0)
	}
	return g.name() + g.pick(" ", ` "label" `) + g.fields(1) + "{" + body + "}"
}

// checkText requires what holds for any bytes at all: diagnostics are well
// formed, and formatting keeps the tree and is idempotent.
func checkText(t require.TestingT, src []byte) {
	f, err := aegofile.Parse(src)
	if err != nil {
		return
	}
	for _, d := range f.Diagnostics {
		require.IsNonDecreasing(t, []int{0, d.Range.Start, d.Range.End, len(f.Source)}, "%+v", d)
		require.True(t, d.Is(aegofile.Rules()...), "Rules does not list %s", d.Rule)
		require.NotEmpty(t, d.Help)
		if d.Fix != nil {
			require.NotEqual(t, src, aegofile.Apply(src, d.Fix.Edits...), "%+v", d)
		}
	}
	if f.HasErrors() {
		return
	}
	once := format(t, string(src))
	require.Equal(t, shape(f.Root), shape(parse(t, once).Root))
	require.Equal(t, once, format(t, once))
}

func TestFormatKeepsTheTreeAndIsIdempotent(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		src := generator{t}.block(2)
		require.Empty(t, parse(t, src).Diagnostics)
		checkText(t, []byte(src))
	})
}

func TestNoBytesMakeTheParserPanic(t *testing.T) {
	pieces := []string{
		"a", "b ", "asset", "1", ".", "-", "e", "ms", "/",
		"=", "{", "}", "<", ">", "[", "]", "(", ")", ",", ";", ":",
		"\n", "\n  ", "\r", `"`, "'", "“", `\`, "#", "//", "/*", "*/",
		"\xff", "\x00", "\uFEFF", "\n<<<<<<< ", "\n=======\n",
	}
	rapid.Check(t, func(t *rapid.T) {
		src := generator{t}.block(1)
		for range 20 {
			at := rapid.IntRange(0, len(src)).Draw(t, "")
			end := min(len(src), at+rapid.IntRange(0, 3).Draw(t, ""))
			src = src[:at] + rapid.SampledFrom(pieces).Draw(t, "") + src[end:]
			checkText(t, []byte(src))
		}
	})
}

func FuzzParse(f *testing.F) {
	f.Add([]byte("a \"l\" v=1 {\n  x=[1, { y=asset(\"i\") }]\n  b < c=#aabbccdd >\n}\n"))
	f.Add([]byte("a {\n  x: 0,1; // c\n  y=\n  z='q'\n  w\n}\nb { s=\"C:\\d\" }"))
	f.Fuzz(func(t *testing.T, src []byte) { checkText(t, src) })
}
