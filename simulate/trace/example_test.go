package trace_test

import (
	"errors"
	"fmt"
	"io"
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
	var batch trace.Batch
	for err = t.Read(&batch); err == nil; err = t.Read(&batch) {
		fmt.Println(t.Info().Unit, batch.Walls)
	}
	if !errors.Is(err, io.EOF) {
		fmt.Println(err)
	}
	// Output: ms [0.0167 0.5]
}
