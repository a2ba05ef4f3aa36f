package htmlreport

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/aego-tools/aego/internal/render/timing"
	"github.com/aego-tools/aego/simulate/clock"
)

// A timeline is a lane for each replay, on the same axes.
type timeline struct {
	Time      timeAxis
	Length    lengthAxis
	MostSteps int64 // the top of each chart of steps
	Lanes     []lane
	Legend    tally[legendEntry]
	Marks     tally[listedMark]
	// HasStretches is set if some frames are not kept one by one.
	HasStretches bool
}

type lane struct {
	Title         string
	Frames, Steps []shape
	Limits        []limitLine
	Episodes      []band
	Marks         []band
	End           string // when its trace ends
	Ended         []band // over the rest of the axis, if there is any
}

// A limitLine is a dashed line at the length past which a frame loses time.
type limitLine struct {
	At    float64 // in percent, from the bottom
	Class string
}

// A band marks a part of a lane.
type band struct {
	Class       string
	ID          string  // the address that shows it
	Left, Width float64 // in percent
	Text, Title string  // on it, and in full

	from, to float64 // seconds
}

// A listedMark is a pause, a time scale or a stall, in words.
type listedMark struct {
	Band         band
	When, Length string
}

// A legendEntry explains a colour.
type legendEntry struct{ Class, Text string }

// IsLimit reports whether it explains a dashed line, which means something else in each lane.
func (e legendEntry) IsLimit() bool { return strings.HasPrefix(e.Class, "limit ") }

func newTimeline(replays []replay) timeline {
	const minAxis = 0.001 // seconds, for frames of no length
	line := timeline{Time: timeAxis{From: math.Inf(1)}, MostSteps: 4}
	typical := math.Inf(1)
	longest := 0.0
	for _, r := range replays {
		summary := r.result.Summary
		typical = min(typical, summary.P50Dt)
		longest = max(longest, summary.MaxDt)
		line.cover(summary.Start, summary.End)
		line.MostSteps = max(line.MostSteps, r.maxStepsDue)
		for _, mark := range r.marks.all() {
			line.cover(mark.Start, mark.End)
		}
	}
	line.Time.To = max(line.Time.To, line.Time.From+minAxis)
	line.Length = newLengthAxis(typical, longest)
	return line
}

func (l *timeline) cover(from, to float64) {
	l.Time.From = min(l.Time.From, from)
	l.Time.To = max(l.Time.To, to)
}

func (l *timeline) addLane(r replay, bars []frameBar, episodes []listedEpisode) {
	made := lane{Title: r.title}
	made.Frames, made.Steps = l.overview(bars)
	for _, s := range made.Frames {
		if s.Path != "" {
			l.explain(s.Class, s.name)
		}
	}
	if r.result.Summary.Dropped > 0 {
		l.explain("dropped", "dropped ticks")
	}
	for _, e := range slices.Backward(episodes) { // so that the costliest lie on top
		b := l.band(e.Kind, e.episode.Start, e.episode.End)
		b.ID = e.ID
		b.Text = e.Kind
		b.Title = e.Kind + " at " + e.When
		made.Episodes = append(made.Episodes, b)
	}
	end := r.result.Summary.End
	for _, mark := range r.marks.all() {
		made.Marks = append(made.Marks, l.addMark(mark))
		end = max(end, mark.End)
	}
	made.End = clock.FormatTime(end)
	if toPageTime(end) < toPageTime(l.Time.To) {
		rest := l.band("ended", end, l.Time.To)
		rest.Text = "trace ended at " + made.End
		rest.Title = rest.Text
		made.Ended = []band{rest}
	}
	l.addLimits(&made, r)
	l.HasStretches = l.HasStretches || int64(len(bars)) < r.result.Summary.Frames
	l.Lanes = append(l.Lanes, made)
}

func (l *timeline) band(class string, from, to float64) band {
	left := 100 * l.Time.share(from)
	width := 100*l.Time.share(to) - left
	margin := (to - from) / 10
	view := fmt.Sprintf("view=%.4f-%.4f", max(from-margin, 0), to+margin)
	return band{Class: class, ID: view, Left: toHundredths(left), Width: toHundredths(width), from: from, to: to}
}

var markNames = map[markKind]string{
	pauseMark: "paused",
	scaleMark: "time scale",
	stallMark: "stall, left out",
}

// explain puts a colour of the lane that is being added into the legend.
func (l *timeline) explain(class, text string) {
	l.Legend.add(legendEntry{Class: class, Text: text}, len(l.Lanes))
}

// addMark lists a mark of the lane that is being added, and returns its band.
func (l *timeline) addMark(mark timeMark) band {
	b := l.band(string(mark.Kind), mark.Start, mark.End)
	b.Text = markNames[mark.Kind]
	l.explain("mark "+b.Class, b.Text)
	if mark.Kind == scaleMark {
		b.Text = "scale " + timing.Significant(mark.Lowest, 4)
	}
	if mark.Highest > mark.Lowest {
		b.Text += " to " + timing.Significant(mark.Highest, 4)
	}
	if mark.HasGaps {
		b.Text += ", on and off"
	}
	when := clock.FormatTime(mark.Start) + " to " + clock.FormatTime(mark.End)
	b.Title = b.Text + ": " + when
	l.Marks.add(listedMark{Band: b, When: when, Length: clock.FormatDuration(mark.End - mark.Start)}, len(l.Lanes))
	return b
}

// A markTable lists the marks of all lanes, each once and in order of time.
type markTable struct {
	Rows []tallied[listedMark]
	More int // how many are left out
}

// MarkTable has room for all that one replay can have, so that a comparison stays small.
func (l timeline) MarkTable() markTable {
	marks := l.Marks.Entries(len(l.Lanes))
	slices.SortStableFunc(marks, func(a, b tallied[listedMark]) int { return cmp.Compare(a.Value.Band.from, b.Value.Band.from) })
	listed := min(len(marks), len(markNames)*maxMarks)
	return markTable{Rows: marks[:listed], More: len(marks) - listed}
}

// addLimits draws the limits as they stand at the highest pace that the run reached.
// One that lies above the chart played no part, and is left out.
func (l *timeline) addLimits(made *lane, r replay) {
	limits := r.Run.Limits()
	pace := cmp.Or(r.highestPace, 1) // it is 0 for a run that is paused throughout
	add := func(class, effect string, seconds float64, setting string) {
		if seconds <= 0 || seconds > l.Length.Top {
			return
		}
		if pace != 1 {
			setting += ", at time scale " + timing.Significant(pace, 4)
		}
		text := fmt.Sprintf("%s above %s (%s)", effect, clock.FormatDuration(seconds), setting)
		made.Limits = append(made.Limits, limitLine{At: l.Length.label(seconds, "").At, Class: class})
		l.explain("limit "+class, text)
	}
	clampsFrom := limits.MaxDelta
	if limits.ScaledDelta {
		clampsFrom /= pace
	}
	add("clamp", "clamped", clampsFrom, limits.DeltaSetting)
	add("drop", "ticks can drop", limits.DropsFrom(pace), limits.StepsSetting)
}
