package clock_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/aego-tools/aego/simulate/clock"
)

var oneMachine = clock.Cast{Machines: []clock.Machine{{Name: "m"}}}

func TestEventsThatAModelLacks(t *testing.T) {
	for _, c := range []struct{ model, event, want string }{
		{"aego", "scale=8.01", "range, 0 to 8"},
		{"aego", "scale=-1", "range, 0 to 8"},
		{"aego", "scale=NaN", "needs a number"},
		{"aego", "scale", "scale=X"},
		{"aego", "pause=1", "must be written pause"},
		{"aego", "mode=event", "pause, resume, scale=X, step-frame, step-fixed"},
		{"unity", "step-fixed", "pause, resume, scale=X"},
		{"wyrd", "scale=-1", "outside"},
		{"statement", "mode=fast", "event, elapsed"},
		{"statement", "a.pause", "no machine"},
		{"statement", "m.age=1.5", "needs a whole number"},
		{"statement", "m.timer=-1", "needs a whole number"},
	} {
		model, _ := configure(t, c.model)
		_, err := model.ParseEvent(c.event, oneMachine)
		assert.ErrorContains(t, err, c.want)
	}
}

func TestTheEventsThatLast(t *testing.T) {
	lasting := []string{"pause", "resume", "scale", "mode", "host-leave", "host-enter", "debug-pause", "debug-resume"}
	for _, name := range lasting {
		assert.True(t, clock.Event{Name: name}.Lasts(), name)
	}
	for _, name := range []string{"step-frame", "step-fixed", "debug-step", "change-state", "timer-start", "age", "jump"} {
		assert.False(t, clock.Event{Name: name}.Lasts(), name)
	}
}

func TestParseCue(t *testing.T) {
	for text, want := range map[string]clock.Cue{
		"1:pause":         {Frame: 1, Event: clock.Event{Name: clock.Pause}},
		"2s : Scale=0.25": {Time: 2, Event: clock.ScaleTo(0.25)},
	} {
		got, err := clock.Default().ParseCue(text, clock.Cast{})
		require.NoError(t, err)
		want.Text = text
		assert.Equal(t, want, got)
	}
	for text, want := range map[string]string{
		"pause":      "must be written WHEN:EVENT",
		"0:pause":    "frames count from 1",
		"soon:pause": "not a duration",
		"3:jump":     "at frame 3, the aego model has no event",
		"3s:jump":    "at 3s, the aego model has no event",
	} {
		_, err := clock.Default().ParseCue(text, clock.Cast{})
		assert.ErrorContains(t, err, want)
	}
}

func TestBadYields(t *testing.T) {
	for text, want := range map[string]string{
		"sleep(1)":    "the yields are wait(SECONDS), waitUnscaled(SECONDS), frames(N), fixed(N)",
		"wait(1":      "is not a yield",
		"wait(1s)":    "must be written wait(SECONDS)",
		"wait(NaN)":   "must be written wait(SECONDS)",
		"wait(2e9)":   "up to 1e9",
		"frames(1.5)": "must be written frames(N)",
	} {
		_, err := clock.ParseYield(text)
		assert.ErrorContains(t, err, want)
	}
}

func TestParseDuration(t *testing.T) {
	for text, want := range map[string]float64{
		"0.1s": 0.1, "16.7ms": 0.0167, "250us": 0.00025, "60fps": frame, "0.5": 0.5, "0": 0, "1e2MS": 0.1,
	} {
		got, err := clock.ParseDuration(text)
		require.NoError(t, err)
		assert.InDelta(t, want, got, 0, text)
	}
	for text, want := range map[string]string{
		"1":    "needs a unit",
		"-1s":  "negative",
		"0fps": "too long",
		"1e9s": "too long",
		"":     "not a duration",
		"nans": "not a duration",
		"2min": "not a duration",
	} {
		_, err := clock.ParseDuration(text)
		assert.ErrorContains(t, err, want)
	}
}

func TestFormatDuration(t *testing.T) {
	for seconds, want := range map[float64]string{
		0: "0 s", frame: "16.7 ms", 0.0999: "99.9 ms", 0.09996: "0.1 s", 1.016: "1.016 s", 10: "10 s",
	} {
		assert.Equal(t, want, clock.FormatDuration(seconds))
	}
}
