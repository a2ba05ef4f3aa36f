//go:build unix

package verify

import (
	"os/exec"
	"syscall"
)

// startWithChildren starts cmd in a process group of its own, and returns a function that kills that group.
func startWithChildren(cmd *exec.Cmd) (end func(), err error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	end = func() { _ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) } // the group is usually gone
	return end, cmd.Start()
}
