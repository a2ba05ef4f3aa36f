package lexer

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

// textsOf returns the text of each token of that kind in src.
func textsOf(src string, kind Kind) []string {
	var texts []string
	for _, t := range Lex(src) {
		if t.Kind == kind {
			texts = append(texts, src[t.Start:t.End])
		}
	}
	return texts
}

func TestAColourIsEightHexDigits(t *testing.T) {
	const src = "[#09afAF00, #0000000g, #0000000G, #0000000]"
	assert.Equal(t, []string{"#09afAF00"}, textsOf(src, Color))
	assert.Equal(t, []string{"#0000000g", "#0000000G", "#0000000"}, textsOf(src, BadColor))
}

func TestAShortColourAfterAColourIsNoComment(t *testing.T) {
	assert.Equal(t, []string{"#abc", "#aabbcc"}, textsOf("[#aabbccdd #abc #aabbcc ]", BadColor))
}

func TestAnOpenStringLeavesTheClosersAndTheLineEnd(t *testing.T) {
	assert.Equal(t, []string{`"a b`}, textsOf("x=[asset(\"a b), ] }\r\n", OpenString))
}

func TestAConflictMarkerIsExactlySevenCharacters(t *testing.T) {
	assert.Equal(t, []string{"<<<<<<< ours"}, textsOf("<<<<<<< ours\n", Conflict))
	assert.Empty(t, textsOf(">>>>>>\n", Conflict))
	assert.Empty(t, textsOf(">>>>>>>>\n", Conflict))
}

func TestOnlyTheFirstSideOfAConflictIsRead(t *testing.T) {
	const src = "<<<<<<< a\nours\n||||||| b\nbase\n=======\ntheirs\n>>>>>>> c\nafter\n=======\n"
	assert.Equal(t, []string{"ours", "after"}, textsOf(src, Name))
	assert.Equal(t, []string{"<<<<<<< a", "======="}, textsOf(src, Conflict), "a marker after its end is a new mistake")
}
