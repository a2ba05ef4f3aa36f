package clock

import (
	"fmt"
	"math"
)

// FormatTime returns a place in a trace, in seconds from its start, as a player's
// stopwatch shows it: "21:03.4", or from an hour on "1:21:03.4".
func FormatTime(seconds float64) string {
	// A sum of frames can fall just short of the tenth that it is meant to be.
	const sumSlack = 1e-6
	tenths := int64(math.Floor(float64((max(seconds, 0) + sumSlack) * 10)))
	minutes := tenths / 600
	rest := fmt.Sprintf("%02d.%d", tenths/10%60, tenths%10)
	if minutes < 60 {
		return fmt.Sprintf("%d:%s", minutes, rest)
	}
	return fmt.Sprintf("%d:%02d:%s", minutes/60, minutes%60, rest)
}
