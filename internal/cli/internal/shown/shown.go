// Package shown reads the flags that say which rows and findings of a replay are shown.
package shown

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/spf13/cobra"

	"github.com/aego-tools/aego/internal/cli/internal/flagset"
	"github.com/aego-tools/aego/internal/render/timing"
	"github.com/aego-tools/aego/internal/words"
	"github.com/aego-tools/aego/simulate"
	"github.com/aego-tools/aego/simulate/clock"
)

// Flags are --summary, --frames, --all and --ignore.
type Flags struct {
	summary, all bool
	frames       string
	Ignore       []string // kinds of finding
}

// Add gives them to a command.
func (f *Flags) Add(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.BoolVar(&f.summary, "summary", false, "print no rows")
	flags.StringVar(&f.frames, "frames", "", "print only the rows `A:B`, by frame or by time: 100:120, 21m:23m")
	flags.BoolVar(&f.all, "all", false, "print every row of a long table")
	flags.StringSliceVar(&f.Ignore, "ignore", nil, "mute the findings of each `KIND,...`; budgets still count them")
	flagset.Complete(cmd, "ignore", FindingKindNames)
}

// Check refuses flags that contradict each other, or name no kind of finding.
func (f *Flags) Check(cmd *cobra.Command) error {
	return cmp.Or(flagset.Exclusive(cmd, "summary", "frames", "all"), f.checkIgnored())
}

// Rows reads --summary, --all and --frames, which is A, A:B, A: or :B.
func (f *Flags) Rows() (timing.RowChoice, error) {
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
	start, startOK := parseMoment(from, 0)
	end, endOK := parseMoment(to, math.Inf(1))
	return timing.RowChoice{ByTime: true, Start: start, End: end}, startOK && endOK && start <= end
}

func parseMoment(text string, ifEmpty float64) (seconds float64, ok bool) {
	if text == "" {
		return ifEmpty, true
	}
	seconds, err := clock.ParseDuration(text)
	return seconds, err == nil
}

// A RangeWatch notices when a range of rows matches no frame.
type RangeWatch struct {
	rows   timing.RowChoice
	text   string // as the range was written
	missed bool
}

// Watch returns a watch for the rows that [Flags.Rows] gave.
func (f *Flags) Watch(rows timing.RowChoice) *RangeWatch {
	return &RangeWatch{rows: rows, text: f.frames}
}

// Attach watches the rows on their way to the run's sink, if a range was asked for.
func (w *RangeWatch) Attach(run *simulate.Run) {
	sink := run.Sink
	if sink == nil || !w.rows.IsRange() {
		return
	}
	w.missed = true
	run.Sink = func(row *clock.Row) error {
		w.missed = w.missed && !w.rows.Includes(row)
		return sink(row)
	}
}

// Warnings says why the range matched no frame of the finished run, if so.
func (w *RangeWatch) Warnings(run *simulate.Run) []string {
	summary := run.Result().Summary
	switch {
	case w.rows.From > run.Progress():
		return []string{fmt.Sprintf("--frames %s is past the end of the trace, whose last frame is %d", w.text, run.Progress())}
	case w.missed:
		return []string{fmt.Sprintf("--frames %s matches no frame of the replay, which runs from %s to %s",
			w.text, clock.FormatTime(summary.Start), clock.FormatTime(summary.End))}
	}
	return nil
}

// checkIgnored refuses a word of --ignore that is no kind of finding.
func (f *Flags) checkIgnored() error {
	kinds := FindingKindNames()
	for _, word := range f.Ignore {
		if slices.Contains(kinds, word) {
			continue
		}
		if near := words.Guess(word, kinds); near != "" {
			return fmt.Errorf("--ignore: there is no finding %q; did you mean %s?", word, near)
		}
		return fmt.Errorf("--ignore: there is no finding %q; the kinds are %s", word, strings.Join(kinds, ", "))
	}
	return nil
}

// FindingKindNames lists what --ignore takes.
func FindingKindNames() []string {
	var names []string
	for _, kind := range simulate.FindingKinds() {
		names = append(names, kind.Name)
	}
	return names
}
