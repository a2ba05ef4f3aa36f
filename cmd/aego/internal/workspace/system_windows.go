package workspace

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"golang.org/x/sys/windows"
)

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

func keepOwner(*os.File, fs.FileInfo) {}
