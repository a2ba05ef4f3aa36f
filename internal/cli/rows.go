package cli

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"

	"github.com/aego-tools/aego/internal/render/timing"
	"github.com/aego-tools/aego/simulate"
	"github.com/aego-tools/aego/simulate/clock"
)

// rowFlags say which rows of a replay are printed.
type rowFlags struct {
	summary bool
	all     bool
	frames  string // A, A:B, A: or :B
}

func (f rowFlags) choice() (timing.RowChoice, error) {
	if f.frames == "" && !f.all {
		return timing.RowChoice{None: f.summary}, nil
	}
	from, to, isRange := strings.Cut(f.frames, ":")
	if !isRange {
		to = from
	}
	parse := parseFrameRange
	if strings.ContainsFunc(f.frames, unicode.IsLetter) { // a time has a unit
		parse = parseTimeRange
	}
	rows, ok := parse(from, to)
	if !ok {
		return rows, fmt.Errorf("--frames: %q is no range of frames; write it like 100:120, counting from 1, or by time like 21m:22m30s", f.frames)
	}
	return rows, nil
}

func parseFrameRange(from, to string) (rows timing.RowChoice, ok bool) {
	first, firstOK := parseFrame(from, 1)
	last, lastOK := parseFrame(to, math.MaxInt64)
	return timing.RowChoice{From: first, To: last}, firstOK && lastOK && first <= last
}

func parseFrame(text string, ifEmpty int64) (frame int64, ok bool) {
	if text == "" {
		return ifEmpty, true
	}
	frame, err := strconv.ParseInt(text, 10, 64)
	return frame, err == nil && frame >= 1
}

func parseTimeRange(from, to string) (rows timing.RowChoice, ok bool) {
	start, startOK := parseSeconds(from, 0)
	end, endOK := parseSeconds(to, math.Inf(1))
	return timing.RowChoice{ByTime: true, Start: start, End: end}, startOK && endOK && start <= end
}

func parseSeconds(text string, ifEmpty float64) (seconds float64, ok bool) {
	if text == "" {
		return ifEmpty, true
	}
	seconds, err := clock.ParseDuration(text)
	return seconds, err == nil
}

// A rangeCheck notices when --frames matches no frame.
type rangeCheck struct {
	rows   timing.RowChoice
	text   string // the range as typed
	missed bool
}

// watch looks at the rows on their way to the run's sink.
func (c *rangeCheck) watch(run *simulate.Run) {
	sink := run.Sink
	if sink == nil || !c.rows.IsRange() {
		return
	}
	c.missed = true
	run.Sink = func(row *clock.Row) error {
		c.missed = c.missed && !c.rows.Includes(row)
		return sink(row)
	}
}

// warnings says why the range matched no frame of the finished run. It is empty if one matched.
func (c *rangeCheck) warnings(run *simulate.Run) []string {
	summary := run.Result().Summary
	switch {
	case c.rows.From > run.Progress():
		return []string{fmt.Sprintf("--frames %s is past the end of the trace, whose last frame is %d", c.text, run.Progress())}
	case c.missed:
		return []string{fmt.Sprintf("--frames %s matches no frame of the replay, which runs from %s to %s",
			c.text, clock.FormatTime(summary.Start), clock.FormatTime(summary.End))}
	}
	return nil
}
