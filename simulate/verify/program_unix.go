//go:build unix

package verify

import (
	"os/exec"
	"syscall"

	"golang.org/x/sys/unix"
)

// startWithChildren starts cmd in a session of its own, and returns a function that kills all that it started.
func startWithChildren(cmd *exec.Cmd) (end func(), err error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	end = func() { killFamily(cmd.Process.Pid) }
	cmd.Cancel = func() error { // while it lives, its children can still be traced to it
		end()
		return nil
	}
	return end, cmd.Start()
}

// killFamily kills the leader's session, and the descendants of those who are in it.
// A process group would not do: a wrapper such as timeout(1) starts one of its own.
func killFamily(leader int) {
	parentOf := parents()
	family := []int{-leader}
	for pid := range parentOf {
		// The depth is bounded, since the list was not read at one moment.
		for ancestor, depth := pid, 0; ancestor > 1 && depth < len(parentOf); ancestor, depth = parentOf[ancestor], depth+1 {
			if session, err := unix.Getsid(ancestor); err == nil && session == leader {
				family = append(family, pid)
				break
			}
		}
	}
	for _, pid := range family {
		_ = unix.Kill(pid, unix.SIGKILL) // it is usually gone
	}
}
