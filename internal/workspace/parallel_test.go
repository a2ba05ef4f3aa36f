package workspace

import (
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/aego-tools/aego/aegofile"
)

func TestForEachHoldsNoMoreThanTheLargestFile(t *testing.T) {
	var paths []string
	for range 9 {
		paths = append(paths, newFile(t, ProjectFile, strings.Repeat(" ", aegofile.MaxSize/3)))
	}
	var started atomic.Int64
	var done []string
	results := ForEach(paths, func(file string) (string, error) {
		started.Add(1)
		return file, nil
	})
	for file, err := range results {
		require.NoError(t, err)
		assert.LessOrEqual(t, int(started.Load())-len(done), 3)
		done = append(done, file)
	}
	assert.Equal(t, paths, done)
}
