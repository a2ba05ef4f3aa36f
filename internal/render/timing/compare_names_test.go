package timing

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestFilesKeepTheFoldersThatTellThemApart(t *testing.T) {
	paths := []string{"ci/main/runs/a.csv", "ci/pr/runs/a.csv", "ci/b.csv", "./ci/b.csv", "a.csv"}
	want := []string{"main/runs/a.csv", "pr/runs/a.csv", "b.csv", "b.csv", "a.csv"}
	for i, end := range distinctEnds(paths) {
		assert.Equal(t, want[i], filepath.ToSlash(end))
	}
}

func TestLongNamesKeepWhereTheyDiffer(t *testing.T) {
	names := []string{"capture-of-the-boss-fight-1100.csv", "capture-of-the-boss-fight-1230.csv", "a-long-walk-through-the-forest.csv"}
	assert.Equal(t, []string{"…-fight-1100.csv", "…-fight-1230.csv", "a-long-walk-through-the…"}, shortenApart(names))
}
