package words

import (
	"regexp"
	"sync"
)

// A LazyRegexp returns its regular expression, which it compiles on the first call.
type LazyRegexp func() *regexp.Regexp

// Pattern is [regexp.MustCompile] for a package's variables. Compiling them all
// at the start would take a tenth of the time of checking a project.
func Pattern(expression string) LazyRegexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}
