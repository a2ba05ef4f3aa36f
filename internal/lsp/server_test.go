package lsp

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/sourcegraph/jsonrpc2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/validate"
)

func TestLifecycle(t *testing.T) {
	c := connect(t)
	assert.EqualValues(t, codeNotInitialized, c.call("textDocument/hover", "{}").Error.Code)
	assert.Contains(t, string(c.call("initialize", "{}").Result), `"positionEncoding":"utf-16"`)
	for method, code := range map[string]int64{
		"initialize":         jsonrpc2.CodeInvalidRequest,
		"no/such":            jsonrpc2.CodeMethodNotFound,
		"test/panic":         jsonrpc2.CodeInternalError,
		"textDocument/hover": jsonrpc2.CodeInvalidParams,
	} {
		assert.Equal(t, code, c.call(method, "[1]").Error.Code, method)
	}
	for body, code := range map[string]int64{
		"{oops": jsonrpc2.CodeParseError,
		"[]":    jsonrpc2.CodeInvalidRequest,
		"{}":    jsonrpc2.CodeInvalidRequest,
	} {
		c.send(body)
		assert.Equal(t, code, c.receive().Error.Code, body)
	}
	c.send(`{"jsonrpc":"2.0","method":"$/unknown"}`)
	assert.Equal(t, "null", string(c.call("shutdown", "null").Result))
	assert.EqualValues(t, jsonrpc2.CodeInvalidRequest, c.call("textDocument/hover", "{}").Error.Code)
	c.send(`{"jsonrpc":"2.0","method":"exit"}`)
	assert.True(t, <-c.clean)

	c = start(t, "")
	c.send(`{"jsonrpc":"2.0","method":"exit"}`)
	assert.False(t, <-c.clean)
}

func TestDiagnosticsAreThoseOfCheck(t *testing.T) {
	c := start(t, "")
	severities := map[aegofile.Severity]int{aegofile.Error: 1, aegofile.Warning: 2, aegofile.Info: 3}
	for _, r := range validate.Rules() {
		f, err := aegofile.Parse([]byte(r.Wrong))
		require.NoError(t, err)
		want := validate.Check(f, validate.Options{})
		got := c.open(r.Wrong)
		require.Len(t, got, len(want), r.Name)
		for i, d := range want {
			assert.Equal(t, d.Rule, got[i].Code)
			assert.Equal(t, d.Message+"\nhelp: "+d.Help, got[i].Message)
			assert.Equal(t, severities[d.Severity], got[i].Severity, d.Rule)
			assert.Len(t, got[i].Related, len(d.Related))
		}
	}
	assert.Contains(t, c.open(strings.Repeat("[", 100))[0].Message, "64 levels")
	assert.Empty(t, c.sync("didClose", "", ""))
}

func TestPositionsAndOrderOfEdits(t *testing.T) {
	for capabilities, column := range map[string]int{"": 20, `"general":{"positionEncodings":["utf-16","utf-8"]}`: 24} {
		c := start(t, capabilities)
		value := span{position{1, column}, position{1, column + 1}}
		assert.Equal(t, value, c.open("project { module=\"a\"\r\n name=\"Да😀\" native=1\r\n}\r\n")[0].Range)
		assert.Empty(t, c.change(textEdit{value, "te"}, textEdit{span{value.End, value.End}, "ru"}))
	}
}

const takesActions = `"textDocument":{"codeAction":{"codeActionLiteralSupport":{"codeActionKind":{"valueSet":[]}}}}`

func TestCodeActions(t *testing.T) {
	c := start(t, takesActions)
	const src = "project {\r\n  module='😀' engine { maxSteps=8; }|\r\n}\r\n"
	got := map[string]string{}
	for _, a := range ask[[]codeAction](c, "codeAction", src) {
		got[a.Title] = strings.Split(apply(src, a.Edit.Changes[c.uri]), "\r\n")[1]
	}
	assert.Equal(t, map[string]string{
		"Use straight double quotes":         `  module="😀" engine { maxSteps=8; }`,
		"Change to `maxFixedSteps` (unsafe)": `  module='😀' engine { maxFixedSteps=8; }`,
		"Remove the `;`":                     `  module='😀' engine { maxSteps=8 }`,
		"Apply all safe fixes":               `  module="😀" engine { maxSteps=8 }`,
	}, got)
}

func TestCodeActionsAreThoseAskedFor(t *testing.T) {
	c := start(t, takesActions)
	c.open("project {\n  module='a'\n  native=false;\n  name='b'\n}\n")
	const (
		quickFix = "Remove the `;`"
		fixAll   = "Apply all safe fixes"
	)
	for only, want := range map[string][]string{
		`[]`:           {quickFix, fixAll},
		`["quickfix"]`: {quickFix},
		`["source"]`:   {fixAll},
		`["quick"]`:    nil,
	} {
		const params = `{"textDocument":{"uri":%q},"range":{"start":{"line":2},"end":{"line":2}},"context":{"only":%s}}`
		answer := c.call("textDocument/codeAction", fmt.Sprintf(params, c.uri, only))
		var actions []codeAction
		require.NoError(t, json.Unmarshal(answer.Result, &actions))
		var titles []string
		for _, action := range actions {
			titles = append(titles, action.Title)
		}
		assert.Equal(t, want, titles, only)
	}
}

func TestFormatting(t *testing.T) {
	c := start(t, "")
	assert.Empty(t, ask[[]textEdit](c, "formatting", "a { x= }\n"), "it has an error")
	assert.Empty(t, ask[[]textEdit](c, "formatting", "a {}\n"), "it is formatted")

	const untidy = "a {\r\nx = 1\r\n\r\n}"
	assert.Equal(t, "a {\r\n  x=1\r\n}\r\n", apply(untidy, ask[[]textEdit](c, "formatting", untidy)))

	secondLine := span{Start: position{Line: 1}, End: position{Line: 2}}
	want := []textEdit{{Range: secondLine, NewText: "  x=1\n"}}
	assert.Equal(t, want, ask[[]textEdit](c, "formatting", "a {\nx=1\n}\n"), "other lines are left alone")
}

func TestHover(t *testing.T) {
	c := start(t, `"textDocument":{"hover":{"contentFormat":["markdown","plaintext"]}}`)
	setting := ask[hoverResult](c, "hover", "engine { fixed|Hz=120 }")
	assert.Contains(t, setting.Contents.Value, "- Type: a number, in Hz\n- Default: 60\n- Limits: from 0 to 1000")
	block := ask[hoverResult](c, "hover", "project { eng|ine { fixedHz=120 } }")
	assert.Contains(t, block.Contents.Value,
		"- A step is **8.33 ms**.\n- Ticks drop from 33.3 ms.\n- Full speed down to 30 fps.")
	version := ask[hoverResult](c, "hover", "project { input ver|sion=1 {} }")
	assert.Contains(t, version.Contents.Value, "the newest is 2")
	assert.Nil(t, ask[*hoverResult](c, "hover", "engine { fixedHz=120  |  }"))
}

func TestInlayHints(t *testing.T) {
	c := start(t, "")
	hint := func(column int, label string) inlayHint {
		return inlayHint{Position: position{Character: column}, Label: label, PaddingLeft: true}
	}
	want := []inlayHint{hint(8, "full speed down to 15 fps"), hint(20, "8.33 ms"), hint(36, "ticks drop from 66.7 ms")}
	assert.Equal(t, want, ask[[]inlayHint](c, "inlayHint", "engine { fixedHz=120 maxFixedSteps=8 }|"))
	assert.Empty(t, ask[[]inlayHint](c, "inlayHint", "engine { fixedHz=5000 }|"))
}

func TestSymbolsAndDefinitions(t *testing.T) {
	c := start(t, `"textDocument":{"documentSymbol":{"hierarchicalDocumentSymbolSupport":true}}`)
	const head = "project {\ninput version=2 { action { name=Jump } context { name=Menu "
	assert.Equal(t, "Jump", ask[[]symbol](c, "documentSymbol", head)[0].Children[0].Children[0].Detail)
	for marked, column := range map[string]int{
		head + "actions=[J|ump] } } }":                              32,
		head + "} stack=[|Menu] } }":                                54,
		"project {\nphysics { layers=[A, B] collide { B|=[A] } } }": 21,
		"project {\nphysics { layers=[A, B] collide { B=[A|] } } }": 18,
	} {
		assert.Equal(t, position{1, column}, ask[[]location](c, "definition", marked)[0].Range.Start, marked)
	}
}

func TestAClientThatTakesLessGetsLess(t *testing.T) {
	c := start(t, `"textDocument":{"hover":{"contentFormat":["plaintext"]}}`)
	hover := ask[hoverResult](c, "hover", "project { input ver|sion=1 {} }").Contents
	assert.Equal(t, plainText, hover.Kind)
	assert.True(t, strings.HasPrefix(hover.Value, "version\n\nThe version of the input block"), hover.Value)
	assert.Equal(t, plainText, ask[[]completionItem](c, "completion", "engine { | }")[0].Documentation.Kind)

	assert.Empty(t, ask[[]codeAction](c, "codeAction", "engine { fixedHz:60 }|"))
	assert.NotContains(t, string(connect(t).call("initialize", "{}").Result), "codeActionProvider")
	assert.Contains(t, string(connect(t).call("initialize", `{"capabilities":{`+takesActions+`}}`).Result), "codeActionProvider")

	var outline []string
	for _, s := range ask[[]flatSymbol](c, "documentSymbol", "project { input { action { name=Jump } } }") {
		assert.Equal(t, c.uri, s.Location.URI)
		outline = append(outline, s.Container+"/"+s.Name)
	}
	assert.Equal(t, []string{"/project", "project/input", "input/action Jump", "action Jump/name"}, outline)
}

func TestAnIDComesBackAsItCame(t *testing.T) {
	c := start(t, "")
	for _, id := range []string{`0`, `-7`, `1.5`, `18446744073709551616`, `"7"`, `"<a>"`, `""`} {
		c.send(`{"jsonrpc":"2.0","id":` + id + `,"method":"no/such"}`)
		assert.Equal(t, id, string(c.receive().ID))
	}
}

func TestOnlyAProjectOrScenarioFileIsLintedAsOne(t *testing.T) {
	c := start(t, "")
	for _, uri := range []string{"git:/g/project.aego?%7B%7D", "git:/g/scripts/a.aes?ref=HEAD", "vfs:/g/a.aescene", "file:///a.aeprefab"} {
		c.openOther(uri, "scene {")
		c.notify("textDocument/didChange", fmt.Sprintf(`{"textDocument":{"uri":%q},"contentChanges":[{"text":"{"}]}`, uri))
	}
	assert.NotEmpty(t, c.open("scene {"), "and these are the first diagnostics")
}

func TestPathOf(t *testing.T) {
	for uri, want := range map[string]string{
		"file:///c%3A/My%20Game/p.aego": `c:\My Game\p.aego`,
		"file:///C:/p.aego":             `C:\p.aego`,
		"file://C:/p.aego":              `C:\p.aego`,
		"file://host/share/p.aego":      `\\host\share\p.aego`,
		"untitled:1":                    "",
	} {
		assert.Equal(t, want, pathOf(uri, "windows"))
	}
	assert.Equal(t, "/a b/é#.aego", pathOf("file:///a%20b/%C3%A9%23.aego", "linux"))
	assert.Empty(t, pathOf("file://host/share/p.aego", "linux"))
}
