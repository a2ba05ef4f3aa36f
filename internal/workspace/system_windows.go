package workspace

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"time"

	"golang.org/x/sys/windows"
)

// openWithoutWaiting is os.Open, which on Windows never waits for a pipe's writer.
func openWithoutWaiting(path string) (file *os.File, err error) {
	err = whileInUse(func() error {
		file, err = os.Open(path)
		return err
	}, windows.ERROR_SHARING_VIOLATION)
	return file, err
}

// replaceFile renames temp over target. Windows refuses that for as long as anyone
// reads the target, as a virus scanner, an editor or another run of ours may be doing.
func replaceFile(temp, target string) error {
	return whileInUse(func() error { return os.Rename(temp, target) }, windows.ERROR_SHARING_VIOLATION, windows.ERROR_ACCESS_DENIED)
}

// whileInUse tries again for a moment, for as long as work fails with one of those errors.
func whileInUse(work func() error, inUseErrors ...error) error {
	const timeout = 2 * time.Second
	deadline := time.Now().Add(timeout)
	for {
		err := work()
		isInUse := slices.ContainsFunc(inUseErrors, func(inUse error) bool { return errors.Is(err, inUse) })
		if !isInUse || time.Now().After(deadline) {
			return err
		}
		time.Sleep(pollInterval)
	}
}

// tryLock creates a system object named after the file, or returns errBusy if
// there is one. The file itself cannot carry the lock, because Windows renames
// nothing over a file that is open.
func tryLock(path string) (unlock func(), err error) {
	// A name may hold no backslash, and paths ignore letter case.
	digest := sha256.Sum256([]byte(strings.ToLower(followLinks(absolute(path)))))
	name, err := windows.UTF16PtrFromString(fmt.Sprintf(`Global\aego-tools-%x`, digest))
	if err != nil {
		return nil, err
	}
	handle, err := windows.CreateMutex(nil, false, name)
	release := func() { _ = windows.CloseHandle(handle) }
	switch {
	case errors.Is(err, windows.ERROR_ALREADY_EXISTS):
		release()
		return nil, errBusy
	case errors.Is(err, windows.ERROR_ACCESS_DENIED): // it is another user's
		return nil, errBusy
	case err != nil:
		return nil, err
	}
	return release, nil
}

// keepOwner gives temp the owner of the old file, if it can. Here access comes
// from the folder rather than the owner, and a checkout made as administrator
// belongs to another account, so a new owner is no reason to refuse.
func keepOwner(temp *os.File, oldPath string, _ fs.FileInfo) (kept bool, err error) {
	want := ownerOf(oldPath)
	current := ownerOf(temp.Name())
	if want == nil || current == nil || want.Equals(current) {
		return true, nil
	}
	err = windows.SetNamedSecurityInfo(temp.Name(), windows.SE_FILE_OBJECT, windows.OWNER_SECURITY_INFORMATION, want, nil, nil, nil)
	return err == nil, nil
}

// ownerOf returns nil if the file system records no owner.
func ownerOf(path string) *windows.SID {
	security, err := windows.GetNamedSecurityInfo(path, windows.SE_FILE_OBJECT, windows.OWNER_SECURITY_INFORMATION)
	if err != nil || security == nil {
		return nil
	}
	owner, _, err := security.Owner()
	if err != nil {
		return nil
	}
	return owner
}

// keepAttributes gives temp the access list of the original.
func keepAttributes(temp, original *os.File) error {
	if err := copyAccessList(temp.Name(), original.Name()); err != nil {
		return fmt.Errorf("it would lose its access list (%w)", err)
	}
	return nil
}

func copyAccessList(to, from string) error {
	want, err := windows.GetNamedSecurityInfo(from, windows.SE_FILE_OBJECT, windows.DACL_SECURITY_INFORMATION)
	if errors.Is(err, errors.ErrUnsupported) || errors.Is(err, windows.ERROR_INVALID_FUNCTION) || err == nil && want == nil {
		return nil // the file system has none
	}
	if err != nil {
		return err
	}
	// Most files have only what they inherit, and a user may have no right to set even that.
	current, err := windows.GetNamedSecurityInfo(to, windows.SE_FILE_OBJECT, windows.DACL_SECURITY_INFORMATION)
	if err == nil && current != nil && current.String() == want.String() {
		return nil
	}
	list, _, err := want.DACL()
	if err != nil {
		return err
	}
	control, _, err := want.Control()
	if err != nil {
		return err
	}
	var inheritance windows.SECURITY_INFORMATION = windows.UNPROTECTED_DACL_SECURITY_INFORMATION
	if control&windows.SE_DACL_PROTECTED != 0 {
		inheritance = windows.PROTECTED_DACL_SECURITY_INFORMATION
	}
	return windows.SetNamedSecurityInfo(to, windows.SE_FILE_OBJECT, windows.DACL_SECURITY_INFORMATION|inheritance, nil, nil, list, nil)
}

// hasHardLinks reports whether the file has more than one name.
func hasHardLinks(file *os.File) bool {
	var info windows.ByHandleFileInformation
	err := windows.GetFileInformationByHandle(windows.Handle(file.Fd()), &info)
	return err == nil && info.NumberOfLinks > 1
}
