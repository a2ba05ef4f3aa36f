package cell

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

// String returns the unit's symbol, as --unit takes it.
func (u Unit) String() string { return symbols[u] }

// IsTime reports whether u measures time, and not a rate.
func (u Unit) IsTime() bool { return u != NoUnit && u != PerSecond }

// Seconds returns how long one of u is.
func (u Unit) Seconds() float64 { return Decimal{Digits: 1}.In(u).Float() }

// UnitNamed returns the unit that a word names in any letter case, or NoUnit.
func UnitNamed(word []byte) Unit {
	var buf [16]byte
	switch string(Lower(buf[:0], word)) {
	case "s", "sec", "secs", "second", "seconds":
		return Seconds
	case "ms", "msec", "msecs", "millis", "millisecond", "milliseconds", "ms/frame", "mspf":
		return Milliseconds
	case "us", "\u00B5s", "\u03BCs", "\xB5s", "usec", "usecs", "\u00B5sec", "\u03BCsec", "micros", "microsecond", "microseconds":
		return Microseconds
	case "ns", "nsec", "nsecs", "nanos", "nanosecond", "nanoseconds":
		return Nanoseconds
	case "fps", "hz":
		return PerSecond
	}
	return NoUnit
}

// Lower writes a word's ASCII letters in lower case into the room that buf has, to be
// compared with known words. It returns nothing for a word that is too long for that room.
func Lower(buf, word []byte) []byte {
	if len(word) > cap(buf) {
		return nil
	}
	buf = buf[:len(word)]
	for i, c := range word {
		if 'A' <= c && c <= 'Z' {
			c += 'a' - 'A'
		}
		buf[i] = c
	}
	return buf
}
