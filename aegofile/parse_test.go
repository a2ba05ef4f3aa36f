package aegofile_test

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/internal/words"
)

// A verdict says whether a text is valid, and if so gives another spelling of it.
type verdict struct {
	Text     string
	Accepted bool
	Written  string
}

func checkVerdict(t *testing.T, want verdict) {
	t.Helper()
	f := parse(t, want.Text)
	require.Equal(t, want.Accepted, !f.HasErrors(), "%q: %s", want.Text, linesAndRules(f))
	if want.Accepted {
		assert.Equal(t, shape(parse(t, want.Written).Root), shape(f.Root), want.Text)
	}
}

func TestAgreesWithTheEnginesParser(t *testing.T) {
	data, err := os.ReadFile(filepath.Join(referenceData, "engine/syntax.jsonl"))
	if err != nil {
		t.Skip("no reference data")
	}
	for line := range bytes.Lines(data) {
		var want verdict
		require.NoError(t, json.Unmarshal(line, &want))
		checkVerdict(t, want)
	}
}

func TestAcceptsTheDocumentedSyntax(t *testing.T) {
	for text, written := range map[string]string{
		`w"l"k=1{p=2q="s"r=#0a0B0c0Ds=[]}`:   `w "l" k=1 { p=2 q="s" r=#0a0B0c0D s=[] }`,
		"\r\n\tw\r{\rp\n=\n7\n}\n\n":         "w { p=7 }",
		"w { inner {} p=1 }":                 "w { p=1 inner {} }",
		"w { p=0042 q=+2.50 r=25E-1 }":       "w { p=42 q=2.5 r=2.5 }",
		"w { p=-.25 q=3. r=4.e1 }":           "w { p=-0.25 q=3 r=40 }",
		`w { p="\u0041\u00E9\u0009" }`:       `w { p="Aé\t" }`,
		`w { p="// # /* ; = }" }`:            `w { p="\u002f/ \u0023 \u002f* \u003b \u003d \u007d" }`,
		"w { p=\"\xff\r\" }":                 "w { p=\"\xff\\u000d\" }",
		"w { p=\"'“”\" }":                    `w { p="'\u201c\u201d" }`,
		"asset { node=1 true {} _a.9=Z }":    "asset { node=1 _a.9=Z true {} }",
		"w k=[1] m={ n=2 } {}":               "w k=[ 1 ] m={n=2}{}",
		"w { p=1 p=2 }":                      "w {\n  p=1\n  p=2\n}",
		"w { p=[node(\n\"n\"\n),{q=[]},1] }": `w { p=[node("n"), { q=[] }, 1] }`,
	} {
		checkVerdict(t, verdict{Text: text, Accepted: true, Written: written})
	}
}

func TestRefusesAllButTheDocumentedSyntax(t *testing.T) {
	for _, text := range []string{
		"w", "w {", "{}", "w {} v {}", "w {} p=1", "w {}}", "9w {}", "w-v {}",
		`w "l" "m" {}`, `w k=1 "l" {}`, "w l {}", "w { p }", "w { =1 }", "w { p=1, q=2 }",
		"w {\f}", "w {\v}", "w {\u200b}", "w {\x00}", "w { p=\"a\nb\" }",
	} {
		checkVerdict(t, verdict{Text: text})
	}
}

func TestValues(t *testing.T) {
	for text, want := range map[string]string{
		`010`:               "10",
		`+1`:                "1",
		`1.`:                "1",
		`-.5`:               "-0.5",
		`1E-3`:              "0.001",
		`true`:              "true",
		`false`:             "false",
		`True`:              `a bare name "True"`,
		`"a\"\\\n\t\u00e9"`: `a string "a\"\\\n\té"`,
		`"="`:               `a string "="`,
		`asset ( "a" )`:     `an asset "a"`,
		`node("n")`:         `a node "n"`,
		`#00ff00FF`:         `a colour "#00ff00FF"`,
		`[[1],2,[],3]`:      "[[1] 2 [] 3]",
		`{a=1b=2}`:          "{a=1 b=2}",
	} {
		v, ok := aegofile.ParseValue(text)
		require.True(t, ok, text)
		assert.Equal(t, want, valueShape(v))
		assert.Equal(t, text, v.Raw)
	}
}

func TestWhatIsNotOneValue(t *testing.T) {
	for _, text := range []string{
		"", "-", ".5", "1e", "1e999", "9223372036854775808", "0x10", "--1",
		`"\r"`, `"\u12"`, `"\u12g4"`, "#0011223", "#001122334", "#0011223g",
		"asset", "node()", "asset(1)", "[1,]", "[,]", "[1 2]", "{a=1,b=2}", "{b{}}",
		"1 y=2", "1 b{}", "<a=1>",
	} {
		_, ok := aegofile.ParseValue(text)
		assert.False(t, ok, text)
	}
}

func TestAPointOrAnExponentMakesAFloat(t *testing.T) {
	for text, want := range map[string]aegofile.Kind{
		"-7":                  aegofile.Int,
		"9223372036854775807": aegofile.Int,
		"7.":                  aegofile.Float,
		"7e0":                 aegofile.Float,
		"7E0":                 aegofile.Float,
	} {
		v, ok := aegofile.ParseValue(text)
		require.True(t, ok, text)
		assert.Equal(t, want, v.Kind, text)
		assert.True(t, v.IsNumber(), text)
	}
}

func TestRanges(t *testing.T) {
	f := parse(t, ` a "l" { x = [1, 2] b { } } `)
	assert.Equal(t, `a "l" { x = [1, 2] b { } }`, textAt(f, f.Root.Range()))
	assert.Equal(t, "{", textAt(f, f.Root.Open))
	assert.Equal(t, "x = [1, 2]", textAt(f, f.Root.Fields[0].Range()))
	assert.Equal(t, "2", textAt(f, f.Root.Fields[0].Value.Items[1].Range))
	assert.Equal(t, "b { }", textAt(f, f.Root.Block("b").Range()))
	assert.Nil(t, f.Root.Block("c").Block("d"))
}

func TestARangeContainsBothEnds(t *testing.T) {
	r := aegofile.Range{Start: 2, End: 4}
	for offset, want := range map[int]bool{1: false, 2: true, 4: true, 5: false} {
		assert.Equal(t, want, r.Contains(offset), offset)
	}
}

func TestLineBreaksMeanNothingInAValidFile(t *testing.T) {
	f := parse(t, "a { x=\ny\nb\nk=1\n{ } z=1ms=2 }")
	assert.Empty(t, f.Diagnostics)
	assert.Equal(t, `a() {x=a bare name "y" z=1 ms=2 b(k=1) {}}`, shape(f.Root))
}

func nestedLists(depth int) string {
	return "a{x=" + strings.Repeat("[", depth-1) + strings.Repeat("]", depth-1) + "}"
}

func nestedBlocks(depth int) string { return strings.Repeat("a{", depth) + strings.Repeat("}", depth) }

func TestAtTheLimits(t *testing.T) {
	assert.Empty(t, parse(t, nestedLists(aegofile.MaxDepth)).Diagnostics)
	assert.Empty(t, parse(t, nestedBlocks(aegofile.MaxDepth)).Diagnostics)
	assert.Empty(t, parse(t, "a{"+strings.Repeat("b{x=[]}", 2*aegofile.MaxDepth)+"}").Diagnostics)
	assert.Empty(t, parse(t, "a{}"+strings.Repeat(" ", aegofile.MaxSize-3)).Diagnostics)

	manyMistakes := "a{" + strings.Repeat("x=1;", 2*aegofile.MaxDiagnostics) + "}"
	assert.Len(t, parse(t, manyMistakes).Diagnostics, aegofile.MaxDiagnostics)
	assert.Len(t, parse(t, utf16LE(manyMistakes)).Diagnostics, aegofile.MaxDiagnostics)
}

func TestPastTheLimits(t *testing.T) {
	for src, want := range map[string]error{
		nestedLists(aegofile.MaxDepth + 1):                          aegofile.ErrTooDeep,
		nestedBlocks(aegofile.MaxDepth + 1):                         aegofile.ErrTooDeep,
		strings.Repeat("]", 100) + nestedLists(aegofile.MaxDepth+1): aegofile.ErrTooDeep,
		strings.Repeat("[", 1e6):                                    aegofile.ErrTooDeep,
		strings.Repeat("a{x=]\n", aegofile.MaxDepth+1):              aegofile.ErrTooDeep,
		strings.Repeat(" ", aegofile.MaxSize+1):                     aegofile.ErrTooLarge,
	} {
		_, err := aegofile.Parse([]byte(src))
		assert.ErrorIs(t, err, want, words.Excerpt(src))
	}
}

// The items of lists, maps and headers are parsed in turn, and one that fails must fail the whole.
func TestAMistakeDeepInAValueIsReportedWhereItIs(t *testing.T) {
	for _, src := range []string{
		`a { x=[1, 2, [3, { y=4 z=[5, =] }]] }`,
		`a { x={ y=1 z={ w=2 v= = } } }`,
		`a "l" k=1 m=[2, [3, =]] { x=1 }`,
	} {
		f := parse(t, src)
		require.NotEmpty(t, f.Diagnostics, src)
		assert.Contains(t, f.Diagnostics[0].Message, "but found `=`", src)
		before := strings.TrimSpace(src[:f.Diagnostics[0].Range.Start])
		assert.Regexp(t, `(,|v=)$`, before)
	}
}

// The grammar is given a few dozen tokens at a time, and the longest field must fit wherever they end.
func TestAFieldIsReadAtAnyDistanceFromTheStart(t *testing.T) {
	for count := range 100 {
		for _, header := range []string{"a", `a "l"`, "a k=[]"} {
			f := parse(t, header+" {"+strings.Repeat(" x=1", count)+` y=asset("i") }`)
			require.Empty(t, f.Diagnostics, count)
			assert.Equal(t, "i", f.Root.Fields[count].Value.Text, count)
		}
	}
}
