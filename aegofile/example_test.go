package aegofile_test

import (
	"fmt"
	"log"

	"github.com/aego-tools/aego/aegofile"
)

func ExampleParse() {
	f, err := aegofile.Parse([]byte("engine {\n  fixedHz: 120\n}\n"))
	if err != nil {
		log.Fatal(err)
	}
	d := f.Diagnostics[0]
	line, column := aegofile.NewLines(f.Source).Position(d.Range.Start)
	fmt.Printf("%d:%d: %s\n", line, column, d.Message)
	fmt.Printf("%s", aegofile.Apply(f.Source, d.Fix.Edits...))
	// Output:
	// 2:10: a field takes `=`, not `:`
	// engine {
	//   fixedHz=120
	// }
}

func ExampleFormat() {
	f, err := aegofile.Parse([]byte("project{window{}name=\"Moon\"}"))
	if err != nil {
		log.Fatal(err)
	}
	text, err := aegofile.Format(f)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s", text)
	// Output:
	// project {
	//   name="Moon"
	//   window {}
	// }
}
