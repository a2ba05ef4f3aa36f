package aegofile_test

import (
	"flag"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/aego-tools/aego/aegofile"
)

// referenceData holds outputs of the engine itself. It is not part of a checkout,
// so each test that reads it has a counterpart that does not.
const referenceData = "../../shared/data"

func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	m.Run()
}

func parse(t require.TestingT, src string) *aegofile.File {
	f, err := aegofile.Parse([]byte(src))
	require.NoError(t, err)
	return f
}

func format(t require.TestingT, src string) string {
	out, err := aegofile.Format(parse(t, src))
	require.NoError(t, err)
	return string(out)
}

func apply(src string, edits ...aegofile.Edit) string {
	return string(aegofile.Apply([]byte(src), edits...))
}

func textAt(f *aegofile.File, r aegofile.Range) string { return string(f.Source[r.Start:r.End]) }

// linesAndRules lists the diagnostics as "LINE rule".
func linesAndRules(f *aegofile.File) string {
	var list []string
	lines := aegofile.NewLines(f.Source)
	for _, d := range f.Diagnostics {
		list = append(list, fmt.Sprintf("%d %s", lines.Line(d.Range.Start), d.Rule))
	}
	return strings.Join(list, ", ")
}

// shape prints what a tree means, without positions or the spelling of literals.
func shape(b *aegofile.Block) string {
	name := b.Name
	if b.Label != nil {
		name += fmt.Sprintf("%q", b.Label.Text)
	}
	body := fieldShapes(b.Fields)
	for _, child := range b.Blocks {
		body = append(body, shape(child))
	}
	return fmt.Sprintf("%s(%s) {%s}", name, strings.Join(fieldShapes(b.Attrs), " "), strings.Join(body, " "))
}

func fieldShapes(fields []*aegofile.Field) []string {
	var shapes []string
	for _, f := range fields {
		shapes = append(shapes, f.Name+"="+valueShape(f.Value))
	}
	return shapes
}

func valueShape(v *aegofile.Value) string {
	switch v.Kind {
	case aegofile.Invalid:
		return "?"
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
