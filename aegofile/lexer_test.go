package aegofile

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

// textsOf returns the text of each token of that kind in src.
func textsOf(src string, kind tokenKind) []string {
	var texts []string
	for _, t := range lex(src) {
		if t.kind == kind {
			texts = append(texts, src[t.Start:t.End])
		}
	}
	return texts
}

func TestAColourIsEightHexDigits(t *testing.T) {
	const src = "[#09afAF00, #0000000g, #0000000G, #0000000]"
	assert.Equal(t, []string{"#09afAF00"}, textsOf(src, tokenColor))
	assert.Equal(t, []string{"#0000000g", "#0000000G", "#0000000"}, textsOf(src, tokenBadColor))
}

func TestAShortColourAfterAColourIsNoComment(t *testing.T) {
	assert.Equal(t, []string{"#abc", "#aabbcc"}, textsOf("[#aabbccdd #abc #aabbcc ]", tokenBadColor))
}

func TestAnOpenStringLeavesTheClosersAndTheLineEnd(t *testing.T) {
	assert.Equal(t, []string{`"a b`}, textsOf("x=[asset(\"a b), ] }\r\n", tokenOpenString))
}

func TestAConflictMarkerIsExactlySevenCharacters(t *testing.T) {
	assert.Equal(t, []string{"<<<<<<< ours"}, textsOf("<<<<<<< ours\n", tokenConflict))
	assert.Empty(t, textsOf(">>>>>>\n", tokenConflict))
	assert.Empty(t, textsOf(">>>>>>>>\n", tokenConflict))
}

func TestOnlyTheFirstSideOfAConflictIsRead(t *testing.T) {
	const src = "<<<<<<< a\nours\n||||||| b\nbase\n=======\ntheirs\n>>>>>>> c\nafter\n=======\n"
	assert.Equal(t, []string{"ours", "after"}, textsOf(src, tokenName))
	assert.Equal(t, []string{"<<<<<<< a", "======="}, textsOf(src, tokenConflict), "a marker after its end is a new mistake")
}
