package aegofile_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/aego-tools/aego/aegofile"
)

func edit(start, end int, text string) aegofile.Edit {
	return aegofile.Edit{Range: aegofile.Range{Start: start, End: end}, Text: text}
}

func TestApplyTakesEditsInAnyOrder(t *testing.T) {
	edits := []aegofile.Edit{edit(4, 5, ""), edit(1, 3, "R"), edit(1, 1, "x"), edit(1, 1, "y")}
	assert.Equal(t, "axyRdf", apply("abcdef", edits...))
	assert.Equal(t, edit(4, 5, ""), edits[0], "the caller's edits keep their order")
}

func TestRemove(t *testing.T) {
	const field = `x="s"`
	for src, want := range map[string]string{
		"a {\n  x=\"s\" \n  y=2\n}":      "a {\n  y=2\n}",
		"a {\r\n\tx=\"s\"\r\n\ty=2\r\n}": "a {\r\n\ty=2\r\n}",
		"a {\n  x=\"s\" y=2\n}":          "a {\n  y=2\n}",
		"a {\n  y=2 x=\"s\"\n}":          "a {\n  y=2\n}",
		`a { w=v x="s" y=2 }`:            "a { w=v y=2 }",
		`a { w=v x="s"y=2 }`:             "a { w=v y=2 }",
	} {
		start := strings.Index(src, field)
		removal := parse(t, src).Remove(aegofile.Range{Start: start, End: start + len(field)})
		assert.Equal(t, want, apply(src, removal), src)
	}
}

func TestAddFieldFollowsTheBlocksLayout(t *testing.T) {
	for src, want := range map[string]string{
		"a {}":                     "a {\n  n=v\n}",
		"\ta {}":                   "\ta {\n\t\tn=v\n\t}",
		"a { x=1 }":                "a { x=1 n=v }",
		"a {b {}}":                 "a { n=v b {}}",
		"a {\n    x=1\n    y=2\n}": "a {\n    x=1\n    y=2\n    n=v\n}",
		"a {\r\n\tb {}\r\n}":       "a {\r\n\tn=v\r\n\tb {}\r\n}",
		"a { x=1\n}":               "a { x=1\n  n=v\n}",
		"a {\n  x=\"s\"b {}\n}":    "a {\n  x=\"s\"\n  n=v b {}\n}",
	} {
		f := parse(t, src)
		assert.Equal(t, want, apply(src, f.AddField(f.Root, "n=v")), src)
	}
}

func TestAddBlockFollowsTheBlocksLayout(t *testing.T) {
	block := aegofile.Enclose("n", "x=1\ny=2")
	for src, want := range map[string]string{
		"a { b {} }":       "a { b {} n { x=1 y=2 } }",
		"a {\n  b {}\n\n}": "a {\n  b {}\n  n {\n    x=1\n    y=2\n  }\n\n}",
	} {
		f := parse(t, src)
		assert.Equal(t, want, apply(src, f.AddBlock(f.Root, block)), src)
	}
}
