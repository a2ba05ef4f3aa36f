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

func ExampleRule_At() {
	tooFast := aegofile.Rule{Name: "too-fast", Severity: aegofile.Warning, Summary: "The rate is too high."}
	d := tooFast.At(aegofile.Range{Start: 17, End: 21}, "5000 Hz is too fast", "use 1000 at most")
	fmt.Printf("%s[%s]: %s\n", d.Severity, d.Rule, d.Message)
	fmt.Println(d.Is(tooFast), d.Is(aegofile.RuleSyntax))
	// Output:
	// warning[too-fast]: 5000 Hz is too fast
	// true false
}
