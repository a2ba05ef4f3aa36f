package trace_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/aego-tools/aego/simulate/trace"
)

func ExampleOpen() {
	t, err := trace.Open(strings.NewReader("Frame;Frame Time (ms)\n1;16,7\n2;500\n"), trace.Options{Name: "run.csv"})
	if err != nil {
		log.Fatal(err)
	}
	defer t.Close()
	for batch, err := range t.Batches() {
		if err != nil {
			fmt.Println(err)
			return
		}
		fmt.Println(t.Info().Unit, batch.Walls)
	}
	// Output: ms [0.0167 0.5]
}
