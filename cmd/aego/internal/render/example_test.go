package render_test

import (
	"fmt"

	"github.com/aego-tools/aego/cmd/aego/internal/render"
)

func ExampleClean() {
	fmt.Println(render.Clean("Луна \x1b[2J\r\xff\u202e"))
	fmt.Println(render.Clean("::error:: ##[group] a::b"))
	// Output:
	// Луна \x1b[2J\x0d\xff\u202e
	// \x3a:error:: ##\x5bgroup] a::b
}
