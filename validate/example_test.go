package validate_test

import (
	"fmt"
	"log"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/validate"
)

func ExampleCheck() {
	f, err := aegofile.Parse([]byte("project { module=\"moon\" engine { fixedHz=240 } }\n"))
	if err != nil {
		log.Fatal(err)
	}
	for _, d := range validate.Check(f, validate.Options{}) {
		fmt.Printf("%s[%s]: %s\n%s\n", d.Severity, d.Rule, d.Message, d.Help)
	}
	// Output:
	// warning[slow-simulation]: with these settings the simulation runs slow below 60 frames a second
	// `maxFixedSteps=8` keeps full speed down to 30 frames a second
}

func ExampleFix() {
	fixed, n, err := validate.Fix([]byte("project { module: 'moon'; }\n"), validate.Options{}, false)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%d fixes: %s", n, fixed)
	// Output: 3 fixes: project { module="moon" }
}
