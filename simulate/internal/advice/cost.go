package advice

import (
	"fmt"
	"math"

	"github.com/aego-tools/aego/simulate/clock"
	"github.com/aego-tools/aego/simulate/internal/episode"
)

// A Load is frames whose fixed steps take time.
type Load struct {
	Model    *clock.Model
	Limits   clock.Limits
	StepCost float64
	OwnWork  float64 // a frame without its steps
	Pace     float64
	Refresh  float64 // the rate of the display that frames wait for; else 0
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

// A target is a frame rate to aim at, and the share of such a frame that is left for steps.
type target struct{ rate, share float64 }

// targets returns a playable rate and then the lowest at full speed, as far as they leave steps some time.
func (l Load) targets() []target {
	var targets []target
	add := func(rate, leastShare float64) {
		if share := 1 - float64(l.OwnWork*rate); rate > 0 && share >= leastShare {
			targets = append(targets, target{rate: rate, share: share})
		}
	}
	// A frame that nearly fills the time by itself leaves nothing worth advising.
	const fairShare, leastShare = 0.25, 0.1
	lowest := l.Limits.LowestFullSpeed(l.Pace)
	add(max(clock.PlayableFPS, lowest), fairShare)
	add(lowest, leastShare)
	return targets
}

func (l Load) atRate(hz float64) Load {
	l.Limits.Step = 1 / hz
	return l
}

// FittingRate returns the highest usual step rate below today's at which the load
// keeps full speed at a playable frame rate, or 0.
func (l Load) FittingRate() float64 {
	for _, hz := range usualStepRates {
		lower := l.atRate(hz)
		targets := lower.targets()
		if lower.Limits.Step <= l.Limits.Step || targets == nil {
			continue
		}
		best := targets[0]
		if best.rate < clock.PlayableFPS { // the frames are too long already, so steps may not add much
			const bearableShare = 1.0 / 3
			best.share = min(best.share, bearableShare)
		}
		if l.StepCost*l.Pace*hz <= best.share && lower.settle().reaches(best.rate) {
			return hz
		}
	}
	return 0
}

// affordable returns the most that a step may cost, and the frame rate that it then keeps.
// Both are 0 if no cost will do.
func (l Load) affordable() (cost, rate float64) {
	const (
		resolution = 1e4 // tenths of a millisecond, rounded down so that the figure is enough
		narrowing  = 0.97
		mostTries  = 60
	)
	for _, aim := range l.targets() {
		units := math.Floor(aim.share * l.Limits.Step / l.Pace * resolution)
		for try := 0; try < mostTries && units > 0; try++ {
			cheaper := l
			cheaper.StepCost = units / resolution
			if cheaper.settle().reaches(aim.rate) {
				return cheaper.StepCost, aim.rate
			}
			units = math.Floor(units * narrowing)
		}
	}
	return 0, 0
}

// forStepsAtThisRate says what a step may cost, or else that the rest of the frame must give.
func (l Load) forStepsAtThisRate() string {
	cost, rate := l.affordable()
	if cost > 0 && cost < l.StepCost {
		return fmt.Sprintf("Make a step cost at most %s, which keeps full speed at %.0f fps", clock.FormatDuration(cost), rate)
	}
	shorten := "Shorten the rest of the frame, which takes " + clock.FormatDuration(l.OwnWork)
	if cost > 0 {
		return shorten
	}
	return fmt.Sprintf("%s and leaves no time for steps at the %.0f fps that full speed needs", shorten, math.Ceil(l.Limits.LowestFullSpeed(l.Pace)-1e-9))
}

// ForCostlySteps says what a step may cost, and which rate would fit. It has tried both on the load.
func ForCostlySteps(l Load) string {
	advice := l.forStepsAtThisRate()
	hz := l.FittingRate()
	if hz == 0 {
		return advice + "."
	}
	then := l.atRate(hz).settle()
	advice += fmt.Sprintf("; or run %g steps a second (%s), for about ", hz, settingForRate(hz, l.Limits))
	const clearly = 1.1
	if calm := l.atRate(hz).settleAfter(0); calm.rate > clearly*then.rate { // vsync can hold either
		advice += fmt.Sprintf("%.0f fps, though a hitch can leave it at ", calm.rate)
	}
	advice += fmt.Sprintf("%.0f fps", then.rate)
	if episode.IsSpike(then.longest, then.shortest) {
		advice += fmt.Sprintf(" in uneven frames of %s to %s", clock.FormatDuration(then.shortest), clock.FormatDuration(then.longest))
	}
	return join(advice+".", OfRateChange(l.Model))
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

// OfShortDelta says what lowering the delta limit to that does, and does not.
func OfShortDelta(seconds float64) string {
	return fmt.Sprintf("A frame then counts for %s at most. That keeps the steps after a long one few, but the rest of its time is still lost: "+
		"it is cut off, and no longer dropped.", clock.FormatDuration(seconds))
}

func join(first, second string) string {
	if second == "" {
		return first
	}
	return first + " " + second
}
