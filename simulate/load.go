package simulate

import (
	"cmp"
	"fmt"
	"math"

	"github.com/aego-tools/aego/internal/tolerance"
	"github.com/aego-tools/aego/simulate/clock"
)

// A StepLoad describes frames whose fixed steps take time, in order to advise on those steps.
type StepLoad struct {
	Model    *clock.Model
	Limits   clock.Limits
	StepCost float64 // seconds
	Work     float64 // the seconds of a frame without its steps
	Pace     float64 // the time scale
	Refresh  float64 // the rate of the display that frames wait for; else 0
}

// MeasureLoad replays a trace, and describes its running frames from first to last. Work is that
// of their heaviest stretch that would keep full speed if steps were free or, if there is none, their mean.
func MeasureLoad(source Source, config Config, first, last int64) (StepLoad, error) {
	config = config.For(source.Info())
	free := config
	free.FreeSteps = true
	free.Refresh = 0
	run, err := NewRun(free)
	if err != nil {
		return StepLoad{}, err
	}
	limits := run.Limits()
	var frames, totalWork, totalPace float64
	var heaviest sustainedWork
	run.Sink = func(row *clock.Row) error {
		if row.Pace == 0 || row.Frame < first || row.Frame > last {
			return nil
		}
		work := row.WallDt
		switch { // a wait for the display is time that steps could use
		case config.MeasuredCost:
			work = run.capture.costs.work(run.capture.index)
		case run.isHeadless:
			work = run.given
		}
		frames++
		totalWork += work
		totalPace += row.Pace
		if row.WallDt <= longestAtFullSpeed(limits, row.Pace) {
			heaviest.add(work)
		}
		return nil
	}
	if err := Replay(source, run); err != nil {
		return StepLoad{}, err
	}
	load := StepLoad{
		Model:    run.config.Model,
		Limits:   limits,
		StepCost: config.StepCost,
		Work:     cmp.Or(heaviest.most, totalWork/max(frames, 1)),
		Pace:     totalPace / max(frames, 1),
		Refresh:  config.Refresh,
	}
	if config.MeasuredCost {
		load.StepCost = run.capture.costs.median(first, last)
		load.Refresh = cmp.Or(config.Refresh, run.capture.profile.Refresh)
	}
	return load, nil
}

// KeepsUp reports whether a step costs less time than it simulates. If not, no limit helps.
func (l StepLoad) KeepsUp() bool { return float64(l.StepCost*l.Pace) < l.Limits.Step }

// rateAtFullSpeed returns the frame rate at which the load settles if no limit
// holds it, or 0 if its frames would grow for ever.
func (l StepLoad) rateAtFullSpeed() float64 {
	return max(1-l.StepCost*l.Pace/l.Limits.Step, 0) / l.Work
}

// commonStepRates are those that a studio would choose among, highest first.
var commonStepRates = []float64{240, 120, 100, 60, 50, 40, 30, 25, 20}

// A rateTarget is a frame rate to aim at, and the share of such a frame that is left for steps.
type rateTarget struct{ rate, share float64 }

// targets returns a playable rate and then the lowest at full speed, as far as they leave steps some time.
func (l StepLoad) targets() []rateTarget {
	var targets []rateTarget
	add := func(rate, minShare float64) {
		if share := 1 - float64(l.Work*rate); rate > 0 && share >= minShare {
			targets = append(targets, rateTarget{rate: rate, share: share})
		}
	}
	// A frame that nearly fills the time by itself leaves nothing worth advising.
	const fairShare, minShare = 0.25, 0.1
	lowest := l.Limits.LowestFullSpeed(l.Pace)
	add(max(clock.PlayableFPS, lowest), fairShare)
	add(lowest, minShare)
	return targets
}

func (l StepLoad) atRate(hz float64) StepLoad {
	l.Limits.Step = 1 / hz
	return l
}

// FittingRate returns the highest common step rate below the present one at which the load
// keeps full speed at a playable frame rate, or 0.
func (l StepLoad) FittingRate() float64 {
	for _, hz := range commonStepRates {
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
func (l StepLoad) affordable() (cost, rate float64) {
	const (
		resolution = 1e4 // tenths of a millisecond, rounded down so that the figure is enough
		narrowing  = 0.97
		maxTries   = 60
	)
	for _, aim := range l.targets() {
		units := math.Floor(aim.share * l.Limits.Step / l.Pace * resolution)
		for try := 0; try < maxTries && units > 0; try++ {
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

// forStepsAtThisRate says what a step may cost, or else that the rest of the frame must be shorter.
func (l StepLoad) forStepsAtThisRate() string {
	cost, rate := l.affordable()
	if cost > 0 && cost < l.StepCost {
		return fmt.Sprintf("Make a step cost at most %s, which keeps full speed at %.0f fps", clock.FormatDuration(cost), rate)
	}
	shorten := "Shorten the rest of the frame, which takes " + clock.FormatDuration(l.Work)
	if cost > 0 {
		return shorten
	}
	needed := math.Ceil(l.Limits.LowestFullSpeed(l.Pace) - tolerance.Slack)
	return fmt.Sprintf("%s and leaves no time for steps at the %.0f fps that full speed needs", shorten, needed)
}

// Advice says what a step may cost, and which rate would fit. It tries both on a model of the load first.
func (l StepLoad) Advice() string {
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
	if isSpike(then.longest, then.shortest, spikeFloor(0)) {
		advice += fmt.Sprintf(" in uneven frames of %s to %s", clock.FormatDuration(then.shortest), clock.FormatDuration(then.longest))
	}
	return sentences(advice+".", l.Model.OnRateChange)
}

// settingForRate returns the KEY=VALUE that gives so many steps a second.
func settingForRate(hz float64, l clock.Limits) string {
	if l.StepSettingIsRate {
		return fmt.Sprintf("%s=%g", l.StepSetting, hz)
	}
	return fmt.Sprintf("%s=%.6g", l.StepSetting, 1/hz)
}
