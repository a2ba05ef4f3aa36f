package workspace

import (
	"bytes"
	"encoding/binary"
	"errors"
	"os"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

var extendedSecurity = unix.Attrlist{Bitmapcount: unix.ATTR_BIT_MAP_COUNT, Commonattr: unix.ATTR_CMN_EXTENDED_SECURITY}

// keepHiddenAccessList gives temp the access list of the original. On macOS that is no extended attribute.
func keepHiddenAccessList(temp, original *os.File) error {
	want := accessListOf(original)
	if bytes.Equal(want, accessListOf(temp)) { // neither has one, or both inherit their folder's
		return nil
	}
	if want == nil {
		return errors.New("it would gain its folder's access list")
	}
	if err := unix.Setattrlist(temp.Name(), &extendedSecurity, want, 0); err != nil {
		return errors.New("it would lose its access list")
	}
	return nil
}

// accessListOf returns the list as setattrlist(2) takes it, or nil if the file has none.
func accessListOf(file *os.File) []byte {
	// The answer is its length, the offset and the size of the list, and then the list, of at most 128 entries.
	var answer [4096]byte
	_, _, errno := syscall.Syscall6(syscall.SYS_FGETATTRLIST, file.Fd(),
		uintptr(unsafe.Pointer(&extendedSecurity)), uintptr(unsafe.Pointer(&answer[0])), uintptr(len(answer)), 0, 0)
	length := binary.NativeEndian.Uint32(answer[0:])
	size := binary.NativeEndian.Uint32(answer[8:])
	if errno != 0 || size == 0 || length < 12 || int(length) > len(answer) {
		return nil
	}
	return answer[4:length]
}
