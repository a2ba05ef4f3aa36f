package game

import (
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const imports = "import \"aego/input\"\n"

func described(source string) string {
	var words []string
	for _, use := range ScriptUses("", []byte(source)) {
		words = append(words, string(use.Kind)+":"+use.Name)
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

func FuzzUses(f *testing.F) {
	f.Add(`input.HeldP(f(1, 'x'), "A\n") /* */ // ` + "`")
	f.Fuzz(func(t *testing.T, body string) {
		source := imports + body
		end := 0
		for _, use := range ScriptUses("", []byte(source)) {
			require.GreaterOrEqual(t, use.Range.Start, end, "uses are in order, and apart")
			end = use.Range.End
			if use.Kind != Player {
				name, err := strconv.Unquote(source[use.Range.Start-1 : end+1])
				require.NoError(t, err)
				require.Equal(t, name, use.Name)
			}
		}
	})
}
