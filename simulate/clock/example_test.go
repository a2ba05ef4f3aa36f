package clock_test

import (
	"fmt"
	"log"

	"github.com/aego-tools/aego/schema"
	"github.com/aego-tools/aego/simulate/clock"
)

func Example() {
	model := clock.Default()
	c, err := model.New(schema.ModelValues(model.Name, nil), clock.Cast{})
	if err != nil {
		log.Fatal(err)
	}
	c.Apply(clock.ScaleTo(0.5))
	row := c.Advance(1, 1.0)
	fmt.Println(row.RealDt, row.GameDt, row.Steps)
	// Output: 0.1 0.05 3
}
