package simulate

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/aego-tools/aego/simulate/clock"
	"github.com/aego-tools/aego/simulate/trace"
)

// A timeline applies events to a clock: those of the trace, and the cues.
type timeline struct {
	config  Config
	clock   clock.Clock
	applied []clock.Event // since the last frame

	byFrame, byTime []int // indexes of the cues still to come, soonest first
	nextFrame       int64
	nextTime        float64

	parsed map[string][]clock.Event // by the text of a trace's cell
}

func newTimeline(config Config, c clock.Clock) timeline {
	t := timeline{config: config, clock: c, parsed: map[string][]clock.Event{}}
	for i, cue := range config.Cues {
		if cue.Frame > 0 {
			t.byFrame = append(t.byFrame, i)
		} else {
			t.byTime = append(t.byTime, i)
		}
	}
	slices.SortStableFunc(t.byFrame, func(a, b int) int { return cmp.Compare(config.Cues[a].Frame, config.Cues[b].Frame) })
	slices.SortStableFunc(t.byTime, func(a, b int) int { return cmp.Compare(config.Cues[a].Time, config.Cues[b].Time) })
	return t
}

func (t *timeline) isDue(frame int64, start float64) bool {
	return frame >= t.nextFrame || start >= t.nextTime
}

// cue applies the cues that precede the frame that starts at that wall time.
func (t *timeline) cue(frame int64, start float64, skipping bool) {
	cues := t.config.Cues
	var due []int
	for t.nextFrame = math.MaxInt64; len(t.byFrame) > 0; due, t.byFrame = append(due, t.byFrame[0]), t.byFrame[1:] {
		if next := cues[t.byFrame[0]].Frame; next > frame {
			t.nextFrame = next
			break
		}
	}
	for t.nextTime = math.Inf(1); len(t.byTime) > 0; due, t.byTime = append(due, t.byTime[0]), t.byTime[1:] {
		if next := cues[t.byTime[0]].Time - timeSlack; next > start {
			t.nextTime = next
			break
		}
	}
	slices.Sort(due)
	for _, i := range due {
		t.apply(cues[i].Event, skipping)
	}
}

func (t *timeline) pending() []clock.Cue {
	var cues []clock.Cue
	for _, i := range slices.Sorted(slices.Values(slices.Concat(t.byFrame, t.byTime))) {
		cues = append(cues, t.config.Cues[i])
	}
	return cues
}

// apply passes an event on. While frames are skipped, only the controls move.
func (t *timeline) apply(e clock.Event, skipping bool) {
	if !skipping {
		t.applied = append(t.applied, e)
	}
	if !skipping || e.Lasts() {
		t.clock.Apply(e)
	}
}

// control applies a row's events, and then its scale and pause where the clock still differs.
func (t *timeline) control(c trace.Control, skipping bool) error {
	if c.Events != "" {
		events, err := t.parse(c.Events)
		if err != nil {
			return err
		}
		for _, e := range events {
			t.apply(e, skipping)
		}
	}
	scale, paused := t.clock.Controls()
	if c.HasScale && c.Scale != scale {
		e, err := t.config.Model.ParseEvent(clock.ScaleTo(c.Scale).String(), t.config.Cast)
		if err != nil {
			return err
		}
		t.apply(e, skipping)
	}
	switch {
	case !c.HasPaused || c.Paused == paused:
	case c.Paused:
		t.apply(clock.Event{Name: clock.Pause}, skipping)
	default:
		t.apply(clock.Event{Name: clock.Resume}, skipping)
	}
	return nil
}

func (t *timeline) parse(cell string) ([]clock.Event, error) {
	events, ok := t.parsed[cell]
	if ok {
		return events, nil
	}
	// In a file with decimal commas, a scale has one too.
	for text := range strings.FieldsSeq(cell) {
		e, err := t.config.Model.ParseEvent(strings.Replace(strings.TrimSuffix(text, ","), ",", ".", 1), t.config.Cast)
		if err != nil {
			return nil, err
		}
		events = append(events, e)
	}
	if len(t.parsed) >= 1024 {
		clear(t.parsed)
	}
	t.parsed[cell] = events
	return events, nil
}
