package clock_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/aego-tools/aego/simulate/clock"
)

func TestFormatTime(t *testing.T) {
	for seconds, want := range map[float64]string{
		0: "0:00.0", 9.96: "0:09.9", 59.9999999: "1:00.0", 1263.44: "21:03.4", 4863.4: "1:21:03.4",
	} {
		assert.Equal(t, want, clock.FormatTime(seconds))
	}
}
