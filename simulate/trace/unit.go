package trace

import (
	"bytes"
	"slices"
)

type unit uint8

const (
	noUnit unit = iota
	seconds
	milliseconds
	microseconds
	nanoseconds
	perSecond
)

// Units lists the values of Options.Unit.
func Units() []string { return []string{"s", "ms", "us", "ns", "fps"} }

func (u unit) String() string { return Units()[u-seconds] }

// exp is the power of ten that turns the unit into seconds.
func (u unit) exp() int { return exponents[u] }

var exponents = [...]int{milliseconds: -3, microseconds: -6, nanoseconds: -9, perSecond: 0}

var unitWords = [...][]string{
	seconds:      {"s", "sec", "secs", "second", "seconds"},
	milliseconds: {"ms", "msec", "msecs", "millis", "millisecond", "milliseconds"},
	microseconds: {"us", "µs", "\xB5s", "usec", "usecs", "µsec", "micros", "microsecond", "microseconds"},
	nanoseconds:  {"ns", "nsec", "nsecs", "nanos", "nanosecond", "nanoseconds"},
	perSecond:    {"fps", "hz"},
}

func unitNamed(word []byte) unit {
	for u, words := range unitWords {
		for _, w := range words {
			if bytes.EqualFold(word, []byte(w)) {
				return unit(u)
			}
		}
	}
	return noUnit
}

// unitOfMedian guesses a unit from the size of frames: their lower median, not
// counting zeros. It returns noUnit where seconds and milliseconds both fit.
func unitOfMedian(frames []float64) (unit, float64) {
	frames = slices.DeleteFunc(frames, func(x float64) bool { return x <= 0 })
	if frames = frames[:min(len(frames), 1000)]; len(frames) == 0 {
		return seconds, 0
	}
	slices.Sort(frames)
	switch m := frames[(len(frames)-1)/2]; {
	case m <= 0.25:
		return seconds, m
	case m < 2:
		return noUnit, m
	case m < 1e3:
		return milliseconds, m
	case m < 1e6:
		return microseconds, m
	default:
		return nanoseconds, m
	}
}
