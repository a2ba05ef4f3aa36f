package simulate

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/aego-tools/aego/internal/tolerance"
	"github.com/aego-tools/aego/simulate/clock"
	"github.com/aego-tools/aego/simulate/trace"
)

// A timeline applies events to a clock: those of the trace, and the cues.
type timeline struct {
	config  Config
	clock   clock.Clock
	applied []clock.Event // since the last frame

	byFrame, byTime []int // indexes of the cues still to come, soonest first
	// When the first of each is due. Both start at 0, so that the first frame sets them.
	nextFrame int64
	nextTime  float64

	parsed map[string][]clock.Event // by the text of a trace's cell
}

// maxParsedCells bounds timeline.parsed for a trace whose cells all differ.
const maxParsedCells = 1024

func newTimeline(config Config, c clock.Clock) timeline {
	t := timeline{config: config, clock: c, parsed: map[string][]clock.Event{}}
	cues := config.Cues
	for i, cue := range cues {
		if cue.Frame > 0 {
			t.byFrame = append(t.byFrame, i)
		} else {
			t.byTime = append(t.byTime, i)
		}
	}
	slices.SortStableFunc(t.byFrame, func(a, b int) int { return cmp.Compare(cues[a].Frame, cues[b].Frame) })
	slices.SortStableFunc(t.byTime, func(a, b int) int { return cmp.Compare(cues[a].Time, cues[b].Time) })
	return t
}

// isDue reports whether applyCues has work to do for the frame that starts at that wall time.
func (t *timeline) isDue(frame int64, start float64) bool {
	return frame >= t.nextFrame || start >= t.nextTime
}

// applyCues applies the cues that precede the frame that starts at that wall
// time, in the order of Config.Cues. Those of frames that the trace leaves out
// come first, soonest first.
func (t *timeline) applyCues(frame int64, start float64, skipping bool) {
	for _, i := range t.takeByFrame(frame - 1) {
		t.apply(t.config.Cues[i].Event, skipping)
	}
	due := slices.Concat(t.takeByFrame(frame), t.takeByTime(start))
	slices.Sort(due)
	for _, i := range due {
		t.apply(t.config.Cues[i].Event, skipping)
	}
}

// takeByFrame removes and returns the cues up to that frame.
func (t *timeline) takeByFrame(frame int64) []int {
	count := 0
	t.nextFrame = math.MaxInt64
	for _, i := range t.byFrame {
		if next := t.config.Cues[i].Frame; next > frame {
			t.nextFrame = next
			break
		}
		count++
	}
	due := t.byFrame[:count]
	t.byFrame = t.byFrame[count:]
	return due
}

// takeByTime removes and returns the cues up to that wall time.
func (t *timeline) takeByTime(start float64) []int {
	count := 0
	t.nextTime = math.Inf(1)
	for _, i := range t.byTime {
		if next := t.config.Cues[i].Time - tolerance.Slack; next > start {
			t.nextTime = next
			break
		}
		count++
	}
	due := t.byTime[:count]
	t.byTime = t.byTime[count:]
	return due
}

// pending lists the cues that have not been applied, in the order of Config.Cues.
func (t *timeline) pending() []clock.Cue {
	indexes := slices.Concat(t.byFrame, t.byTime)
	slices.Sort(indexes)
	var cues []clock.Cue
	for _, i := range indexes {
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

// takeApplied returns the events that were applied since it was last called. The next event overwrites them.
func (t *timeline) takeApplied() []clock.Event {
	applied := t.applied
	t.applied = applied[:0]
	return applied
}

// applyControl applies a row's events, and then its scale and pause where the clock still differs.
func (t *timeline) applyControl(c trace.Control, skipping bool) error {
	if c.Events != "" {
		events, err := t.parseCell(c.Events)
		if err != nil {
			return err
		}
		for _, e := range events {
			t.apply(e, skipping)
		}
	}
	scale, paused := t.clock.Controls()
	if c.HasScale && c.Scale != scale {
		// Parsing holds the scale to the model's range.
		e, err := t.config.Model.ParseEvent(clock.ScaleTo(c.Scale).String(), t.config.Cast)
		if err != nil {
			return err
		}
		t.apply(e, skipping)
	}
	if c.HasPaused && c.Paused != paused {
		name := clock.Resume
		if c.Paused {
			name = clock.Pause
		}
		t.apply(clock.Event{Name: name}, skipping)
	}
	return nil
}

// parseCell reads the events in a cell of a trace.
func (t *timeline) parseCell(cell string) ([]clock.Event, error) {
	events, ok := t.parsed[cell]
	if ok {
		return events, nil
	}
	for text := range strings.FieldsSeq(cell) {
		text = strings.TrimSuffix(text, ",")      // as in "pause, step-frame"
		text = strings.Replace(text, ",", ".", 1) // a decimal comma, as in "scale=0,5"
		e, err := t.config.Model.ParseEvent(text, t.config.Cast)
		if err != nil {
			return nil, err
		}
		events = append(events, e)
	}
	if len(t.parsed) >= maxParsedCells {
		clear(t.parsed)
	}
	t.parsed[cell] = events
	return events, nil
}
