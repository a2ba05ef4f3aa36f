package workspace

import (
	"errors"
	"fmt"
	"time"
)

const (
	// lockTimeout is far longer than any edit takes.
	lockTimeout = 30 * time.Second
	// pollInterval is the pause before looking again for what another process must do.
	pollInterval = 5 * time.Millisecond
)

// errBusy is tryLock's answer when it is worth trying again.
var errBusy = errors.New("the file is locked")

// withLock runs work while no other command of ours may replace the file at path.
// The system holds the lock, so it leaves no file behind and ends with the process.
func withLock(path string, work func() error) error {
	// Locking would open a pipe for writing, and then reading it would never end.
	if isSpecial(path) {
		return work()
	}
	deadline := time.Now().Add(lockTimeout)
	for time.Now().Before(deadline) {
		unlock, err := tryLock(path)
		if errors.Is(err, errBusy) {
			time.Sleep(pollInterval)
			continue
		}
		// A file that is missing or on a file system without locks cannot be
		// locked. The work still checks that the file has not changed.
		if err == nil {
			defer unlock()
		}
		return work()
	}
	return fmt.Errorf("cannot write %s: another program has kept it locked for %v; try again once that has ended", path, lockTimeout)
}
