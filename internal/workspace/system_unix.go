//go:build unix

package workspace

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"syscall"

	"github.com/pkg/xattr"
	"golang.org/x/sys/unix"
)

// openWithoutWaiting is os.Open, but does not wait for a FIFO to have a writer.
func openWithoutWaiting(path string) (*os.File, error) {
	const flags = unix.O_RDONLY | unix.O_NONBLOCK | unix.O_CLOEXEC
	fd, err := unix.Open(path, flags, 0)
	for errors.Is(err, unix.EINTR) {
		fd, err = unix.Open(path, flags, 0)
	}
	if err != nil {
		return nil, err
	}
	// Reads should wait as usual for a writer that is slow.
	if err := unix.SetNonblock(fd, false); err != nil {
		_ = unix.Close(fd) // nothing was written
		return nil, err
	}
	return os.NewFile(uintptr(fd), path), nil
}

func replaceFile(temp, target string) error { return os.Rename(temp, target) }

// tryLock takes an advisory lock on the file itself, or returns errBusy.
func tryLock(path string) (unlock func(), err error) {
	// NFS gives an exclusive lock only on a file that is open for writing.
	file, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		return nil, err
	}
	if err := lockIfCurrent(file); err != nil {
		_ = file.Close() // nothing was written
		return nil, err
	}
	return func() { _ = file.Close() }, nil
}

func lockIfCurrent(file *os.File) error {
	err := unix.Flock(int(file.Fd()), unix.LOCK_EX|unix.LOCK_NB)
	if errors.Is(err, unix.EWOULDBLOCK) || errors.Is(err, unix.EINTR) {
		return errBusy
	}
	if err != nil {
		return err
	}
	locked, err := file.Stat()
	if err != nil {
		return err
	}
	// The last holder may have renamed a new file over the one that we opened.
	if !isSameFile(file.Name(), locked) {
		return errBusy
	}
	return nil
}

// keepOwner gives temp the owner and group of the old file. Only root may give a
// file away, and only a member may give it to a group. A failure is an error,
// because the old owner could lose the right to write the file.
func keepOwner(temp *os.File, _ string, old fs.FileInfo) (kept bool, err error) {
	current, err := temp.Stat()
	if err != nil {
		return false, err
	}
	// Some file systems give every file one owner, and refuse any chown.
	want := ownerOf(old)
	if ownerOf(current) == want {
		return true, nil
	}
	err = temp.Chown(want.user, want.group)
	return err == nil, err
}

type owner struct{ user, group int }

func ownerOf(info fs.FileInfo) owner {
	stat := info.Sys().(*syscall.Stat_t) // as for every file that os describes
	return owner{user: int(stat.Uid), group: int(stat.Gid)}
}

// accessList is the extended attribute in which Linux keeps a file's access list.
const accessList = "system.posix_acl_access"

// systemAttributes are those that the system itself renews or drops whenever a
// file is written, such as a hash of its content. A copy would be wrong or refused.
var systemAttributes = []string{"security.capability", "security.evm", "security.ima", "com.apple.macl", "com.apple.provenance"}

// keepAttributes gives temp the extended attributes of the original, its access list among them.
func keepAttributes(temp, original *os.File) error {
	names, err := xattr.FList(original)
	if errors.Is(err, errors.ErrUnsupported) { // the file system has none
		return nil
	}
	if err != nil {
		return fmt.Errorf("it would lose its extended attributes (%w)", rootCause(err))
	}
	// A new file inherits its folder's default access list, which the original may not have.
	if _, err := xattr.FGet(temp, accessList); err == nil && !slices.Contains(names, accessList) {
		if err := xattr.FRemove(temp, accessList); err != nil {
			return fmt.Errorf("it would gain its folder's access list (%w)", rootCause(err))
		}
	}
	for _, name := range names {
		if slices.Contains(systemAttributes, name) {
			continue
		}
		if err := copyAttribute(temp, original, name); err != nil {
			return fmt.Errorf("it would lose its extended attribute %q (%w)", name, rootCause(err))
		}
	}
	return keepHiddenAccessList(temp, original)
}

func copyAttribute(temp, original *os.File, name string) error {
	want, err := xattr.FGet(original, name)
	if err != nil {
		return err
	}
	// A user may have no right to set a security label that the new file has been given anyway.
	if current, err := xattr.FGet(temp, name); err == nil && bytes.Equal(current, want) {
		return nil
	}
	return xattr.FSet(temp, name, want)
}

// hasHardLinks reports whether the file has more than one name.
func hasHardLinks(file *os.File) bool {
	var stat unix.Stat_t
	err := unix.Fstat(int(file.Fd()), &stat)
	return err == nil && stat.Nlink > 1
}
