// Command aego checks the project file of the Aego game engine, and replays
// frame times through the engine's clock. Run it with --help for its commands.
package main

import (
	"os"

	"github.com/aego-tools/aego/internal/cli"
)

func main() {
	os.Exit(cli.Main(os.Args, os.Stdin, os.Stdout, os.Stderr))
}
