package events

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestALastFrameIsAPauseOnlyIfItGotPastItsUpdate(t *testing.T) {
	for lastZone, isPaused := range map[string]bool{
		"phase.Input": false, // the file may have ended before the update
		update:        false,
		vsyncWait:     true,
	} {
		marks := []frameMark{{Number: 1, Steps: unknown}, {Number: 2, Start: 0.016, Steps: unknown}}
		spans := []span{{Name: update, Start: 0.001, Duration: 0.002}, {Name: lastZone, Start: 0.017, Duration: 0.002}}
		frames := framesOf(marks, spans)
		require.Len(t, frames, 1)
		assert.Equal(t, isPaused, frames[0].isNextPaused, lastZone)
	}
}
