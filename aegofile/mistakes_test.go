package aegofile_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// A mistake is a line with one thing wrong. At most one of safe and unsafe is
// set: it is the line after the fix. With neither, no fix may be offered.
type mistake struct {
	line         string
	says         string // a part of the message or of the help
	safe, unsafe string
}

var mistakesByRule = map[string][]mistake{
	"missing-value": {
		{line: "x=", says: "`x` has no value"},
		{line: "x", says: "or `{ }` if it is a block"},
		{line: "x:", says: "`x` has no value"},
		{line: "w { x= }", says: "`x` has no value"},
		{line: "w { x= z=1 }", says: "`x` has no value"},
		{line: "w k= {}", says: "`k` has no value"},
		{line: `w "l" k= {}`, says: "`k` has no value"},
		{line: "w { x }", says: "`x` has no value"},
	},
	"colon-for-equals": {
		{line: "x: 60", says: "takes `=`", safe: "x=60"},
		{line: "x: { z=1 }", says: "a block takes no `:`", safe: "x { z=1 }"},
		{line: "w k: 1 {}", says: "takes `=`", safe: "w k=1 {}"},
	},
	"stray-separator": {
		{line: "x=1;", says: "not by `;`", safe: "x=1"},
		{line: "x=1; z=2", says: "not by `;`", safe: "x=1 z=2"},
		{line: "x=1,", says: "not by `,`", safe: "x=1"},
		{line: "x=a,z=2", says: "not by `,`", safe: "x=a z=2"},
		{line: "x=[1, 2,]", says: "cannot end with a comma", safe: "x=[1, 2]"},
		{line: "v=a w={ x=1, z=2 }", says: "not by `,`", safe: "v=a w={ x=1 z=2 }"},
	},
	"comment": {
		{line: "x=1 // why", says: "no comments", unsafe: "x=1"},
		{line: "x=1 # why", says: "no comments", unsafe: "x=1"},
		{line: "x=1 #facade of it", says: "no comments", unsafe: "x=1"},
		{line: "x=1 ; why", says: "no comments", unsafe: "x=1"},
		{line: "x=/* why */1", says: "no comments", unsafe: "x=1"},
		{line: "x=/**/1", says: "no comments", unsafe: "x=1"},
		{line: "x=1 /* never closed", says: "no comments", unsafe: "x=1"},
	},
	"wrong-quotes": {
		{line: `x='a "b"'`, says: "straight double quotes", safe: `x="a \"b\""`},
		{line: `x='it's'`, says: "straight double quotes", safe: `x="it's"`},
		{line: "x=“a”", says: "write `\"a\"`", safe: `x="a"`},
		{line: `x="a”`, says: "write `\"a\"`", safe: `x="a"`},
		{line: `w 'l' {}`, says: "write `\"l\"`", safe: `w "l" {}`},
		{line: `x='a\n'`, says: "straight double quotes", unsafe: `x="a\\n"`},
	},
	"odd-space": {
		{line: "x=\u00a01", says: "a no-break space (U+00A0)", safe: "x= 1"},
		{line: "x=\u200b\u00a01", says: "an invisible character (U+200B)", safe: "x=  1"},
		{line: "x=\uFEFF1", says: "an invisible character (U+FEFF)", safe: "x= 1"},
	},
	"bad-number": {
		{line: "x=.5", says: "a digit before the point", safe: "x=0.5"},
		{line: "x=0,1", says: "a decimal comma", unsafe: "x=0.1"},
		{line: "x=0,125", says: "a decimal comma", unsafe: "x=0.125"},
		{line: "x=1,25", says: "a decimal comma", unsafe: "x=1.25"},
		{line: "x=1,000", says: "has a comma", unsafe: "x=1000"},
		{line: "x=1.5,2", says: "square brackets"},
		{line: "x=60f", says: "has a suffix", unsafe: "x=60"},
		{line: "x=60 Hz", says: "has a suffix", unsafe: "x=60"},
		{line: "x=[0, 9.8f]", says: "has a suffix", unsafe: "x=[0, 9.8]"},
		{line: "x=1/50", says: "is a fraction", unsafe: "x=0.02"},
		{line: "x=1 / 50", says: "is a fraction", unsafe: "x=0.02"},
		{line: "x=1_000", says: "digit separators", unsafe: "x=1000"},
		{line: "x=1e999", says: "too large"},
		{line: "x=1e", says: "`1e` is not a number"},
	},
	"bad-color": {
		{line: "x=#00ff00", says: "add the opacity", unsafe: "x=#00ff00ff"},
		{line: "x=#0f0", says: "write `#rrggbbaa`"},
		{line: "x=#purple", says: "write `#rrggbbaa`"},
	},
	"bad-escape": {
		{line: `x="art\icon.png"`, says: "starts no escape", unsafe: `x="art/icon.png"`},
		{line: `x="C:\\art\b\"`, says: "starts no escape", unsafe: `x="C:/art/b/"`},
		{line: `x="a\b \"c\""`, says: "starts no escape"},
	},
	"missing-quote": {
		{line: `x="open`, says: "never closed", unsafe: `x="open"`},
		{line: `w { x="open }`, says: "never closed", unsafe: `w { x="open" }`},
		{line: `x=open"`, says: "check its quotes"},
		{line: `x=["a, "b"]`, says: "check its quotes"},
		{line: "x=Moon Hopper", says: "not one value", unsafe: `x="Moon Hopper"`},
		{line: "x=Привет мир", says: "not one value", unsafe: `x="Привет мир"`},
		{line: "x=1.2.3", says: "not one value", unsafe: `x="1.2.3"`},
		{line: "x=0/0", says: "not one value", unsafe: `x="0/0"`},
		{line: "x=https://a.example/b", says: "not one value", unsafe: `x="https://a.example/b"`},
		{line: "x=see C:/art", says: "not one value", unsafe: `x="see C:/art"`},
		{line: "w label {}", says: "a label needs double quotes", unsafe: `w "label" {}`},
	},
	"missing-brace": {
		{line: "x=[1, 2", says: "list is never closed", unsafe: "x=[1, 2]"},
		{line: "x=[[1], 2", says: "list is never closed", unsafe: "x=[[1], 2]"},
		{line: "w { x=1", says: "`w` block is never closed", unsafe: "w { x=1 }"},
	},
	"angle-brackets": {
		{line: "w < x=1 >", says: "needs braces", safe: "w { x=1 }"},
	},
	"syntax": {
		{line: "x 60", says: "needs `=`", unsafe: "x=60"},
		{line: "x [60]", says: "needs `=`", unsafe: "x=[60]"},
		{line: "x=[1 2]", says: "a comma is missing", unsafe: "x=[1, 2]"},
		{line: "w { x=1 } }", says: "no block to close", unsafe: "w { x=1 }"},
		{line: "w < x=1 }", says: "different brackets", unsafe: "w { x=1 }"},
		{line: "w { x=1 >", says: "different brackets", unsafe: "w { x=1 }"},
		{line: "w 5 { x=1 }", says: "expected `{` to open `w`, but found `5`"},
		{line: "x=1, 2", says: "square brackets"},
		{line: "x=[,]", says: "expected a value, but found `,`"},
		{line: "x==1", says: "expected a value, but found `=`"},
		{line: "x=asset(a)", says: "reference is incomplete"},
		{line: "x={ w {} }", says: "holds only fields"},
		{line: `"x"=1`, says: "takes no quotes"},
		{line: "max-steps=1", says: "after `max`, but found `-`"},
		{line: "имя=1", says: "ASCII letters"},
		{line: "\xff", says: "the byte 0xFF"},
		{line: "\x01", says: "the character U+0001"},
	},
}

// Each mistake goes on line 2 of a block, which goes on with a field, with a block, or with nothing.
func TestOneMistakeOneMessage(t *testing.T) {
	const head = "a {\n  "
	for rule, mistakes := range mistakesByRule {
		for _, m := range mistakes {
			t.Run(m.line, func(t *testing.T) {
				for _, rest := range []string{"\n  y=2\n  b {}\n}\n", "\n  b \"l\" k=1 {}\n  y=2\n}\n", "\n}\n"} {
					src := head + m.line + rest
					f := parse(t, src)
					require.Equal(t, "2 "+rule, linesAndRules(f), src)
					assert.Equal(t, strings.Contains(rest, "b "), f.Root.Block("b") != nil, "parsing goes on")

					d := f.Diagnostics[0]
					assert.Contains(t, d.Message+"\n"+d.Help, m.says)
					fixed := m.safe + m.unsafe
					if fixed == "" {
						assert.Nil(t, d.Fix)
						continue
					}
					require.NotNil(t, d.Fix)
					assert.Equal(t, head+fixed+rest, apply(src, d.Fix.Edits...))
					assert.Equal(t, m.safe != "", d.Fix.Safe, "the fix is safe")
				}
			})
		}
	}
}

// The tree holds a value only where its meaning is plain.
func TestWhatTheTreeHoldsAfterAMistake(t *testing.T) {
	for body, want := range map[string]string{
		"x: 1; y=.5 z='s'":     `x=1 y=0.5 z=a string "s"`,
		"x=1e999 y=0,1 z=#fff": "x=? y=? z=?",
		"x=[1, 2f, 3]":         "x=[1 ? 3]",
		"x=[1,\n y=2":          "x=? y=2",
		"x 1 y=2":              "x=? y=2",
		"max-steps=1 y=2":      "=? y=2",
		"x={ w { v=1 } } y=2":  "x=? y=2",
		"; x=1\n y=2":          "y=2",
	} {
		assert.Equal(t, "a() {"+want+"}", shape(parse(t, "a {\n"+body+"\n}").Root), body)
	}
}

func TestABlockIsDamagedOnlyIfAnEntryMayBeLost(t *testing.T) {
	for src, want := range map[string]bool{
		`a { "x"=1 }`: true,
		"a 5 { x=1 }": true,
		"a { x=1e }":  false,
	} {
		assert.Equal(t, want, parse(t, src).Root.Damaged, src)
	}
}
