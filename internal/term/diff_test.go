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
