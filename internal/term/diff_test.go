package term

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestALargeTextGetsTheSameDiff(t *testing.T) {
	var before strings.Builder
	for i := range 40 {
		fmt.Fprintf(&before, "line %d\r\n", i)
	}
	before.WriteString("end")
	for _, changed := range [][]string{{}, {"line 0\r"}, {"line 5\r", "line 9\r", "line 30\r"}, {"line 38\r"}, {"end"}} {
		after := before.String()
		for _, line := range changed {
			after = strings.Replace(after, line, "new "+line, 1)
		}
		var want, got strings.Builder
		Diff(&want, "a", []byte(before.String()), []byte(after))
		diffLineByLine(&got, "a", linePairs{[]byte(before.String()), []byte(after)})
		assert.Equal(t, want.String(), got.String(), changed)
	}
}

func TestADiffKeepsWhatPatchNeeds(t *testing.T) {
	const start = "\uFEFFcaf\xe9\r\n"
	var got strings.Builder
	Diff(&got, "./my game/a.aes", []byte(start+"a\n"), []byte(start+"\x1b\x9b\n"))
	assert.Equal(t, "--- my game/a.aes\t\n+++ my game/a.aes\t\n@@ -1,2 +1,2 @@\n "+start+"-a\n+\\x1b\\x9b\n", got.String())
}
