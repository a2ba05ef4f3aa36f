//go:build !windows

package console

func needsASCII(bool) bool { return false }
