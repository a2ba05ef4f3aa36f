package simulate

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestABeatIsSteadyIfItLastsThreeBlocksAndAThirdOfTheTime(t *testing.T) {
	all := rhythmTally{frames: 1080, wall: 18}
	for _, c := range []struct {
		run  rhythmTally
		want bool
	}{
		{run: rhythmTally{frames: 360, wall: 6}, want: true},
		{run: rhythmTally{frames: 720, wall: 12}, want: true},
		{run: rhythmTally{frames: 359, wall: 6}},
		{run: rhythmTally{frames: 360, wall: 5.9}},
	} {
		c.run.owed = 1
		assert.Equal(t, c.want, isSteadyBeat(c.run, all), "%d frames in %g s", c.run.frames, c.run.wall)
	}
}
