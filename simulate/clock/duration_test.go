package clock_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/aego-tools/aego/simulate/clock"
)

func TestMinutesHoursAndStopwatchTimes(t *testing.T) {
	for text, want := range map[string]float64{
		"21m": 1260, "1m30s": 90, "1.5M": 90, "2h": 7200, "1h2m3.5s": 3723.5, "1m500ms": 60.5, "5ms": 0.005,
		"21:30": 1290, "90:00": 5400, "0:03.5": 3.5, "1:02:03.5": 3723.5,
	} {
		got, err := clock.ParseTime(text)
		require.NoError(t, err, text)
		assert.InDelta(t, want, got, 0, text)
	}
	for text, want := range map[string]string{
		"1m30": "not a duration", "30s1m": "not a duration", "m": "not a duration", "-1m": "negative",
		"99999h": "too long", "1m999999999s": "too long", "99999:00:00": "too long",
		"1:60": "not a time", "1:5": "not a time", "1:60:00": "not a time", ":30": "not a time", "-1:00": "not a time",
	} {
		_, err := clock.ParseTime(text)
		assert.ErrorContains(t, err, want, text)
	}
}

func TestACueTakesMinutes(t *testing.T) {
	cue, err := clock.Default().ParseCue("1m30s:pause", clock.Cast{})
	require.NoError(t, err)
	assert.InDelta(t, 90, cue.Time, 0)
	_, err = clock.Default().ParseCue("21:30:pause", clock.Cast{})
	assert.ErrorContains(t, err, "write a time like 21m30s:pause")
}

func TestFormatTime(t *testing.T) {
	for seconds, want := range map[float64]string{
		0: "0:00.0", 9.96: "0:09.9", 59.9999999: "1:00.0", 1263.44: "21:03.4", 4863.4: "1:21:03.4",
	} {
		assert.Equal(t, want, clock.FormatTime(seconds))
	}
}
