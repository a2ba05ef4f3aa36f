package trace

import (
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"strconv"
	"strings"

	"github.com/aego-tools/aego/simulate/clock"
	"github.com/aego-tools/aego/simulate/trace/internal/cell"
	"github.com/aego-tools/aego/simulate/trace/internal/frames"
)

// MaxPatternFrames bounds the frames of a pattern: half a year at 60 a second.
const MaxPatternFrames = 1_000_000_000

// patternName stands where a file has the name of its format.
const patternName = "pattern"

// Pattern returns the frames of a text such as "60fps*7 1.016s 60fps*8":
// durations, each with an optional count, separated by spaces or commas.
//
// Each frame's end is moved by uniform noise of up to half of jitter either way,
// so the frames do not drift. The same seed gives the same frames.
func Pattern(text string, jitter float64, seed uint64) (*Trace, error) {
	repeats, err := parsePattern(text)
	if err != nil {
		return nil, err
	}
	p := &pattern{text: text, repeats: repeats, jitter: jitter, noise: rand.New(rand.NewPCG(seed, 0))}
	return &Trace{info: p.about(), source: p}, nil
}

// A repeat is some frames of one length.
type repeat struct {
	wall  float64
	count int64
}

type pattern struct {
	text    string
	repeats []repeat // those that are left
	jitter  float64
	noise   *rand.Rand
	moved   float64 // how far the last frame's end was moved
}

func (p *pattern) about() Info {
	return Info{Name: p.text, Format: patternName, Unit: cell.Seconds.String()}
}

func (p *pattern) warnings() []string        { return nil }
func (p *pattern) evidence() frames.Evidence { return frames.Evidence{} }

func (p *pattern) fill(b *Batch) error {
	for len(b.Walls) < frames.BatchSize {
		if len(p.repeats) == 0 {
			return io.EOF
		}
		next := &p.repeats[0]
		wall := next.wall
		if p.jitter > 0 {
			wall = p.moveEnd(wall)
		}
		b.Walls = append(b.Walls, wall)
		next.count--
		if next.count == 0 {
			p.repeats = p.repeats[1:]
		}
	}
	return nil
}

// moveEnd returns a frame's length once noise has moved its end.
func (p *pattern) moveEnd(wall float64) float64 {
	// The conversions forbid a fused multiply-add, so a seed means the same on every processor.
	move := float64((float64(p.noise.Float64()) - 0.5) * p.jitter)
	move = max(move, p.moved-wall) // no frame ends before it starts
	wall = max(wall+move-p.moved, 0)
	p.moved = move
	return wall
}

func parsePattern(text string) ([]repeat, error) {
	text = strings.NewReplacer(" * ", "*", " *", "*", "* ", "*").Replace(text)
	parts := strings.FieldsFunc(text, func(r rune) bool { return r == ',' || r <= ' ' })
	if len(parts) == 0 {
		return nil, errors.New("the pattern has no frames; write it like \"60fps*7 1.016s 60fps*8\"")
	}
	var repeats []repeat
	var total int64
	for i, part := range parts {
		if err := checkPatternComma(text, parts, i); err != nil {
			return nil, err
		}
		r, err := parseRepeat(part)
		if err != nil {
			return nil, err
		}
		if r.count > MaxPatternFrames-total {
			return nil, fmt.Errorf("the pattern has more than the limit of %d frames; use a lower count", MaxPatternFrames)
		}
		total += r.count
		repeats = append(repeats, r)
	}
	return repeats, nil
}

// checkPatternComma refuses part i if a comma beside it was meant to stand inside a number.
func checkPatternComma(text string, parts []string, i int) error {
	duration, _, _ := strings.Cut(parts[i], "*")
	if duration == "0" && i+1 < len(parts) && strings.Contains(text, "0,"+parts[i+1]) {
		return fmt.Errorf("%q looks like a decimal comma, but commas separate frames; write 0.%s, or 0s for an empty frame", "0,"+parts[i+1], parts[i+1])
	}
	if i > 0 && len(duration) > 1 && strings.Trim(duration, "0") == "" {
		return fmt.Errorf("%q looks like a thousands separator, but commas separate frames; leave it out", parts[i-1]+","+parts[i])
	}
	return nil
}

func parseRepeat(part string) (repeat, error) {
	duration, countText, hasCount := strings.Cut(part, "*")
	wall, err := clock.ParseDuration(duration)
	if err != nil || !hasCount {
		return repeat{wall: wall, count: 1}, err
	}
	count, err := strconv.ParseInt(countText, 10, 64)
	isWhole := err == nil || errors.Is(err, strconv.ErrRange) // too many is for the caller to say
	if !isWhole || count < 1 {
		return repeat{}, fmt.Errorf("the count in %q must be a whole number from 1 up, as in 60fps*100", part)
	}
	return repeat{wall: wall, count: count}, nil
}
