package simulate

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/aego-tools/aego/internal/words"
	"github.com/aego-tools/aego/simulate/clock"
)

// A bound is one kind of limit.
type bound struct {
	name    string
	set     func(b *Budget, text string) error
	limit   func(Budget, Summary) *float64
	value   func(Summary) float64
	say     func(x float64) string
	isFloor bool // the figure must reach the limit, and not stay within it
	breach  func(Limit, Budget, Summary) string
}

// bounds has an entry for each setting of a scenario's `budget`, in the same order.
var bounds = []bound{
	{
		name:  "maxDropped",
		set:   func(b *Budget, text string) error { return setCount(&b.Dropped, text) },
		limit: func(b Budget, _ Summary) *float64 { return asFloat(b.Dropped) },
		value: func(s Summary) float64 { return float64(s.Dropped) },
		say:   func(x float64) string { return words.Plural(int64(x), "tick") + " dropped" },
		breach: func(_ Limit, b Budget, s Summary) string {
			return fmt.Sprintf("%s dropped, %d more than the %d allowed, in %s",
				words.Plural(s.Dropped, "tick"), s.Dropped-*b.Dropped, *b.Dropped, s.Dropping)
		},
	},
	{
		name:  "maxLost",
		set:   (*Budget).setLoss,
		limit: func(b Budget, s Summary) *float64 { return b.MaxLost(s.WallTime) },
		value: func(s Summary) float64 { return s.LostTime },
		say:   func(x float64) string { return clock.FormatDuration(x) + " lost" },
		breach: func(l Limit, b Budget, s Summary) string {
			allowed := clock.FormatDuration(l.Limit)
			if b.LostShare != nil && (b.Lost == nil || *b.Lost > l.Limit) {
				allowed += fmt.Sprintf(" (%.6g%%)", 100**b.LostShare)
			}
			return fmt.Sprintf("%s lost, %s more than the %s allowed, in %s",
				clock.FormatDuration(l.Value), clock.FormatDuration(l.Value-l.Limit), allowed, s.Losing)
		},
	},
	{
		name:  "maxStutter",
		set:   func(b *Budget, text string) error { return setFigure(&b.Stutter, text, "ms/s", "a stutter rate", 5) },
		limit: func(b Budget, _ Summary) *float64 { return b.Stutter },
		value: func(s Summary) float64 { return s.StutterRate },
		say:   func(x float64) string { return figure(x, 3) + " ms/s of stutter" },
		breach: func(l Limit, _ Budget, s Summary) string {
			return fmt.Sprintf("a stutter rate of %s ms/s, %s more than the %g allowed, from %s",
				figure(l.Value, 3), figure(l.Value-l.Limit, 3), l.Limit, words.Plural(s.Spikes, "spike"))
		},
	},
	{
		name:  "maxFrame",
		set:   func(b *Budget, text string) error { return setWith(&b.Frame, clock.ParseDuration, text) },
		limit: func(b Budget, _ Summary) *float64 { return b.Frame },
		value: func(s Summary) float64 { return s.MaxRunningDt },
		say:   func(x float64) string { return clock.FormatDuration(x) + " for the longest frame" },
		breach: func(l Limit, _ Budget, s Summary) string {
			return fmt.Sprintf("%s took %s, %s more than the %s allowed", s.Longest,
				clock.FormatDuration(l.Value), clock.FormatDuration(l.Value-l.Limit), clock.FormatDuration(l.Limit))
		},
	},
	{
		name:  "maxStalls",
		set:   func(b *Budget, text string) error { return setCount(&b.Stalls, text) },
		limit: func(b Budget, _ Summary) *float64 { return asFloat(b.Stalls) },
		value: func(s Summary) float64 { return float64(s.Stalls) },
		say:   func(x float64) string { return words.Plural(int64(x), "stall") },
		breach: func(_ Limit, b Budget, s Summary) string {
			return fmt.Sprintf("%s left out, %d more than the %d allowed, in %s",
				words.Plural(s.Stalls, "stall"), s.Stalls-*b.Stalls, *b.Stalls, s.Stalling)
		},
	},
	{
		name:    "minFps",
		set:     func(b *Budget, text string) error { return setFigure(&b.MinFPS, text, "fps", "a frame rate", 30) },
		limit:   func(b Budget, _ Summary) *float64 { return b.MinFPS },
		value:   func(s Summary) float64 { return s.AvgFPS },
		isFloor: true,
		say:     func(x float64) string { return "an average of " + figure(x, 3) + " fps" },
		breach:  func(l Limit, _ Budget, _ Summary) string { return "an average of " + shortfall(l) },
	},
	{
		name:    "minLowFps",
		set:     func(b *Budget, text string) error { return setFigure(&b.MinLowFPS, text, "fps", "a frame rate", 30) },
		limit:   func(b Budget, _ Summary) *float64 { return b.MinLowFPS },
		value:   func(s Summary) float64 { return s.Low1FPS },
		isFloor: true,
		say:     func(x float64) string { return "a 1% low of " + figure(x, 3) + " fps" },
		breach:  func(l Limit, _ Budget, _ Summary) string { return "a 1% low of " + shortfall(l) },
	},
	{
		name:    "minFrames",
		set:     func(b *Budget, text string) error { return setCount(&b.MinFrames, text) },
		limit:   func(b Budget, _ Summary) *float64 { return asFloat(b.MinFrames) },
		value:   func(s Summary) float64 { return float64(s.Frames) },
		isFloor: true,
		say:     func(x float64) string { return words.Plural(int64(x), "frame") },
		breach: func(_ Limit, b Budget, s Summary) string {
			return fmt.Sprintf("%s replayed, %s fewer than the %s required",
				words.Plural(s.Frames, "frame"), words.Grouped(*b.MinFrames-s.Frames), words.Grouped(*b.MinFrames))
		},
	},
}

// MaxLost returns the seconds that a run of that wall time may lose, or nil for any.
func (b Budget) MaxLost(wall float64) *float64 {
	switch {
	case b.LostShare == nil:
		return b.Lost
	case b.Lost == nil:
		return new(float64(*b.LostShare * wall))
	}
	return new(min(*b.Lost, *b.LostShare*wall))
}

func shortfall(l Limit) string {
	got := figure(l.Value, 3)
	if got == figure(l.Limit, 3) { // or it would read as if the limit were met
		got = strconv.FormatFloat(l.Value, 'f', 2, 64)
	}
	return fmt.Sprintf("%s fps, %s less than the %.4g required", got, figure(l.Limit-l.Value, 3), l.Limit)
}

func asFloat(count *int64) *float64 {
	if count == nil {
		return nil
	}
	return new(float64(*count))
}

func (b *Budget) setLoss(text string) error {
	b.Lost = nil
	b.LostShare = nil
	if strings.HasSuffix(text, "%") {
		return setWith(&b.LostShare, clock.ParsePercent, text)
	}
	return setWith(&b.Lost, clock.ParseDuration, text)
}

func setWith(limit **float64, parse func(string) (float64, error), text string) error {
	x, err := parse(text)
	if err == nil {
		*limit = &x
	}
	return err
}

func setCount(limit **int64, text string) error {
	n, err := strconv.ParseInt(text, 10, 64)
	if err != nil || n < 0 {
		return fmt.Errorf("%q is not a whole number from 0 up", text)
	}
	*limit = &n
	return nil
}

// setFigure reads a number, which may be followed by its unit.
func setFigure(limit **float64, text, unit, what string, example int) error {
	x, err := strconv.ParseFloat(strings.TrimSuffix(text, unit), 64)
	if err != nil || x < 0 || math.IsNaN(x) || math.IsInf(x, 0) {
		return fmt.Errorf("%q is not %s; give a number from 0 up, such as %d", text, what, example)
	}
	*limit = &x
	return nil
}
