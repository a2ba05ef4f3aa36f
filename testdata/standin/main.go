// Standin takes the place of an exported game, to try `aego verify --run` without the engine.
// It acts out a headless run: each frame does a fixed amount of arithmetic, and writes the frame logger's line.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"strconv"
	"time"
)

// Each frame moves every spark, so more of them make a slower game.
// It is a string so that a build can set it too: -ldflags "-X main.sparks=110".
var sparks = "100"

// stepsPerSpark makes a spark cost about 4 µs.
const stepsPerSpark = 2000

var (
	headless = flag.Bool("headless", false, "run with no window (required)")
	frames   = flag.Int("frames", 0, "run this many frames (required)")
	seed     = flag.Uint64("seed", 0, "start the sparks from this number; the work is the same for each")
	logPath  = flag.String("log", "", "write the log to this `file`, and not to stderr")
)

func main() {
	for _, name := range []string{"scene", "replay", "trace"} {
		flag.String(name, "", "accepted as by a real game, and ignored")
	}
	flag.Parse()
	log.SetFlags(0)
	if err := play(); err != nil {
		log.Fatal("game: ", err)
	}
}

func play() error {
	if !*headless || *frames < 1 {
		return errors.New("the stand-in has no window; pass --headless and --frames N")
	}
	count, err := strconv.Atoi(sparks)
	if err != nil {
		return fmt.Errorf("sparks must be a whole number: %w", err)
	}
	if *logPath != "" {
		file, err := os.Create(*logPath)
		if err != nil {
			return err
		}
		defer file.Close()
		log.SetOutput(file)
	}

	start := time.Now()
	info := func(format string, values ...any) {
		log.Printf("%.3f INFO  %s", time.Since(start).Seconds(), fmt.Sprintf(format, values...))
	}
	info("[engine] aego started version=0.12.5")
	info("[engine] platform backend=headless")
	info("[engine] game started game=Stand-in")
	state := *seed
	var dt float32 // the first frame has no length
	for frame := 1; frame <= *frames; frame++ {
		for range count {
			state = moveSpark(state)
		}
		info("[script] frame %d dt=%v scale=1 paused=false", frame, dt)
		dt = 1.0 / 60
	}
	// The result is used, so the compiler must keep the work.
	info("[script] the sparks came to rest at %x", state)
	return nil
}

// moveSpark stirs a number. Each step needs the one before, so none can be skipped or run beside another.
func moveSpark(state uint64) uint64 {
	for range stepsPerSpark {
		state = (state^state>>29)*0x9e3779b97f4a7c15 + 1
	}
	return state
}
