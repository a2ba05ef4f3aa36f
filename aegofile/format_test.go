package aegofile_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/aego-tools/aego/aegofile"
)

func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	m.Run()
}

// shape prints what a tree means, without positions or the spelling of literals.
func shape(b *aegofile.Block) string {
	name, body := b.Name, fieldShapes(b.Fields)
	if b.Label != nil {
		name += fmt.Sprintf("%q", b.Label.Text)
	}
	for _, child := range b.Blocks {
		body = append(body, shape(child))
	}
	return fmt.Sprintf("%s(%s) {%s}", name, strings.Join(fieldShapes(b.Attrs), " "), strings.Join(body, " "))
}

func fieldShapes(fields []*aegofile.Field) (shapes []string) {
	for _, f := range fields {
		shapes = append(shapes, f.Name+"="+valueShape(f.Value))
	}
	return shapes
}

func valueShape(v *aegofile.Value) string {
	switch v.Kind {
	case aegofile.Int, aegofile.Float:
		return fmt.Sprint(v.Number)
	case aegofile.Bool:
		return fmt.Sprint(v.Bool)
	case aegofile.Map:
		return "{" + strings.Join(fieldShapes(v.Fields), " ") + "}"
	case aegofile.List:
		items := []string{}
		for _, item := range v.Items {
			items = append(items, valueShape(item))
		}
		return fmt.Sprint(items)
	}
	return fmt.Sprintf("%s %q", v.Kind, v.Text)
}

func format(t require.TestingT, src string) string {
	out, err := aegofile.Format(parse(t, src))
	require.NoError(t, err)
	return string(out)
}

func TestFormat(t *testing.T) {
	const src = "a \"l\"v=1<\n\n b{ } x=60.0 y=[1,[ ],{p=1 q={}}] c{z=asset ( \"i\" )}>"
	const want = "a \"l\" v=1 {\n  x=60.0\n  y=[1, [], { p=1 q={} }]\n  b {}\n  c {\n    z=asset(\"i\")\n  }\n}\n"
	assert.Equal(t, want, format(t, src))
	assert.Equal(t, strings.ReplaceAll(want, "\n", "\r\n"), format(t, strings.ReplaceAll(src, "\n", "\r\n")))
	_, err := aegofile.Format(parse(t, "a { x= }"))
	assert.ErrorIs(t, err, aegofile.ErrSyntax)
}

func TestFormatMatchesTheEnginesLayout(t *testing.T) {
	paths, _ := filepath.Glob(filepath.Join(reference, "projects/*.aego"))
	if len(paths) == 0 {
		t.Skip("no reference data")
	}
	for _, path := range paths {
		src, err := os.ReadFile(path)
		require.NoError(t, err)
		want, err := os.ReadFile(strings.TrimSuffix(path, ".aego") + ".formatted")
		require.NoError(t, err)
		assert.Equal(t, string(want), format(t, string(src)), path)
	}
}

// generator writes valid files with random spacing.
type generator struct{ t *rapid.T }

func (g generator) pick(options ...string) string { return rapid.SampledFrom(options).Draw(g.t, "") }
func (g generator) space() string                 { return g.pick(" ", " ", "\n", "\t", "\r\n  ") }
func (g generator) name() string                  { return g.pick("a", "b.c", "_1", "true", "asset") }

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

// checkText holds for any bytes at all.
func checkText(t require.TestingT, src []byte) {
	f, err := aegofile.Parse(src)
	if err != nil {
		return
	}
	for _, d := range f.Diagnostics {
		require.True(t, 0 <= d.Range.Start && d.Range.Start <= d.Range.End && d.Range.End <= len(f.Source), "%+v", d)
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
	pieces := strings.Split("a|b |=|{|}|<|>|[|]|(|)|,|;|:|\n|\n  |\r|\"|'|“|\\|#|//|/*|*/|1|.|-|e|ms|/|asset|\xff|\x00|\uFEFF|\n<<<<<<< |\n=======\n", "|")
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
