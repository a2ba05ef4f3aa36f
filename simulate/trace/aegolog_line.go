package trace

import (
	"bytes"
	"cmp"
	"slices"
	"strconv"

	"github.com/aego-tools/aego/simulate/trace/internal/cell"
)

// A logLine is `STAMP LEVEL [CHANNEL] MESSAGE`.
type logLine struct {
	stamp float64 // seconds, rounded to 1 ms
	level []byte
	text  []byte // from the channel on
}

// parseLogLine allows other text before the stamp, as from a CI job or from the game's stdout.
func parseLogLine(line []byte) (logLine, bool) {
	for at := 0; ; at++ {
		skipped := bytes.IndexByte(line[at:], '[')
		if skipped < 0 {
			return logLine{}, false
		}
		at += skipped
		before, level := cutLastWord(line[:at], 'A', 'Z')
		_, digits := cutLastWord(before, '.', '9')
		if stamp, ok := parseSeconds(digits); ok && len(level) > 0 {
			return logLine{stamp: stamp, level: level, text: bytes.TrimSpace(line[at:])}, true
		}
	}
}

// cutLastWord cuts off the last run of bytes from low to high, and the spaces after it.
func cutLastWord(text []byte, low, high byte) (before, word []byte) {
	text = bytes.TrimRight(text, " ")
	start := len(text)
	for start > 0 && low <= text[start-1] && text[start-1] <= high {
		start--
	}
	return text[:start], text[start:]
}

// parseSeconds reads a number that is not negative. It is in seconds, unless it has a unit.
func parseSeconds(text []byte) (float64, bool) {
	const longest = 1e8
	q, ok := cell.Points.Parse(text)
	seconds := q.Decimal.In(cmp.Or(q.Unit, cell.Seconds)).Float()
	return seconds, ok && !q.Negative && seconds <= longest
}

// A loggedFrame is a line of the frame logger.
type loggedFrame struct {
	line, number     int64
	stamp, dt, scale float64
	paused           bool
}

// frame reads `[script] frame N dt=X`, and the scale and the pause if they follow.
func (l logLine) frame() (f loggedFrame, ok bool) {
	rest, ok := bytes.CutPrefix(l.text, []byte("[script] frame "))
	if !ok {
		return f, false
	}
	number, rest, _ := bytes.Cut(rest, []byte(" dt="))
	dt, rest, _ := bytes.Cut(rest, []byte(" "))
	f.stamp = l.stamp
	f.scale = 1
	f.dt, ok = parseSeconds(dt)
	if scale, hasScale := bytes.CutPrefix(rest, []byte("scale=")); ok && hasScale {
		scale, rest, _ = bytes.Cut(scale, []byte(" "))
		f.scale, ok = parseSeconds(scale)
	}
	f.paused = bytes.HasPrefix(rest, []byte("paused=true"))
	var err error
	f.number, err = strconv.ParseInt(string(number), 10, 64)
	return f, ok && err == nil && f.number >= 0
}

func (l logLine) says(start string) bool { return bytes.HasPrefix(l.text, []byte(start)) }

// isFault reports whether the engine says that a part of the game no longer runs.
func (l logLine) isFault() bool {
	return string(l.level) != "INFO" && slices.ContainsFunc([]string{
		"[script] script stopped: ",
		"[script] script type is not compiled",
		"[engine] scripts could not start",
		"[engine] crash bundle written",
	}, l.says)
}
