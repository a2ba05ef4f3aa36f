package simulate

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/schema"
	"github.com/aego-tools/aego/simulate/clock"
)

// A Finding is a problem that a run shows, with its figures and its remedy.
// Repeats of one kind make one finding.
type Finding struct {
	Kind    string // hitch, slow, beat, jitter, stepless or spiral
	Message string
	Frames  []int64 // the first 20
}

const (
	// fewestFlips is how often a frame with no step must precede one with two to be jitter.
	fewestFlips = 3
	// steplessOneIn: stepless frames are a finding from one in this many running frames.
	steplessOneIn = 10

	// A beat is a frame rate that is off the step rate by a share between these two.
	// Less is a rounded number, such as 16.667 ms.
	smallestBeat = 0.00005
	largestBeat  = 0.03
	// beatSigmas is how many standard deviations of the noise a beat's drift must reach.
	beatSigmas = 3

	// settingSlack is how far below its setting a limit can be: Wyrd cuts times to 100 ns.
	settingSlack = 2e-7
	// roundingSlack keeps a float that should be whole from being rounded to its neighbour.
	roundingSlack = 1e-9
)

// findings words the evidence. A cause replaces its symptoms.
func (d *detectors) findings(config Config) []Finding {
	d.endBurst()
	var list []Finding
	if d.spiral.bursts > 0 {
		list = append(list, d.spiralFinding(config.StepCost))
	} else if d.slow.bursts > 0 {
		list = append(list, d.slowFinding(config))
	}
	if d.hitches.bursts > 0 {
		list = append(list, d.hitchFinding(config))
	}
	if d.limits.FollowsFrames {
		return list
	}
	if d.flips.Count >= fewestFlips {
		return append(list, d.jitterFinding())
	}
	if beat, ok := d.beatFinding(); ok {
		list = append(list, beat)
	}
	if d.running > 0 && steplessOneIn*d.stepless.Count >= d.running {
		list = append(list, d.steplessFinding())
	}
	return list
}

func (d *detectors) hitchFinding(config Config) Finding {
	o := d.hitches
	took := clock.FormatDuration(o.worst.wall)
	where := fmt.Sprintf("Frame %d took %s and lost", o.worst.frame, took)
	if o.frames.Count > 1 {
		hitches := aegofile.Plural(o.bursts, "hitch")
		where = fmt.Sprintf("%s (%s; the worst, frame %d, took %s) lost", hitches, o.frames, o.worst.frame, took)
	}
	var causes []string
	if o.cut > 0 {
		causes = append(causes, fmt.Sprintf("%s cut off by %s", clock.FormatDuration(o.cut), d.limits.DeltaSetting))
	}
	if o.dropped > 0 {
		causes = append(causes, fmt.Sprintf("%s dropped by %s", aegofile.Plural(o.dropped, "tick"), d.limits.StepsSetting))
	} else if o.cut == 0 {
		causes = append(causes, "part of a step dropped by "+d.limits.StepsSetting)
	}
	advice := remedy(config, d.limits, o.worst,
		"Shorten the frame, or catch up with %s.",
		"No setting can catch up on a frame that long: shorten it, or hide it behind a pause.")
	message := fmt.Sprintf("%s %s of simulation time: %s. %s",
		where, clock.FormatDuration(o.lost), strings.Join(causes, " and "), advice)
	return Finding{Kind: "hitch", Message: message, Frames: o.frames.First}
}

func (d *detectors) slowFinding(config Config) Finding {
	o := d.slow
	simulated := float64(float64(o.steps) * d.limits.Step)
	speed := percent(simulated / (simulated + o.lost))
	message := fmt.Sprintf("The simulation runs at %s speed for %s (%s)", speed, clock.FormatDuration(o.wall), o.frames)
	if o.pace != 1 {
		message += fmt.Sprintf(" at time scale %.4g", o.pace)
	}
	if d.limits.FollowsFrames {
		message += ". Raise " + d.limits.StepsSetting + ", or lower the time scale."
	} else {
		meanWall := o.wall / float64(o.frames.Count)
		advice := remedy(config, d.limits, o.worst,
			"Raise the frame rate, or set %s.",
			"No limit can be raised that far: raise the frame rate, or run fewer steps a second.")
		message += fmt.Sprintf(": it gets %s fps, and the lowest rate at full speed is %s fps. %s",
			figure(1/meanWall), figure(d.limits.LowestFullSpeed(o.pace)), advice)
	}
	return Finding{Kind: "slow", Message: message, Frames: o.frames.First}
}

// remedy words the settings under which frames like f lose nothing. They take the
// place of the %s in possible. If they are out of range, the answer is impossible.
func remedy(config Config, l clock.Limits, f worstFrame, possible, impossible string) string {
	// Catching up takes this share of the time that it simulates, and that time is owed too.
	share := config.StepCost * f.pace / l.Step
	if share >= 1 {
		return "A step costs more time than it simulates, so higher limits only make it worse: " +
			"make it cheaper, or run fewer steps a second."
	}
	wall := f.own / (1 - share)
	if share > 0 {
		wall += config.StepCost / (1 - share) // for the step that a left-over fraction can add
	}
	owed := wall * f.pace
	delta := wall
	if l.ScaledDelta {
		delta = owed
	}

	var changes []string
	inRange := true
	raise := func(name string, now, needed float64) {
		if name != "" && needed > now+settingSlack {
			changes = append(changes, name+"="+strconv.FormatFloat(needed, 'f', -1, 64))
			inRange = inRange && needed <= highestValid(config.Settings, name)
		}
	}
	wholeMs := math.Ceil(float64(delta*1e3) - roundingSlack)
	raise(l.DeltaSetting, l.MaxDelta, wholeMs/1e3)
	raise(l.StepsSetting, float64(l.MaxSteps), math.Ceil(owed/l.Step-roundingSlack))
	if len(changes) == 0 { // the cap counts the fraction of a step left from the frame before
		raise(l.StepsSetting, float64(l.MaxSteps), float64(l.MaxSteps+1))
	}
	if !inRange {
		return impossible
	}
	return fmt.Sprintf(possible, strings.Join(changes, " and "))
}

// highestValid returns the most that a setting can be, which is infinite if it has no limits.
func highestValid(settings *schema.Values, name string) float64 {
	e := settings.Entry(name)
	if e == nil || e.Setting.Limits == nil {
		return math.Inf(1)
	}
	return e.Setting.Limits.Max
}

func (d *detectors) spiralFinding(stepCost float64) Finding {
	o := d.spiral
	step := d.limits.Step
	meanWall := o.settledWall / float64(o.induced)
	meanOwn := o.settledOwn / float64(o.induced)
	// At the limit a frame runs its most steps, and they must cover its own work and their cost.
	mostSteps := max(math.Floor(o.pace/d.limits.LowestFullSpeed(o.pace)/step+roundingSlack), 1)
	spare := step/o.pace - meanOwn/mostSteps
	affordable := math.Floor(float64(spare*1e4)+roundingSlack) / 1e4 // in whole tenths of a millisecond
	advice := "The rest of the frame leaves no time for steps at all: run fewer steps a second."
	if affordable > 0 {
		advice = fmt.Sprintf("To keep up on an average frame, a step can cost at most %s: "+
			"make it cheaper, or run fewer steps a second.", clock.FormatDuration(affordable))
	}
	message := fmt.Sprintf(
		"Steps that cost %s make each frame longer than the last, until the cap holds it at %s fps, losing %s (%s). %s",
		clock.FormatDuration(stepCost), figure(1/meanWall), clock.FormatDuration(o.lost), o.frames, advice)
	return Finding{Kind: "spiral", Message: message, Frames: o.frames.First}
}

func (d *detectors) jitterFinding() Finding {
	seconds := float64(d.nearStep) * d.limits.Step
	message := fmt.Sprintf("Timer noise makes frames run 0 then 2 steps. It happens %d times, about every %s (%s). "+
		"Interpolate with alpha, and the stutter will not show.",
		d.flips.Count, clock.FormatDuration(seconds/float64(d.flips.Count)), d.flips)
	return Finding{Kind: "jitter", Message: message, Frames: d.flips.First}
}

// beatFinding needs a frame rate that is steadily a little off the step rate.
func (d *detectors) beatFinding() (Finding, bool) {
	step := d.limits.Step
	meanOffset := d.offsetSum / float64(d.nearStep)
	meanWall := step + meanOffset
	share := math.Abs(step/meanWall - 1)
	noise := d.offsetSquares - float64(d.offsetSum*meanOffset)

	isSteady := 5*d.nearStep >= 4*d.running // four frames in five are about a step long
	isALittleOff := share > smallestBeat && share <= largestBeat+roundingSlack
	driftsAStep := math.Abs(d.offsetSum) >= step
	isAboveNoise := d.offsetSum*d.offsetSum >= beatSigmas*beatSigmas*noise
	if !isSteady || !isALittleOff || !driftsAStep || !isAboveNoise {
		return Finding{}, false
	}

	what := "doubled"
	frames := d.doubled
	if meanOffset < 0 {
		what = "missed"
		frames = d.missed
	}
	period := meanWall * step / math.Abs(meanOffset)
	message := fmt.Sprintf("At %.5g fps against %.5g steps a second, a step is %s every %s s (%s). "+
		"Interpolate with alpha, or match %s to the display.",
		1/meanWall, 1/step, what, figure(period), frames, d.limits.StepSetting)
	return Finding{Kind: "beat", Message: message, Frames: frames.First}, frames.Count > 0
}

func (d *detectors) steplessFinding() Finding {
	message := fmt.Sprintf("%s of running frames run no fixed step (%s). Motion needs interpolating with alpha to look smooth, "+
		"and input read in FixedUpdate is missed on those frames: read it in Update.",
		percent(float64(d.stepless.Count)/float64(d.running)), d.stepless)
	return Finding{Kind: "stepless", Message: message, Frames: d.stepless.First}
}

// figure gives three digits, or all of the whole part.
func figure(x float64) string {
	if x >= 100 {
		return strconv.FormatFloat(x, 'f', 0, 64)
	}
	return strconv.FormatFloat(x, 'g', 3, 64)
}

// percent words a share. One just under 1 gets a decimal, so that it never reads 100%.
func percent(share float64) string {
	if share > 0.99 && share < 1 {
		return strconv.FormatFloat(math.Floor(share*1e3)/10, 'f', -1, 64) + "%"
	}
	return strconv.FormatFloat(100*share, 'f', 0, 64) + "%"
}
