package schema_test

import (
	"fmt"
	"log"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/schema"
)

func ExampleResolve() {
	f, err := aegofile.Parse([]byte("project { engine { fixedHz=120 } }"))
	if err != nil {
		log.Fatal(err)
	}
	project := schema.Resolve(f, "moon")
	engine := project.Child("engine")
	fmt.Println(project.Text("name"), engine.Number("fixedHz"), engine.Number("maxFixedSteps"))
	// Output: moon 120 4
}
