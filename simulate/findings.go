package simulate

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/aego-tools/aego/simulate/clock"
)

// A Finding is a problem that a run shows, with its figures and its remedy.
// Repeats of one kind make one finding.
type Finding struct {
	Kind    string // hitch, slow, beat, jitter, stepless or spiral
	Message string
	Frames  []int64 // the first 20
}

// findings words the evidence. A cause replaces its symptoms.
func (w *watch) findings(config Config) []Finding {
	w.closeRun()
	var list []Finding
	if w.spiral.bursts > 0 {
		list = append(list, w.spiralFinding(config.StepCost))
	} else if w.slow.bursts > 0 {
		list = append(list, w.slowFinding(config))
	}
	if w.hitches.bursts > 0 {
		list = append(list, w.hitchFinding(config))
	}
	if w.limits.FollowsFrames {
		return list
	}
	if w.flips.Count >= 3 {
		return append(list, w.jitterFinding())
	}
	if beat, ok := w.beatFinding(); ok {
		list = append(list, beat)
	}
	if w.running > 0 && 10*w.stepless.Count >= w.running {
		list = append(list, Finding{"stepless", fmt.Sprintf(
			"%s of running frames run no fixed step (%s). Motion needs interpolating with alpha to look smooth, "+
				"and input read in FixedUpdate is missed on those frames: read it in Update.",
			percent(float64(w.stepless.Count)/float64(w.running)), w.stepless), w.stepless.First})
	}
	return list
}

func (w *watch) hitchFinding(config Config) Finding {
	s, l := w.hitches, w.limits
	where := fmt.Sprintf("Frame %d took %s and lost", s.worst.frame, clock.FormatDuration(s.worst.wall))
	if s.frames.Count > 1 {
		where = fmt.Sprintf("%s (%s; the worst, frame %d, took %s) lost", strings.Replace(plural(s.bursts, "hitch"), "hitchs", "hitches", 1),
			s.frames, s.worst.frame, clock.FormatDuration(s.worst.wall))
	}
	var causes []string
	if s.cut > 0 {
		causes = append(causes, fmt.Sprintf("%s cut off by %s", clock.FormatDuration(s.cut), l.DeltaSetting))
	}
	if s.dropped > 0 {
		causes = append(causes, fmt.Sprintf("%s dropped by %s", plural(s.dropped, "tick"), l.StepsSetting))
	} else if s.cut == 0 {
		causes = append(causes, "part of a step dropped by "+l.StepsSetting)
	}
	return Finding{"hitch", fmt.Sprintf("%s %s of simulation time: %s. %s", where, clock.FormatDuration(s.lost), strings.Join(causes, " and "),
		remedy(config, l, s.worst, "Shorten the frame, or catch up with %s.", "No setting can catch up on a frame that long: shorten it, or hide it behind a pause.")),
		s.frames.First}
}

func (w *watch) slowFinding(config Config) Finding {
	s, l := w.slow, w.limits
	ran, mean := float64(float64(s.steps)*l.Step), s.wall/float64(s.frames.Count)
	message := fmt.Sprintf("The simulation runs at %s speed for %s (%s)", percent(ran/(ran+s.lost)), clock.FormatDuration(s.wall), s.frames)
	if s.pace != 1 {
		message += fmt.Sprintf(" at time scale %.4g", s.pace)
	}
	if l.FollowsFrames {
		return Finding{"slow", message + ". Raise " + l.StepsSetting + ", or lower the time scale.", s.frames.First}
	}
	return Finding{"slow", fmt.Sprintf("%s: it gets %s fps, and the lowest rate at full speed is %s fps. %s", message, figure(1/mean), figure(l.LowestFullSpeed(s.pace)),
		remedy(config, l, s.worst, "Raise the frame rate, or set %s.", "No limit can be raised that far: raise the frame rate, or run fewer steps a second.")),
		s.frames.First}
}

// remedy words the settings under which frames like f lose nothing.
func remedy(config Config, l clock.Limits, f worstFrame, possible, impossible string) string {
	// Catching up takes this share of the time that it simulates, and that time is owed too.
	share := config.StepCost * f.pace / l.Step
	if share >= 1 {
		return "A step costs more time than it simulates, so higher limits only make it worse: make it cheaper, or run fewer steps a second."
	}
	wall := f.own / (1 - share)
	if share > 0 {
		wall += config.StepCost / (1 - share) // for the step that a left-over fraction can add
	}
	owed := wall * f.pace
	var changes []string
	allowed := true
	raise := func(name string, now, needed float64) {
		if name != "" && needed > now {
			changes = append(changes, name+"="+strconv.FormatFloat(needed, 'f', -1, 64))
			allowed = allowed && needed <= config.Settings.Entry(name).Setting.Limits.Max
		}
	}
	if l.ScaledDelta {
		wall = owed
	}
	raise(l.DeltaSetting, l.MaxDelta, math.Ceil(float64(wall*1e3)-1e-9)/1e3)
	raise(l.StepsSetting, float64(l.MaxSteps), math.Ceil(owed/l.Step-1e-9))
	if len(changes) == 0 { // the cap counts the fraction of a step left from the frame before
		raise(l.StepsSetting, float64(l.MaxSteps), float64(l.MaxSteps+1))
	}
	if !allowed {
		return impossible
	}
	return fmt.Sprintf(possible, strings.Join(changes, " and "))
}

func (w *watch) spiralFinding(cost float64) Finding {
	s, l := w.spiral, w.limits
	settled, own := s.settled/float64(s.induced), s.ownWork/float64(s.induced)
	// At the limit a frame runs its most steps, and they must cover its own work and their cost.
	most := max(math.Floor(s.pace/l.LowestFullSpeed(s.pace)/l.Step+1e-9), 1)
	advice := "The rest of the frame leaves no time for steps at all: run fewer steps a second."
	if affordable := math.Floor(float64((l.Step/s.pace-own/most)*1e4)+1e-9) / 1e4; affordable > 0 {
		advice = fmt.Sprintf("To keep up on an average frame, a step can cost at most %s: make it cheaper, or run fewer steps a second.", clock.FormatDuration(affordable))
	}
	return Finding{"spiral", fmt.Sprintf("Steps that cost %s make each frame longer than the last, until the cap holds it at %s fps, losing %s (%s). %s",
		clock.FormatDuration(cost), figure(1/settled), clock.FormatDuration(s.lost), s.frames, advice), s.frames.First}
}

func (w *watch) jitterFinding() Finding {
	level := float64(w.level) * w.limits.Step
	return Finding{"jitter", fmt.Sprintf(
		"Timer noise makes frames run 0 then 2 steps. It happens %d times, about every %s (%s). Interpolate with alpha, and the stutter will not show.",
		w.flips.Count, clock.FormatDuration(level/float64(w.flips.Count)), w.flips), w.flips.First}
}

// beatFinding needs a frame rate that is steadily off the step rate: by more
// than a rounded number such as 16.667 ms is, by more than its noise, and for
// long enough to gain or lose a step.
func (w *watch) beatFinding() (Finding, bool) {
	n, h := float64(w.level), w.limits.Step
	mean := w.offset / n
	off, noise := math.Abs(h/(h+mean)-1), w.offset2-float64(w.offset*mean)
	if 5*w.level < 4*w.running || !(off > 0.00005 && off <= 0.03+1e-9) || math.Abs(w.offset) < h || w.offset*w.offset < 9*noise {
		return Finding{}, false
	}
	what, frames := "doubled", w.uneven[1]
	if mean < 0 {
		what, frames = "missed", w.uneven[0]
	}
	return Finding{"beat", fmt.Sprintf(
		"At %.5g fps against %.5g steps a second, a step is %s every %s s (%s). Interpolate with alpha, or match %s to the display.",
		1/(h+mean), 1/h, what, figure((h+mean)*h/math.Abs(mean)), frames, w.limits.StepSetting), frames.First}, frames.Count > 0
}

// figure gives three digits, or all of the whole part.
func figure(x float64) string {
	if x >= 100 {
		return strconv.FormatFloat(x, 'f', 0, 64)
	}
	return strconv.FormatFloat(x, 'g', 3, 64)
}

// percent never rounds a part up to the whole.
func percent(share float64) string {
	if share > 0.99 && share < 1 {
		return strconv.FormatFloat(math.Floor(share*1e3)/10, 'f', -1, 64) + "%"
	}
	return strconv.FormatFloat(100*share, 'f', 0, 64) + "%"
}
