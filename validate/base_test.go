package validate_test

import (
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/validate"
)

func projectOf(t *testing.T, body string) *aegofile.File {
	f, err := aegofile.Parse([]byte("project { " + body + " }\n"))
	require.NoError(t, err)
	return f
}

// broken checks a game against its base. Each is the body of a project file, and a folder.
func broken(t *testing.T, old string, oldFiles fs.FS, now string, files fs.FS) []aegofile.Diagnostic {
	base := validate.NewBase(projectOf(t, old), oldFiles)
	return validate.CheckGame(projectOf(t, now), validate.Options{Folder: validate.NewFolder(files), Base: base, Ignore: []string{"unnamed-layer"}})
}

func withFixes(files fstest.MapFS, found []aegofile.Diagnostic) fstest.MapFS {
	edits := map[string][]aegofile.Edit{}
	for _, d := range found {
		if d.Fix != nil {
			edits[d.File] = append(edits[d.File], d.Fix.Edits...)
		}
	}
	fixed := maps.Clone(files)
	for name := range edits {
		fixed[name] = &fstest.MapFile{Data: aegofile.Apply(files[name].Data, edits[name]...)}
	}
	return fixed
}

// verdicts gives each message, and what its fix writes.
func verdicts(found []aegofile.Diagnostic) string {
	var lines []string
	for _, d := range found {
		if d.Fix != nil {
			d.Message += " => " + d.Fix.Edits[0].Text
		}
		lines = append(lines, d.Message)
	}
	return strings.Join(lines, "\n")
}

func layers(list string) string { return "physics { layers=[" + list + "] }" }

func body(id, fields string) string {
	return `node "` + id + `" { component "physics.Body2D" { ` + fields + " } }\n"
}

func scene(nodes ...string) string { return "scene {\n" + strings.Join(nodes, "") + "}\n" }

// exampleEdits check the example of each rule that needs a base, as its Detail describes.
var exampleEdits = map[string]func(t *testing.T, rule validate.Rule, src string) []aegofile.Diagnostic{
	"moved-layer": func(t *testing.T, r validate.Rule, src string) []aegofile.Diagnostic {
		return broken(t, layers("Default, Player"), filesOf(r.ExampleFile, r.Wrong), layers("Default, Water, Player"), filesOf(r.ExampleFile, src))
	},
	"changed-rate": func(t *testing.T, r validate.Rule, src string) []aegofile.Diagnostic {
		return broken(t, "engine { fixedHz=30 }", filesOf(r.ExampleFile, r.Wrong), "", filesOf(r.ExampleFile, src))
	},
	"changed-module": func(t *testing.T, _ validate.Rule, src string) []aegofile.Diagnostic {
		f, err := aegofile.Parse([]byte(src))
		require.NoError(t, err)
		return validate.Check(f, validate.Options{Base: validate.NewBase(projectOf(t, `module="game"`), filesOf())})
	},
}

func TestWhatAnEditOfLayersDoesToOneBody(t *testing.T) {
	const inserted = "A, W, B, C"
	for _, c := range []struct{ list, old, now, want string }{
		{inserted, "layer=1", "", "this body was on `B`, and is now on `W` => 2"},
		{inserted, "layer=0 mask=-1", "", ""},
		{inserted, "layer=1", "layer=2", ""},
		{inserted, "layer=1", "layer=3", "this body was on `B`, and is now on `C`; the number has changed too, from 1"},
		{inserted, "layer=3", "", "this body was on the unnamed layer 3, and is now on `C`"},
		{inserted, "mask=6", "", "this mask has lost `C`, and gained `W` => 12"},
		{inserted, "mask=4294967293", "", "this mask has lost `W`, and gained `B` => 4294967291"},
		{inserted, "mask=-3", "mask=4294967291", ""},
		{inserted, "mask=4294967297", "", ""},
		{inserted, "mask=258", "", "this mask has lost `B`, and gained `W` => 260"},
		{inserted, "mask=6", "mask=-1", ""},
		{"B, A, C", "mass=1", "", "this body was on `A`, and is now on `B`"},
		{"B, A, C", "mass=1", "layer=1", ""},
		{"A, X, C", "layer=1 mask=2", "", ""},
		{"A, B, C, D", "layer=1", "layer=2", ""},
		{"A, C", "layer=1", "", "this body was on `B`, and is now on `C`"},
		{"A, C", "layer=2", "", "this body was on `C`, and is now on the unnamed layer 2 => 1"},
		{"A, C", "mask=4294967293", "", "this mask has lost `C` => -1"},
		{`X, "", C`, "layer=0 mask=3", "", "this mask has lost `B` => 1"},
		{"A, X, W, C", "layer=1", "", "this body was on `B`, and is now on `X`"},
		{"A, X, W, C", "layer=2", "", "this body was on `C`, and is now on `W`"},
		{"A, C, B, C", "layer=1", "", ""},
	} {
		old := filesOf("scenes/a.aescene", scene(body("1", c.old)))
		now := old
		if c.now != "" {
			now = filesOf("scenes/a.aescene", scene(body("1", c.now)))
		}
		assert.Equal(t, c.want, verdicts(broken(t, layers("A, B, C"), old, layers(c.list), now)), "%+v", c)
	}
}

func TestHowANumberIsKnownInTheBase(t *testing.T) {
	const (
		a, b, c  = "scenes/a.aescene", "scenes/b.aescene", "prefabs/c.aeprefab"
		reported = "this body was on `B`, and is now on `W`"
		fixed    = reported + " => 2"

		unknownOrigin = "this file has nodes that may come from the base's `scenes/a.aescene`, which has a `{` that is never closed, so they were not compared"
	)
	one := scene(body("1", "layer=1"))
	instance := func(id, value string) string {
		return `node "` + id + `" { override "x" prop="physics.Body2D.layer" value=` + value + " {} }\n"
	}
	for name, test := range map[string]struct {
		old, now fstest.MapFS
		want     string
	}{
		"a new body":       {filesOf(a, scene()), filesOf(a, one), ""},
		"a renamed file":   {filesOf(a, one), filesOf(b, one), fixed},
		"a moved node":     {filesOf(a, one, b, scene()), filesOf(a, scene(), b, one), fixed},
		"another parent":   {filesOf(a, one), filesOf(a, scene(`node "p" {`, body("1", "layer=1"), "}")), fixed},
		"a copied scene":   {filesOf(a, one), filesOf(a, scene(body("1", "layer=2")), b, one), ""},
		"two that lost it": {filesOf(a, one, b, one), filesOf(c, one), reported},
		"a repeated id":    {filesOf(a, one), filesOf(a, scene(body("1", "layer=1"), body("1", "layer=2"))), reported},
		"instances": {
			filesOf(a, scene(instance("1", "1"), instance("2", "0"), instance("3", "1"))),
			filesOf(a, scene(instance("2", "0"), instance("3", "1"), instance("4", "1"), instance("1", "1"))),
			"2 bodies were on `B`, and are now on `W` => 2",
		},
		"a broken base that has gone":     {filesOf(a, "scene {"), filesOf(b, one), unknownOrigin},
		"a broken base that is empty now": {filesOf(a, "scene {"), filesOf(a, scene(), b, one), unknownOrigin},
		"a broken base that is no origin": {filesOf(a, "scene {", b, one), filesOf(c, one), fixed},
		"a broken base": {
			filesOf(a, "scene {"), filesOf(a, one),
			"this file has a version in the base that has a `{` that is never closed, so it was not compared",
		},
	} {
		assert.Equal(t, test.want, verdicts(broken(t, layers("A, B"), test.old, layers("A, W, B"), test.now)), name)
	}
}

func TestARemovedLayerThatIsPutBackAfterTheFixKeepsEveryBody(t *testing.T) {
	old := filesOf("scenes/a.aescene", scene(body("1", "layer=1"), body("2", "layer=2")))
	removed := broken(t, layers("A, B, C"), old, layers("A, C"), old)
	require.Contains(t, removed[0].Help, "put `B` back in `layers`, at the end")
	now := withFixes(old, removed)
	now = withFixes(now, broken(t, layers("A, B, C"), old, layers("A, C, B"), now))
	assert.Equal(t, scene(body("1", "layer=2"), body("2", "layer=1")), string(now["scenes/a.aescene"].Data))
}

func TestTheBaseShowsLabelsThatOnlySeemToHaveTheModule(t *testing.T) {
	gameOf := func(script, former, label, imported string) fstest.MapFS {
		return filesOf(script, former+"script Hero {}", "scripts/main.aes", `import "`+imported+`"`,
			"scenes/a.aescene", scene(`node "1" { component "engine.Script" { script "`+label+`" {} } }`))
	}
	for _, c := range []struct{ old, now, script, former, label, imported string }{
		{"studio/moon", "studio", "scripts/a/h.aes", "", "studio.a.Hero", "studio/a"},
		{"studio/moon", "studio", "scripts/moon/a/h.aes", "", "studio.moon.a.Hero", "studio/moon/a"},
		{"studio/moon", "studio", "scripts/a/h.aes", `@former("studio.moon.a.Hero") `, "studio.moon.a.Hero", "studio/a"},
		{"studio", "studio/moon", "scripts/moon/a/h.aes", "", "studio.moon.moon.a.Hero", "studio/moon/moon/a"},
		{"studio", "studio", "scripts/a/h.aes", "", "studio.moon.a.Hero", "studio/moon/a"},
	} {
		files := gameOf(c.script, c.former, "studio.moon.a.Hero", "studio/moon/a")
		check := func(now fstest.MapFS) []aegofile.Diagnostic {
			return broken(t, `module="`+c.old+`"`, files, `module="`+c.now+`"`, now)
		}
		fixed := withFixes(files, check(files))
		assert.Equal(t, gameOf(c.script, c.former, c.label, c.imported), fixed, "%+v", c)
		assert.Empty(t, check(fixed), "%+v", c)
	}
}

func TestWhichYieldsAnotherRateChanges(t *testing.T) {
	const slower = "`yield fixed(30)` took 0.5 s at fixedHz=60, and now takes 0.6 s at 50 => 25"
	for _, c := range []struct{ old, now, want string }{
		{"func A() { yield fixed(30) }", "func New() { yield fixed(30) }\r\nfunc A() { yield fixed( 30 ) }", slower},
		{"func A() { yield fixed(30); yield fixed(25) }", "func A() { yield fixed(25); yield fixed(21) }", ""},
		{"func A() { yield fixed(30) }", "func A() { yield wait(1); yield fixed(30) }", ""},
		{"func A() { yield fixed(n); yield fixed(30) }", "", slower},
		{`func A() { yield fixed(1); yield fixed(2); yield fixed(30 * n); yield frames(30); f("yield fixed(30)") /* yield fixed(30) */ }`, "", ""},
	} {
		old := filesOf("scripts/a.aes", "script S { "+c.old+" }")
		now := old
		if c.now != "" {
			now = filesOf("scripts/a.aes", "script S { "+c.now+" }")
		}
		assert.Equal(t, c.want, verdicts(broken(t, "", old, "engine { fixedHz=50 }", now)), "%+v", c)
	}
}

// A countingFS counts what is opened.
type countingFS struct {
	fs.FS
	opened *atomic.Int64
}

func (c countingFS) Open(name string) (fs.File, error) {
	c.opened.Add(1)
	return c.FS.Open(name)
}

func TestTheBaseIsReadOnlyIfAChangeMatters(t *testing.T) {
	files := filesOf("scenes/a.aescene", scene(body("1", "layer=1")))
	for now, isRead := range map[string]bool{
		layers("A, B") + ` module="other" window { width=9 }`: false,
		layers("A, B") + " engine { fixedHz=30 }":             false,
		layers("A, Renamed, Added"):                           false,
		layers("B, A") + " lint { ignore=[\"moved-layer\"] }": false,
		layers("B, A"): true,
	} {
		base := countingFS{files, new(atomic.Int64)}
		broken(t, layers("A, B"), base, now, files)
		assert.Equal(t, isRead, base.opened.Load() > 0, now)
	}
}

var storedNumber = regexp.MustCompile(`(layer|[mM]ask)(=|" value=)(-?\d+)`)

// meanings lists, for each number of a text, the names among wanted that it stands for.
func meanings(text []byte, list, wanted []string) (all [][]string) {
	for _, match := range storedNumber.FindAllSubmatch(text, -1) {
		bits, _ := strconv.ParseInt(string(match[3]), 10, 64)
		if string(match[1]) == "layer" {
			bits = 1 << bits
		}
		var names []string
		for i, name := range list {
			if bits>>i&1 == 1 && name != `""` && slices.Contains(wanted, name) {
				names = append(names, name)
			}
		}
		all = append(all, slices.Sorted(slices.Values(names)))
	}
	return all
}

func randomScene(random *rand.Rand, list []string) string {
	index := func() int {
		for {
			if i := random.IntN(len(list)); list[i] != `""` {
				return i
			}
		}
	}
	mask := func() int64 {
		return []int64{-1, 0, int64(random.Uint32()), 1 << index(), 1<<32 - 1 - 1<<index()}[random.IntN(5)]
	}
	var nodes []string
	for id := range random.IntN(6) {
		nodes = append(nodes, fmt.Sprintf("node \"%d\" layers=3 {\r\n", id), []string{
			fmt.Sprintf(`component "physics.Body2D" { layer=%d mask=%d }`, index(), mask()),
			fmt.Sprintf(`component "gameplay.Motion2D" { collisionMask=%d }`, mask()),
			fmt.Sprintf(`override "x" prop="physics.Body2D.layer" value=%d {} override "y" prop="physics.Body2D.mask" value=%d {}`, index(), mask()),
			"addNode { " + body("added", fmt.Sprintf("mask=%d layer=%d", mask(), index())) + "}",
		}[random.IntN(4)], "}\r\n")
	}
	return "\uFEFF" + scene(nodes...)
}

func TestAfterTheFixEveryNumberMeansWhatItDid(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	fixes := 0
	for range 400 {
		old := []string{"L0"}
		for i := range random.IntN(32) {
			old = append(old, []string{"L" + strconv.Itoa(i+1), `""`}[random.IntN(6)/5])
		}
		now := slices.Clone(old)
		isRename := random.IntN(5) == 0
		for i := range 1 + random.IntN(4) {
			at := random.IntN(len(now))
			switch name := now[at]; {
			case isRename:
				now[at] = "New" + strconv.Itoa(i)
			case len(now) < 32 && random.IntN(2) == 0:
				now = slices.Insert(now, at, "New"+strconv.Itoa(i))
			default:
				now = slices.Delete(now, at, at+1)
				now = slices.Insert(now, random.IntN(len(now)+1), name)
			}
		}
		files := filesOf("scenes/a.aescene", randomScene(random, old), "prefabs/b.aeprefab", randomScene(random, old))
		check := func(current fstest.MapFS) []aegofile.Diagnostic {
			return broken(t, layers(strings.Join(old, ", ")), files, layers(strings.Join(now, ", ")), current)
		}
		found := check(files)
		if isRename {
			require.Empty(t, found, "%v to %v", old, now)
			continue
		}
		fixes += len(found)
		fixed := withFixes(files, found)
		require.Empty(t, check(fixed), "%v to %v", old, now)
		for name, file := range files {
			require.Equal(t, meanings(file.Data, old, old), meanings(fixed[name].Data, now, old), "%v to %v", old, now)
			require.Equal(t, storedNumber.ReplaceAll(file.Data, []byte("$1")), storedNumber.ReplaceAll(fixed[name].Data, []byte("$1")))
		}
		half := withFixes(files, found[:len(found)/2])
		require.Equal(t, fixed, withFixes(half, check(half)), "a run that was cut off is finished by the next")
	}
	assert.Greater(t, fixes, 500)
}
