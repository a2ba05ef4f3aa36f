package aegofile_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/aego-tools/aego/aegofile"
)

// reference holds outputs of the engine itself. It is not part of a checkout.
const reference = "../../shared/data"

func parse(t require.TestingT, src string) *aegofile.File {
	f, err := aegofile.Parse([]byte(src))
	require.NoError(t, err)
	return f
}

// found lists the diagnostics as "LINE rule".
func found(f *aegofile.File) string {
	var list []string
	lines := aegofile.NewLines(f.Source)
	for _, d := range f.Diagnostics {
		list = append(list, fmt.Sprintf("%d %s", lines.Line(d.Range.Start), d.Rule))
	}
	return strings.Join(list, ", ")
}

func TestAgreesWithTheEnginesParser(t *testing.T) {
	data, err := os.ReadFile(filepath.Join(reference, "engine/syntax.jsonl"))
	if err != nil {
		t.Skip("no reference data")
	}
	for line := range bytes.Lines(data) {
		var c struct {
			Text, Written string
			Accepted      bool
		}
		require.NoError(t, json.Unmarshal(line, &c))
		f := parse(t, c.Text)
		require.Equal(t, c.Accepted, !f.HasErrors(), "%q: %s", c.Text, found(f))
		if c.Accepted {
			assert.Equal(t, shape(parse(t, c.Written).Root), shape(f.Root), c.Text)
		}
	}
}

func TestValues(t *testing.T) {
	for text, want := range map[string]string{
		`010`: "10", `+1`: "1", `1.`: "1", `-.5`: "-0.5", `1E-3`: "0.001", `true`: "true", `True`: `a bare name "True"`,
		`"a\"\\\n\t\u00e9"`: `a string "a\"\\\n\té"`, `asset ( "a" )`: `an asset "a"`, `node("n")`: `a node "n"`,
		`#00ff00ff`: `a colour "#00ff00ff"`, `[[1],[]]`: "[[1] []]", `{a=1b=2}`: "{a=1 b=2}", `"="`: `a string "="`,
	} {
		v, ok := aegofile.ParseValue(text)
		require.True(t, ok, text)
		assert.Equal(t, want, valueShape(v))
	}
	for _, text := range []string{"", ".5", "1e", "1e999", "9223372036854775808", "0x10", "asset", "[1,]", `"\r"`, "1 y=2", "1 b{}", "<a=1>"} {
		_, ok := aegofile.ParseValue(text)
		assert.False(t, ok, text)
	}
}

func TestLineBreaksMeanNothingInAValidFile(t *testing.T) {
	f := parse(t, "a { x=\ny\nb\nk=1\n{ } z=1ms=2 }")
	assert.Empty(t, f.Diagnostics)
	assert.Equal(t, `a() {x=a bare name "y" z=1 ms=2 b(k=1) {}}`, shape(f.Root))
}

// Each line goes on line 2 of a block that goes on with a field and a block.
func TestOneMistakeOneMessage(t *testing.T) {
	for _, c := range []struct {
		line, rule, fixed string
		safe              bool
	}{
		{line: "x=", rule: "missing-value"},
		{line: "x", rule: "missing-value"},
		{line: "x:", rule: "missing-value"},
		{"x 60", "syntax", "x=60", false},
		{"x: 60", "colon-for-equals", "x=60", true},
		{"x: { z=1 }", "colon-for-equals", "x { z=1 }", true},
		{"x=1;", "stray-separator", "x=1", true},
		{"x=a,z=2", "stray-separator", "x=a z=2", true},
		{"x=[1, 2,]", "stray-separator", "x=[1, 2]", true},
		{"x=1 // why", "comment", "x=1", false},
		{"x=1 # why", "comment", "x=1", false},
		{"x=1 ; why", "comment", "x=1", false},
		{"x=/* why */1", "comment", "x=1", false},
		{line: "; x=1", rule: "comment"},
		{`x='a "b"'`, "wrong-quotes", `x="a \"b\""`, true},
		{"x=“a”", "wrong-quotes", `x="a"`, true},
		{`x="a”`, "wrong-quotes", `x="a"`, true},
		{"x=\u00a01", "odd-space", "x= 1", true},
		{"x=.5", "bad-number", "x=0.5", true},
		{"x=0,1", "bad-number", "x=0.1", false},
		{"x=60f", "bad-number", "x=60", false},
		{"x=60 Hz", "bad-number", "x=60", false},
		{"x=[0, 9.8f]", "bad-number", "x=[0, 9.8]", false},
		{"x=1/50", "bad-number", "x=0.02", false},
		{"x=1_000", "bad-number", "x=1000", false},
		{line: "x=1e999", rule: "bad-number"},
		{"x=#00ff00", "bad-color", "x=#00ff00ff", false},
		{`x="art\icon.png"`, "bad-escape", `x="art/icon.png"`, false},
		{`x="C:\art\"`, "bad-escape", `x="C:/art/"`, false},
		{`x="open`, "missing-quote", `x="open"`, false},
		{`w { x="open }`, "missing-quote", `w { x="open" }`, false},
		{line: `x=open"`, rule: "missing-quote"},
		{line: `x=["a, "b"]`, rule: "missing-quote"},
		{"x=Moon Hopper", "missing-quote", `x="Moon Hopper"`, false},
		{"x=Привет мир", "missing-quote", `x="Привет мир"`, false},
		{"x=1.2.3", "missing-quote", `x="1.2.3"`, false},
		{"x=https://a.example/b", "missing-quote", `x="https://a.example/b"`, false},
		{"x=[1, 2", "missing-brace", "x=[1, 2]", false},
		{"x=[1 2]", "syntax", "x=[1, 2]", false},
		{"w { x=1", "missing-brace", "w { x=1 }", false},
		{"w { x=1 } }", "syntax", "w { x=1 }", false},
		{"w < x=1 >", "angle-brackets", "w { x=1 }", true},
		{"w < x=1 }", "syntax", "w { x=1 }", false},
		{line: "w { x= }", rule: "missing-value"},
		{line: "w k= {}", rule: "missing-value"},
		{line: "w { x }", rule: "missing-value"},
		{line: "w 5 { x=1 }", rule: "syntax"},
		{line: "x=1, 2", rule: "syntax"},
		{line: "x==1", rule: "syntax"},
		{line: "x=asset(a)", rule: "syntax"},
		{line: `"x"=1`, rule: "syntax"},
		{line: "max-steps=1", rule: "syntax"},
		{line: "имя=1", rule: "syntax"},
	} {
		for _, rest := range []string{"\n  y=2\n  b {}\n}\n", "\n  b \"l\" k=1 {}\n  y=2\n}\n", "\n}\n"} {
			f := parse(t, "a {\n  "+c.line+rest)
			if !assert.Equal(t, "2 "+c.rule, found(f), c.line+rest) {
				continue
			}
			assert.Equal(t, strings.Contains(rest, "b "), f.Root.Block("b") != nil, "parsing goes on after %s", c.line)
			if fix := f.Diagnostics[0].Fix; c.fixed != "" && assert.NotNil(t, fix, c.line) {
				assert.Equal(t, "a {\n  "+c.fixed+rest, string(aegofile.Apply(f.Source, fix.Edits...)))
				assert.Equal(t, c.safe, fix.Safe, c.line)
			}
		}
	}
}

func TestMistakesInStructure(t *testing.T) {
	const whole = "a {\n  b {\n    x=1\n  }\n  c {\n    y=2\n  }\n}\n"
	for _, c := range []struct{ name, src, want string }{
		{"inner closer", "a {\n  b {\n    x=1\n  c {\n    y=2\n  }\n}\n", "2 missing-brace"},
		{"last inner closer", "a {\n  b {\n    x=1\n  }\n  c {\n    y=2\n}\n", "5 missing-brace"},
		{"root closer", strings.TrimSuffix(whole, "}\n"), "1 missing-brace"},
		{"opener", strings.Replace(whole, "b {", "b", 1), "2 missing-brace"},
		{"root opener", strings.Replace(whole, "a {", "a", 1), "1 missing-brace"},
		{"extra closer", strings.Replace(whole, "  c {", "  }\n  c {", 1), "5 syntax"},
		{"extra last closer", whole + "}\n", "9 syntax"},
		{"pasted section", "a {\n  b {\n    x=1\n  }\n}\nc {\n  y=2\n}\n", "6 outside-root"},
		{"BOM", "\uFEFF" + whole, "1 encoding"},
		{"UTF-16", "\xff\xfe" + strings.Join(strings.Split(whole, ""), "\x00") + "\x00", "1 encoding"},
	} {
		t.Run(c.name, func(t *testing.T) {
			f := parse(t, c.src)
			require.Equal(t, c.want, found(f))
			assert.Equal(t, shape(parse(t, whole).Root), shape(f.Root))
			assert.Equal(t, whole, string(aegofile.Apply([]byte(c.src), f.Diagnostics[0].Fix.Edits...)))
		})
	}
}

func TestRecovery(t *testing.T) {
	for src, want := range map[string]string{
		"":                             "1 empty-file",
		" \n":                          "1 empty-file",
		"a {\n  b {\n\tx=1\n  c {}\n}": "2 missing-brace",
		"a {\n  <<<<<<< ours\n  x=1\n  =======\n  x=2\n  >>>>>>> theirs\n}": "2 merge-conflict",
		"x=1\ny=2\n":                          "1 outside-root",
		"a {}\nx=1\ny=2\n":                    "2 outside-root",
		`{"a": 1, "b": 2}`:                    "1 syntax",
		"a {\n x=\n y: 2\n z\n w=.5\n}":       "2 missing-value, 3 colon-for-equals, 4 missing-value, 5 bad-number",
		"a {\r\n x=\r\n y=\"b\r\n z=1\r\n}":   "2 missing-value, 3 missing-quote",
		"a\n{\n b\n {\n x=1;\n }\n}":          "5 stray-separator",
		"a {\n x=[\n 1,\n 2,\n ]\n y\n z=1 }": "4 stray-separator, 6 missing-value",
		"a {\n<<<<<<< ours\n x=1\n=======\n x=2\n>>>>>>> theirs\n y=\n}": "2 merge-conflict, 7 missing-value",
	} {
		assert.Equal(t, want, found(parse(t, src)), src)
	}
}

func TestLimits(t *testing.T) {
	nested := func(depth int) string {
		return "a{x=" + strings.Repeat("[", depth-1) + strings.Repeat("]", depth-1) + "}"
	}
	assert.Empty(t, parse(t, nested(aegofile.MaxDepth)).Diagnostics)
	assert.Empty(t, parse(t, "a{}"+strings.Repeat(" ", aegofile.MaxSize-3)).Diagnostics)
	assert.Len(t, parse(t, "a{"+strings.Repeat("x=1;", 2000)+"}").Diagnostics, aegofile.MaxDiagnostics)
	for src, want := range map[string]error{
		nested(aegofile.MaxDepth + 1):           aegofile.ErrTooDeep,
		strings.Repeat("[", 1e6):                aegofile.ErrTooDeep,
		strings.Repeat("a{x=]\n", 1e4):          aegofile.ErrTooDeep,
		strings.Repeat(" ", aegofile.MaxSize+1): aegofile.ErrTooLarge,
	} {
		_, err := aegofile.Parse([]byte(src))
		assert.ErrorIs(t, err, want)
	}
}
