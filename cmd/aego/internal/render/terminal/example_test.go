package terminal_test

import (
	"fmt"

	"github.com/aego-tools/aego/cmd/aego/internal/render/terminal"
)

func ExampleClean() {
	fmt.Println(terminal.Clean("Луна \x1b[2J\r\xff\u202e"))
	fmt.Println(terminal.Clean("::error:: ##[group] a::b"))
	// Output:
	// Луна \x1b[2J\x0d\xff\u202e
	// \x3a:error:: ##\x5bgroup] a::b
}
