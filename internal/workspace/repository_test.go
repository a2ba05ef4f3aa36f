package workspace

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestRepositoryPath(t *testing.T) {
	top := t.TempDir()
	for name, content := range map[string]string{
		"repo/.git/HEAD":          "",
		"repo/games/a/x.aego":     "",
		"repo/games/sub/.git":     "gitdir: ../../.git/modules/games/sub\n",
		"repo/base/.git":          "gitdir: /modules/repo/.git/worktrees/base\n",
		"repo/base/games/a/x.csv": "",
		"loose/x.aego":            "",
	} {
		path := filepath.Join(top, name)
		require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o700))
		require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
	}
	t.Chdir(filepath.Join(top, "repo", "games"))
	assert.Equal(t, "games/a/x.aego", RepositoryPath("a/x.aego"))
	assert.Equal(t, "games/a/x.aego", RepositoryPath(filepath.Join(top, "repo/games/a/x.aego")))
	assert.Equal(t, "games/sub/x.aego", RepositoryPath("sub/x.aego"), "a submodule")
	assert.Equal(t, "games/a/x.csv", RepositoryPath("../base/games/a/x.csv"), "a work tree")
	assert.Equal(t, "../../loose/x.aego", RepositoryPath("../../loose/x.aego"))
	assert.Equal(t, "../../loose/x.aego", RepositoryPath(filepath.Join(top, "loose/x.aego")))
}
