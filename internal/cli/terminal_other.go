//go:build !windows

package cli

import "io"

func showsUnicode(io.Writer) bool { return true }
