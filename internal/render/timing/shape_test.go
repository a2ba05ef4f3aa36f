package timing

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/aego-tools/aego/simulate"
)

func TestBarsKeepSpikesHideNoiseAndLeaveGaps(t *testing.T) {
	assert.Equal(t, "▁▁▃ █", drawBars([]float64{0.5, 1.1, 2, 0, 8}, 1))
	assert.Equal(t, "▁▃", drawBars([]float64{1, 2}, 1))
}

func TestASpikeShorterThanAStepIsSeenAtItsTime(t *testing.T) {
	s := simulate.Summary{End: 360, P50Dt: 0.004, Timed: true}
	for second := range 360 {
		s.Shape = append(s.Shape, simulate.Interval{Start: float64(second), End: float64(second + 1), Peak: 0.004})
	}
	s.Shape[180].Peak = 0.016
	s.Shape[180].HasSpike = true
	assert.Equal(t, []string{
		strings.Repeat("▁", 36) + "▆" + strings.Repeat("▁", 35),
		strings.Repeat(" ", 36) + "^" + strings.Repeat(" ", 35) + "  (spikes)",
		"|0:00       |1:00       |2:00       |3:00       |4:00       |5:00       |6:00",
	}, shapeLines(s, 1.0/60, 100))
}

func TestTheAxisCountsFromTheStartOfTheTrace(t *testing.T) {
	assert.Equal(t, []string{"|6", "s", "|8", "s", "|10", "s", "|12", "s"},
		strings.Fields(timeAxis(simulate.Summary{Start: 5, End: 13}, maxBars)))
	assert.Empty(t, shapeLines(simulate.Summary{Shape: []simulate.Interval{{}}}, 1, 100))
}
