package clock

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/aego-tools/aego/internal/words"
)

// A Cue is an event and when it happens: `30:pause` or `2s:scale=0.25`.
type Cue struct {
	Frame int64   // the frame that it precedes; 0 if it is timed
	Time  float64 // it precedes the first frame that starts at or after this wall time
	Event Event
	Text  string // as written
}

// startsAsStopwatch matches a cue such as 21:30:pause.
var startsAsStopwatch = words.Pattern(`^\d+:\d\d(\.\d+)?:`)

// ParseCue reads `WHEN:EVENT`.
func (m *Model) ParseCue(text string, cast Cast) (Cue, error) {
	cue := Cue{Text: text}
	when, event, ok := strings.Cut(text, ":")
	if !ok {
		return cue, fmt.Errorf("%q must be written WHEN:EVENT, like 30:pause or 2s:scale=0.25", text)
	}
	if startsAsStopwatch().MatchString(text) {
		return cue, fmt.Errorf("in %q, the first colon ends WHEN; write a time like 21m30s:pause", text)
	}
	when = strings.TrimSpace(when)
	var err error
	cue.Frame, cue.Time, err = parseWhen(when)
	if err != nil {
		return cue, err
	}
	if cue.Frame > 0 {
		when = "frame " + when
	}
	cue.Event, err = m.ParseEvent(strings.TrimSpace(event), cast)
	if err != nil {
		return cue, fmt.Errorf("at %s, %w", when, err)
	}
	return cue, nil
}

// parseWhen reads a whole number as a frame, and anything else as a wall time.
func parseWhen(text string) (frame int64, seconds float64, err error) {
	frame, err = strconv.ParseInt(text, 10, 64)
	if err != nil {
		seconds, err = ParseDuration(text)
		return 0, seconds, err
	}
	if frame < 1 {
		return 0, 0, fmt.Errorf("there is no frame %d; frames count from 1", frame)
	}
	return frame, 0, nil
}
