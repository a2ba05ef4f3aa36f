package aegofile_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/aego-tools/aego/aegofile"
)

func TestLinesEndWithLFOrCRLFOrCR(t *testing.T) {
	const src = "a\nя b\r\n\rc\r"
	lines := aegofile.NewLines([]byte(src))
	var texts []string
	for line := 1; line <= lines.Count(); line++ {
		r := lines.Range(line)
		texts = append(texts, src[r.Start:r.End])
		assert.Equal(t, line, lines.Line(r.Start))
		assert.Equal(t, line, lines.Line(r.End))
	}
	assert.Equal(t, []string{"a", "я b", "", "c", ""}, texts)

	line, column := lines.Position(strings.Index(src, "b"))
	assert.Equal(t, 2, line)
	assert.Equal(t, 3, column, "columns count characters")
}
