package cli_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
)

// fakeGame is a program whose frames are made up, so that no test of the gate depends on the machine's
// speed. Each run adds its name to order.txt, and follows the next line of NAME.plan, round and round:
//
//	play FRAMES MS   write a headless log with that much work a frame, to --log or else to stdout
//	exit CODE        print a lot, and fail
//	hang             start a child that writes to alive.txt, and wait for it
func fakeGame() {
	if slices.Contains(os.Args, "--child") {
		for {
			appendTo("alive.txt", "x")
			time.Sleep(5 * time.Millisecond)
		}
	}
	name := strings.TrimSuffix(filepath.Base(os.Args[0]), ".exe")
	order, _ := os.ReadFile("order.txt")
	appendTo("order.txt", name[:1])
	text, _ := os.ReadFile(name + ".plan")
	plan := strings.Split(strings.TrimSpace(string(text)), "\n")
	step := strings.Fields(plan[strings.Count(string(order), name[:1])%len(plan)])
	number := func(i int) float64 {
		x, _ := strconv.ParseFloat(step[i], 64)
		return x
	}
	switch step[0] {
	case "play":
		out := os.Stdout
		if i := slices.Index(os.Args, "--log"); i > 0 {
			out, _ = os.Create(os.Args[i+1])
		}
		fmt.Fprintln(out, "0.001 INFO  [engine] platform backend=headless")
		for frame := range int(number(1)) + 1 {
			fmt.Fprintf(out, "%.3f INFO  [script] frame %d dt=%v scale=1 paused=false\n", 1+float64(frame)*number(2)/1e3, frame+1, float32(min(frame, 1))/60)
		}
	case "exit":
		fmt.Print(strings.Repeat("loading\n", 10_000), "::error::no level \x1b[31mboss\n")
		os.Exit(int(number(1)))
	case "hang":
		_ = exec.Command(os.Args[0], "--child").Run()
	}
}

func appendTo(path, text string) {
	file, _ := os.OpenFile(path, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
	defer file.Close()
	fmt.Fprint(file, text)
}
