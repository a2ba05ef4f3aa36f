package workspace

import (
	"encoding/binary"
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/pkg/xattr"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// oneMoreWriter encodes an access list in which one named user may write, and the group only read.
func oneMoreWriter(user uint32) []byte {
	const version, noID = 2, 1<<32 - 1
	const owner, namedUser, group, mask, others = 0x01, 0x02, 0x04, 0x10, 0x20
	entries := []struct {
		Tag, Permissions uint16
		ID               uint32
	}{{owner, 6, noID}, {namedUser, 6, user}, {group, 4, noID}, {mask, 6, noID}, {others, 0, noID}}
	list, _ := binary.Append(binary.LittleEndian.AppendUint32(nil, version), binary.LittleEndian, entries)
	return list
}

func setAttribute(t *testing.T, path, name string, value []byte) {
	t.Helper()
	err := xattr.Set(path, name, value)
	if errors.Is(err, errors.ErrUnsupported) {
		t.Skipf("the file system has no %s", name)
	}
	require.NoError(t, err)
}

// permissionsOf returns a file's extended attributes, and its mode under the key "mode".
func permissionsOf(t *testing.T, path string) map[string]string {
	t.Helper()
	info, err := os.Stat(path)
	require.NoError(t, err)
	all := map[string]string{"mode": info.Mode().String()}
	names, err := xattr.List(path)
	require.NoError(t, err)
	for _, name := range names {
		value, err := xattr.Get(path, name)
		require.NoError(t, err)
		all[name] = string(value)
	}
	return all
}

func TestARewriteKeepsTheAccessListAndAttributes(t *testing.T) {
	list := oneMoreWriter(uint32(os.Getuid()))
	for name, write := range writers {
		path := newFile(t, ProjectFile, untidy)
		setAttribute(t, path, accessList, list)
		setAttribute(t, path, "user.origin", []byte("studio"))
		setAttribute(t, path, "user.empty", nil)
		before := permissionsOf(t, path)
		rewrite, err := write(load(t, path))
		require.NoError(t, err, name)
		require.True(t, rewrite.Changed(), name)
		assert.Equal(t, before, permissionsOf(t, path), name)
	}
}

func TestOnlyANewFileInheritsItsFoldersAccessList(t *testing.T) {
	old := newFile(t, "old.csv", "")
	require.NoError(t, os.Chmod(old, 0o640))
	folder := filepath.Dir(old)
	setAttribute(t, folder, "system.posix_acl_default", oneMoreWriter(uint32(os.Getuid())))
	before := permissionsOf(t, old)
	fresh := filepath.Join(folder, "new.csv")
	for _, path := range []string{old, fresh} {
		draft, err := NewDraft(path)
		require.NoError(t, err)
		require.NoError(t, draft.Commit())
	}
	assert.Equal(t, before, permissionsOf(t, old))
	assert.Contains(t, permissionsOf(t, fresh), accessList)
}

func TestAnAttributeThatCannotBeSetIsAnError(t *testing.T) {
	path := newFile(t, ProjectFile, untidy)
	setAttribute(t, path, "user.origin", []byte("studio"))
	original, err := os.Open(path)
	require.NoError(t, err)
	defer original.Close()
	// A pipe takes no user attribute, even from root.
	reader, writer, err := os.Pipe()
	require.NoError(t, err)
	defer reader.Close()
	defer writer.Close()
	assert.ErrorContains(t, keepAttributes(writer, original), `it would lose its extended attribute "user.origin"`)
}

func TestARewriteKeepsTheSpecialModeBits(t *testing.T) {
	for _, mode := range []os.FileMode{os.ModeSetgid | 0o664, os.ModeSetuid | 0o755, os.ModeSticky | 0o644} {
		path := newFile(t, ProjectFile, untidy)
		require.NoError(t, os.Chmod(path, mode))
		rewrite, err := load(t, path).Format(true)
		require.NoError(t, err)
		require.True(t, rewrite.Changed())
		info, err := os.Stat(path)
		require.NoError(t, err)
		assert.Equal(t, mode, info.Mode())
	}
}
