package term_test

import (
	"fmt"

	"github.com/aego-tools/aego/internal/term"
)

func ExampleClean() {
	fmt.Println(term.Clean("Луна \x1b[2J\r\xff\u202e"))
	fmt.Println(term.Clean("::error:: ##[group] a::b"))
	// Output:
	// Луна \x1b[2J\x0d\xff\u202e
	// \x3a:error:: ##\x5bgroup] a::b
}
