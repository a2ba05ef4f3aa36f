package number

import "bytes"

// A Unit is what a number of a trace counts.
type Unit uint8

// The units.
const (
	NoUnit Unit = iota
	Seconds
	Milliseconds
	Microseconds
	Nanoseconds
	PerSecond
)

// Units lists them all.
func Units() []Unit { return []Unit{Seconds, Milliseconds, Microseconds, Nanoseconds, PerSecond} }

var symbols = [...]string{Seconds: "s", Milliseconds: "ms", Microseconds: "us", Nanoseconds: "ns", PerSecond: "fps"}

// exponents are the powers of ten that turn each unit into seconds.
var exponents = [...]int{Milliseconds: -3, Microseconds: -6, Nanoseconds: -9, PerSecond: 0}

var unitWords = [...][]string{
	Seconds:      {"s", "sec", "secs", "second", "seconds"},
	Milliseconds: {"ms", "msec", "msecs", "millis", "millisecond", "milliseconds", "ms/frame", "mspf"},
	Microseconds: {"us", "µs", "\xB5s", "usec", "usecs", "µsec", "micros", "microsecond", "microseconds"},
	Nanoseconds:  {"ns", "nsec", "nsecs", "nanos", "nanosecond", "nanoseconds"},
	PerSecond:    {"fps", "hz"},
}

// String returns the unit's symbol, as --unit takes it.
func (u Unit) String() string { return symbols[u] }

// UnitNamed returns the unit that a word names in any letter case, or NoUnit.
func UnitNamed(word []byte) Unit {
	for u, words := range unitWords {
		for _, w := range words {
			if bytes.EqualFold(word, []byte(w)) {
				return Unit(u)
			}
		}
	}
	return NoUnit
}
