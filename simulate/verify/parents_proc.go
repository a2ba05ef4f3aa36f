//go:build unix && !darwin

package verify

import (
	"bytes"
	"fmt"
	"os"
	"strconv"
)

// parents returns the parent of each process, as far as the system tells.
func parents() map[int]int {
	parentOf := map[int]int{}
	entries, _ := os.ReadDir("/proc")
	for _, entry := range entries {
		pid, err := strconv.Atoi(entry.Name())
		if err != nil {
			continue
		}
		// The line is `PID (NAME) STATE PARENT ...`, and the name may hold anything.
		line, _ := os.ReadFile("/proc/" + entry.Name() + "/stat")
		var state string
		var parent int
		if _, err := fmt.Sscan(string(line[bytes.LastIndexByte(line, ')')+1:]), &state, &parent); err == nil {
			parentOf[pid] = parent
		}
	}
	return parentOf
}
