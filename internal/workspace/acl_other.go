//go:build unix && !darwin

package workspace

import "os"

// keepHiddenAccessList has nothing to do where the access list is an extended attribute.
func keepHiddenAccessList(_, _ *os.File) error { return nil }
