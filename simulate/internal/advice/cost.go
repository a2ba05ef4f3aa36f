package advice

import (
	"fmt"
	"math"

	"github.com/aego-tools/aego/simulate/clock"
)

// A Load is frames whose fixed steps take time.
type Load struct {
	Model    *clock.Model
	Limits   clock.Limits
	StepCost float64
	OwnWork  float64 // a frame without its steps
	Pace     float64
}

// KeepsUp reports whether a step costs less time than it simulates. If not, no limit helps.
func KeepsUp(stepCost, pace float64, l clock.Limits) bool { return float64(stepCost*pace) < l.Step }

// RateAtFullSpeed returns the frame rate at which the load settles if no limit
// holds it, or 0 if its frames would grow for ever.
func (l Load) RateAtFullSpeed() float64 {
	return max(1-l.StepCost*l.Pace/l.Limits.Step, 0) / l.OwnWork
}

// usualStepRates are those that a studio would choose among, highest first.
var usualStepRates = []float64{240, 120, 100, 60, 50, 40, 30, 25, 20}

// target returns the frame rate to aim at, and the share of such a frame that is left for steps.
func (l Load) target() (rate, share float64) {
	lowest := l.Limits.LowestFullSpeed(l.Pace)
	for _, rate := range []float64{max(clock.PlayableFPS, lowest), lowest} {
		// A frame that nearly fills the time by itself leaves nothing worth advising.
		const leastShare = 0.1
		if share := 1 - float64(l.OwnWork*rate); rate > 0 && share >= leastShare {
			return rate, share
		}
	}
	return 0, 0
}

// FittingRate returns the highest usual step rate below today's at which the load
// keeps full speed at a playable frame rate, or 0.
func (l Load) FittingRate() float64 {
	for _, hz := range usualStepRates {
		lower := l
		lower.Limits.Step = 1 / hz
		rate, share := lower.target()
		if rate < clock.PlayableFPS { // the frames are too long already, so steps may not add much
			const bearableShare = 1.0 / 3
			share = min(share, bearableShare)
		}
		if lower.Limits.Step > l.Limits.Step && rate > 0 && l.StepCost*l.Pace*hz <= share {
			return hz
		}
	}
	return 0
}

// ForCostlySteps says what a step may cost, and which rate would fit.
func ForCostlySteps(l Load) string {
	const resolution = 1e4 // tenths of a millisecond, rounded down so that the figure is enough
	rate, share := l.target()
	affordable := math.Floor(share*l.Limits.Step/l.Pace*resolution) / resolution
	var advice string
	if affordable > 0 {
		advice = fmt.Sprintf("Make a step cost at most %s, which keeps full speed at %.0f fps", clock.FormatDuration(affordable), rate)
	} else {
		advice = fmt.Sprintf("Shorten the rest of the frame, which takes %s and leaves no time for steps", clock.FormatDuration(l.OwnWork))
		advice += fmt.Sprintf(" at the %.0f fps that full speed needs", math.Ceil(l.Limits.LowestFullSpeed(l.Pace)-1e-9))
	}
	if hz := l.FittingRate(); hz > 0 {
		advice += fmt.Sprintf("; or run %g steps a second (%s)", hz, settingForRate(hz, l.Limits))
		lower := l
		lower.Limits.Step = 1 / hz
		advice += fmt.Sprintf(", for about %.0f fps", lower.RateAtFullSpeed())
		return join(advice+".", OfRateChange(l.Model))
	}
	return advice + "."
}

// settingForRate returns the KEY=VALUE that gives so many steps a second.
func settingForRate(hz float64, l clock.Limits) string {
	if l.StepSettingIsRate {
		return fmt.Sprintf("%s=%g", l.StepSetting, hz)
	}
	return fmt.Sprintf("%s=%.6g", l.StepSetting, 1/hz)
}

// OfRateChange says what else changes with the step rate, if the model's manual says.
func OfRateChange(m *clock.Model) string { return m.OnRateChange }

// OfLongDelta says what a delta that long does to a game.
func OfLongDelta(seconds float64) string {
	return fmt.Sprintf("After a long frame, Update then gets up to %s at once: what it moves jumps that far, "+
		"and the frame that catches up is long itself.", clock.FormatDuration(seconds))
}

func join(first, second string) string {
	if second == "" {
		return first
	}
	return first + " " + second
}
