package jsonout

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAnObjectKeepsItsOrder(t *testing.T) {
	object := Object{Field("z", 1), Field("a", Array[int](nil))}
	assert.Equal(t, `{"z":1,"a":[]}`, string(Marshal(object))) //nolint:testifylint // JSONEq would ignore the order
}

func TestStringsCannotActOnATerminalOrARunner(t *testing.T) {
	cases := []struct{ text, want string }{
		{"a<b", `"a<b"`},
		{`a"b`, `"a\"b"`},
		{`a\b`, `"a\\b"`},
		{"\x1b", `"\u001b"`},
		{"##[group]", `"#\u0023[group]"`},
		{"é\u202e\u009b", `"é\u202e\u009b"`},
	}
	for _, c := range cases {
		assert.Equal(t, c.want, string(Marshal(c.text)))
		assert.Equal(t, c.want, string(AppendString(nil, []byte(c.text))))
	}
}
