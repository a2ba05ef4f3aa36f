package validate_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/schema"
	"github.com/aego-tools/aego/validate"
)

func fix(t require.TestingT, src string, unsafe bool) string {
	fixed, _, err := validate.Fix([]byte(src), inProject, unsafe)
	require.NoError(t, err)
	return string(fixed)
}

func TestSafeFixesRepeatUntilClean(t *testing.T) {
	const src = "\uFEFFengine <\r\n  fixedHz: 50;\r\n  maxFrameDelta=.5,\r\n>"
	const want = "project version=1 {\r\n  module=\"game\"\r\n" +
		"  engine {\r\n    fixedHz=50\r\n    maxFrameDelta=0.5\r\n  }\r\n}\r\n"
	assert.Equal(t, want, fix(t, src, false))
	utf16 := inUTF16(strings.TrimPrefix(src, "\uFEFF"))
	assert.Equal(t, want, fix(t, utf16, false))
}

func TestSafeFixesLeaveGuessesAlone(t *testing.T) {
	const src = "project {\n  // why\n  engine { fixedhz=50 maxFrameDelta=100ms maxFixedSteps=2.5 }\n}\n"
	assert.Equal(t, src, fix(t, src, false))
}

func TestNoFixRemovesTheGoodCopyOfAField(t *testing.T) {
	for _, good := range []string{"physics { gravity=[0, 20]| gravity=9.81 }", "engine { fixedHz=50| fixedHz=fast }"} {
		kept, wrong, _ := strings.Cut(good, "|")
		assert.Contains(t, fix(t, `project version=1 { module="game" `+kept+wrong+" }\n", true), kept)
	}
}

func TestAFixThatWouldAddAnErrorIsLeftOut(t *testing.T) {
	const src = "project {\n  module=\"game\"\n  engin { fixedHz=5000 }\n  windw {}\n}\n"
	assert.Equal(t, strings.Replace(src, "windw", "window", 1), fix(t, src, true))
}

func TestAFixThatAnOpenStringWouldSwallowIsLeftOut(t *testing.T) {
	const src = "project {\n  module=\"game\\\n  engine {}\n}\n"
	assert.Equal(t, src, fix(t, src, true))
}

func TestEachFixIsCounted(t *testing.T) {
	_, count, err := validate.Fix([]byte("project { module: \"a\" name: \"b\" }\n"), inProject, false)
	require.NoError(t, err)
	assert.Equal(t, 2, count)
}

func TestInUTF16OnlyTheEncodingHasAFix(t *testing.T) {
	diagnostics := check(t, inUTF16("project { module=hopper }\n"))
	require.Equal(t, "error encoding, error wrong-kind", names(diagnostics))
	assert.NotNil(t, diagnostics[0].Fix)
	assert.Nil(t, diagnostics[1].Fix)
}

// inUTF16 returns ASCII text as little-endian UTF-16, with a byte-order mark.
func inUTF16(text string) string {
	return "\xff\xfe" + strings.Join(strings.Split(text, ""), "\x00") + "\x00"
}

func effective(t require.TestingT, src string) (values []string) {
	f, err := aegofile.Parse([]byte(src))
	require.NoError(t, err)
	for _, v := range schema.Resolve(f, "").All() {
		for _, e := range v.Entries {
			values = append(values, e.Key()+"="+schema.Literal(e.Value))
		}
	}
	return values
}

// checkFixes holds for any text.
func checkFixes(t require.TestingT, src string) {
	f, err := aegofile.Parse([]byte(src))
	if err != nil {
		return
	}
	before := validate.Check(f, inProject)
	for _, d := range before {
		require.IsNonDecreasing(t, []int{0, d.Range.Start, d.Range.End, len(f.Source)}, "%+v", d)
		require.Contains(t, validate.RuleNames(), d.Rule)
	}
	if len(before) > 100 {
		return
	}
	for _, unsafe := range []bool{false, true} {
		fixed := fix(t, src, unsafe)
		require.Equal(t, fixed, fix(t, fixed, unsafe), "fixes converge")
		errorsLeft := aegofile.Count(check(t, fixed), aegofile.Error)
		require.LessOrEqual(t, errorsLeft, aegofile.Count(before, aegofile.Error), fixed)
		if !unsafe && !f.HasErrors() {
			require.Equal(t, effective(t, src), effective(t, fixed), "a safe fix changes no value")
		}
	}
}

func TestFixesConvergeAndNeverAddAnError(t *testing.T) {
	var bodies []string
	for _, c := range fixtures(t) {
		bodies = append(bodies, c.body)
	}
	slips := strings.Split(`;|,|:|.|//|"|'|{|}|<|>|[|]|=| |x|0|`+"\n|\u00A0|", "|")
	rapid.Check(t, func(t *rapid.T) {
		root := rapid.SampledFrom([]string{"project", "scenario", "engine"}).Draw(t, "root")
		lines := rapid.SliceOfN(rapid.SampledFrom(bodies), 0, 5).Draw(t, "bodies")
		src := root + " {\n" + strings.Join(lines, "\n") + "\n}\n"
		for range 4 {
			checkFixes(t, src)
			at := rapid.IntRange(0, len(src)-1).Draw(t, "at")
			slip := rapid.SampledFrom(slips).Draw(t, "slip")
			overwritten := rapid.IntRange(0, 1).Draw(t, "overwritten")
			src = src[:at] + slip + src[at+overwritten:]
		}
	})
}

func FuzzFix(f *testing.F) {
	for _, r := range validate.Rules() {
		f.Add(r.Wrong)
	}
	f.Fuzz(func(t *testing.T, src string) { checkFixes(t, src) })
}

func TestFixParsedCostsOneParseForOneFix(t *testing.T) {
	src := []byte("project version=1 { a=[" + strings.Repeat("1,", 2000) + "] }\n")
	var file *aegofile.File
	oneParse := testing.AllocsPerRun(1, func() { file, _ = aegofile.Parse(src) })
	var fixed validate.Fixed
	fixing := testing.AllocsPerRun(1, func() { fixed = validate.FixParsed(src, file, inProject, false) })
	assert.Equal(t, 1, fixed.Fixes)
	assert.Zero(t, aegofile.Count(fixed.Diagnostics, aegofile.Error))
	assert.Less(t, fixing, 1.5*oneParse, "allocations")
}
