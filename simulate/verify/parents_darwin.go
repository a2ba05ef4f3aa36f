package verify

import "golang.org/x/sys/unix"

// parents returns the parent of each process, as far as the system tells.
func parents() map[int]int {
	parentOf := map[int]int{}
	all, _ := unix.SysctlKinfoProcSlice("kern.proc.all")
	for _, p := range all {
		parentOf[int(p.Proc.P_pid)] = int(p.Eproc.Ppid)
	}
	return parentOf
}
