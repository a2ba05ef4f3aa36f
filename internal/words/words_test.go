package words_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/aego-tools/aego/internal/words"
)

func TestPlural(t *testing.T) {
	assert.Equal(t, "0 frames", words.Plural(0, "frame"))
	assert.Equal(t, "1 hitch", words.Plural(1, "hitch"))
	assert.Equal(t, "2 hitches", words.Plural(2, "hitch"))
	assert.Equal(t, "999 fixes", words.Plural(999, "fix"))
	assert.Equal(t, "1,000 steps", words.Plural(1000, "step"))
	assert.Equal(t, "123,456,789,012 ticks", words.Plural(int64(123456789012), "tick"))
	assert.Equal(t, "-100 steps", words.Plural(-100, "step"))
}

func TestExcerpt(t *testing.T) {
	almostFull := strings.Repeat("a", 47)
	for text, want := range map[string]string{
		"":                "``",
		"one\r\ntwo":      "`one…`",
		almostFull + "b":  "`" + almostFull + "b`",
		almostFull + "bc": "`" + almostFull + "b…`",
		almostFull + "я":  "`" + almostFull + "…`",
	} {
		assert.Equal(t, want, words.Excerpt(text))
	}
}

func TestLists(t *testing.T) {
	assert.Empty(t, words.And(nil))
	assert.Equal(t, "a", words.And([]string{"a"}))
	assert.Equal(t, "a and b", words.And([]string{"a", "b"}))
	assert.Equal(t, "a, b and c", words.And([]string{"a", "b", "c"}))
}
