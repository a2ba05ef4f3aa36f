package cli_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestARevisionNeedsGit(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	out, code := transcript("aego check --against main " + repo + "/testdata")
	assert.Equal(t, 2, code)
	assert.Contains(t, out, "there is no `git` on the PATH")
}
