package game

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const imports = "import \"aego/input\"\n"

func described(source string) string {
	var words []string
	for _, use := range Read("scripts/a.aes", []byte(source)).Uses {
		if use.Kind != Import && use.Kind != ContextSwitch {
			words = append(words, string(use.Kind)+":"+use.Name)
		}
	}
	return strings.Join(words, " ")
}

func TestWhatIsAUse(t *testing.T) {
	for body, want := range map[string]string{
		`if input.Pressed("Jump") {}`:                       "action:Jump",
		"input .\n\tAxis2 /* why */ (\r\n\"Move\", // x\n)": "action:Move",
		`input.Buffered("Jump", 0.1, "Other")`:              "action:Jump",
		`input.PushContext("Menu"); input.SetContext("")`:   "context:Menu context:",
		`input.HeldP(0x2, "Run")`:                           "player:2 action:Run",
		`input.AxisP(who(a, "b")[1], "Run")`:                "action:Run",
		`input.PressedP(pick(input.Held("A")), "B")`:        "action:A action:B",
		`input.PressedP(1, name)`:                           "player:1",
		`input.Glyph("\u004aump")`:                          "action:Jump",
		`url := "http://x\"" + input.Glyph("Use")`:          "action:Use",
		`c := '"'; input.Held("Run")`:                       "action:Run",
		"s := \"open\ninput.Held(\"Run\")":                  "action:Run",

		`// input.Pressed("Old")`:                        "",
		"/* a\ninput.Pressed(\"Old\") */":                "",
		`log("input.Pressed(\"Old\")")`:                  "",
		"log(`input.Pressed(\"Old\")`)":                  "",
		`input.Pressed("Slot" + n); input.Held(a + "b")`: "",
		`input.Pressed(name); input.Held(f("b"))`:        "",
		`input.HeldP(n-1, a); input.HeldP(1.5, a)`:       "",
		`hero.input.Pressed("A"); myinput.Pressed("B")`:  "",
		`input.Rumble("A"); input.Pressed()`:             "",
		`input.Pressed("Jump"`:                           "",
	} {
		assert.Equal(t, want, described(imports+body), body)
	}
}

func TestOnlyAScriptThatImportsInputHasUses(t *testing.T) {
	for head, want := range map[string]string{
		"\uFEFFimport \"aego/input\"":                    "action:A",
		"import (\n\t\"aego/math\"\n\t\"aego/input\"\n)": "action:A",
		`// import "aego/input"`:                         "",
		`import "game/aego/input"`:                       "",
		`import ("aego/math"); var s = f("aego/input")`:  "",
	} {
		assert.Equal(t, want, described(head+"\n"+`input.Held("A")`), head)
	}
}

func TestTheOtherCallsAndDeclarations(t *testing.T) {
	const head = `import ("aego/input"; "aego/physics"; "aego/anim"; "aego/settings"; "aego/time")` + "\n"
	for body, want := range map[string]string{
		`physics.Layer("A") | physics.LayerMask("B"); anim.EventID("C")`:                                    "layer:A layer:B event:C",
		`settings.SetBool("a.b", true); settings.Reset("input.bind.Jump")`:                                  "setting:a.b action:Jump",
		`time.SetScale(-0.5); time.SetScale(1e+1); time.SetScale(+ 9)`:                                      "time scale:-0.5 time scale:10 time scale:9",
		`time.SetScale(10-3); time.SetScale(9*x); time.SetScale(inf); time.SetScale(f(9)); time.SetScale()`: "",
		`@former("a.B", "c.D") script E { @former("f") var g int }`:                                         "former label:a.B former label:c.D script:E",
		`script A { func FixedUpdate(d float) { if x { input.KeyPressed(k) }; input.PointerDelta() } }`:     "script:A frame input:KeyPressed frame input:PointerDelta",
		`script A { func FixedUpdate(d float) {}; func Update(d float) { input.KeyPressed(k) } }`:           "script:A",
		`script A { func FixedUpdate(d int) { input.KeyPressed(k) } }`:                                      "script:A",
		`script A {}; func FixedUpdate(d float) { input.KeyPressed(k) }`:                                    "script:A",
	} {
		assert.Equal(t, want, described(head+body), body)
	}
}

func FuzzIndex(f *testing.F) {
	f.Add(imports + `input.HeldP(f(1, 'x'), "A\n") /* */ // ` + "`")
	f.Add(`scene { node "a" x=[1] { component "physics.Body2D" { layer=1 } override prop="script/a.B.c" {} script "a.B" {} } }`)
	f.Add("aeinput 1\nplayers 2\nactions A B\n")
	f.Fuzz(func(t *testing.T, source string) {
		for _, path := range []string{"scripts/a.aes", "scenes/a.aescene", "assets/a.aeanim", "a.aeinput"} {
			file := Read(path, []byte(source))
			end := 0
			for _, use := range file.Uses {
				require.GreaterOrEqual(t, use.Range.Start, end, "uses are in order, and apart")
				require.GreaterOrEqual(t, use.Range.End, use.Range.Start)
				end = use.Range.End
			}
			if file.Unread != nil {
				end = file.Unread.Range.End
			}
			require.LessOrEqual(t, end, len(source))
		}
	})
}

func TestAFileOfTooManyUsesIsNotIndexed(t *testing.T) {
	for path, text := range map[string]string{
		"scenes/a.aescene": "scene {" + strings.Repeat(`script "x" {}`, maxUses+1) + "}",
		"scripts/a.aes":    imports + strings.Repeat(`input.Held("A")`, maxUses),
		"a.aeinput":        "aeinput 1\nactions" + strings.Repeat(" A", maxUses),
	} {
		file := Read(path, []byte(text))
		assert.Same(t, tooManyUses, file.Unread, path)
		assert.Empty(t, file.Uses, path)
	}
}
