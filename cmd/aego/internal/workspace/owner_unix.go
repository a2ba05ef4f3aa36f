//go:build unix

package workspace

import (
	"io/fs"
	"os"
	"syscall"
)

// keepOwner matters when root, as in a CI container, rewrites a user's file.
func keepOwner(f *os.File, old fs.FileInfo) {
	if stat, ok := old.Sys().(*syscall.Stat_t); ok {
		_ = f.Chown(int(stat.Uid), int(stat.Gid)) // others may not give a file away
	}
}
