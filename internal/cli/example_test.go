package cli_test

import (
	"fmt"
	"os"
	"strings"

	"github.com/aego-tools/aego/internal/cli"
)

func ExampleMain() {
	code := cli.Main([]string{"aego", "fmt", "-"}, strings.NewReader("engine{fixedHz=60.0}"), os.Stdout, os.Stderr)
	fmt.Println("exit", code)
	// Output:
	// engine {
	//   fixedHz=60.0
	// }
	// exit 0
}
