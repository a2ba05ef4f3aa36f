package trace

import (
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"strconv"
	"strings"

	"github.com/aego-tools/aego/simulate/clock"
)

// MaxPatternFrames bounds the frames of a pattern: half a year at 60 a second.
const MaxPatternFrames = 1_000_000_000

type run struct {
	wall  float64
	count int64
}

// Pattern returns the frames of a text such as "60fps*7 1.016s 60fps*8":
// durations, each with an optional count, separated by spaces or commas.
//
// Each frame's end is moved by uniform noise of up to half of jitter either way,
// so the frames do not drift. The same seed gives the same frames.
func Pattern(text string, jitter float64, seed uint64) (*Trace, error) {
	runs, err := parsePattern(text)
	if err != nil {
		return nil, err
	}
	random := rand.New(rand.NewPCG(seed, 0)) // noise that must repeat
	moved := 0.0                             // how far the last frame's end was moved
	fill := func(b *Batch) error {
		for len(b.Walls) < batchSize {
			if len(runs) == 0 {
				return io.EOF
			}
			wall := runs[0].wall
			if jitter > 0 {
				move := max(float64((float64(random.Float64())-0.5)*jitter), moved-wall) // no frame ends before it starts
				wall, moved = max(wall+move-moved, 0), move
			}
			b.Walls = append(b.Walls, wall)
			if runs[0].count--; runs[0].count == 0 {
				runs = runs[1:]
			}
		}
		return nil
	}
	return &Trace{info: Info{Name: text, Format: "pattern", Unit: seconds.String()}, fill: fill}, nil
}

func parsePattern(text string) ([]run, error) {
	text = strings.NewReplacer(" * ", "*", " *", "*", "* ", "*").Replace(text)
	var runs []run
	total := int64(0)
	parts := strings.FieldsFunc(text, func(r rune) bool { return r == ',' || r <= ' ' })
	for i, part := range parts {
		duration, count, hasCount := strings.Cut(part, "*")
		if duration == "0" && i+1 < len(parts) && strings.Contains(text, "0,"+parts[i+1]) {
			return nil, fmt.Errorf("%q looks like a decimal comma, but commas separate frames; write 0.%s, or 0s for an empty frame", "0,"+parts[i+1], parts[i+1])
		}
		if i > 0 && len(duration) > 1 && strings.Trim(duration, "0") == "" {
			return nil, fmt.Errorf("%q looks like a thousands separator, but commas separate frames; leave it out", parts[i-1]+","+part)
		}
		wall, err := clock.ParseDuration(duration)
		if err != nil {
			return nil, err
		}
		r := run{wall, 1}
		if hasCount {
			if r.count, err = strconv.ParseInt(count, 10, 64); err != nil && !errors.Is(err, strconv.ErrRange) || r.count < 1 {
				return nil, fmt.Errorf("the count in %q must be a whole number from 1 up, as in 60fps*100", part)
			}
		}
		if total += min(r.count, MaxPatternFrames+1); total > MaxPatternFrames {
			return nil, fmt.Errorf("the pattern has more than the limit of %d frames; use a lower count", MaxPatternFrames)
		}
		runs = append(runs, r)
	}
	if len(runs) == 0 {
		return nil, errors.New("the pattern has no frames; write it like '60fps*7 1.016s 60fps*8'")
	}
	return runs, nil
}
