package simulate

import (
	"cmp"
	"math"
	"slices"

	"github.com/aego-tools/aego/simulate/clock"
	"github.com/aego-tools/aego/simulate/internal/advice"
	"github.com/aego-tools/aego/simulate/internal/cadence"
	"github.com/aego-tools/aego/simulate/internal/cause"
	"github.com/aego-tools/aego/simulate/internal/episode"
	"github.com/aego-tools/aego/simulate/internal/finding"
	"github.com/aego-tools/aego/simulate/trace"
)

// An observer gathers, row by row, the evidence for episodes, notes and advice.
type observer struct {
	tracker episode.Tracker
	cadence cadence.Judge
	demand  advice.Demand
	loads   cause.Loads

	strains finding.Strains
	history []limitChange

	limits clock.Limits
	// fullSpeed is the longest frame at full speed, at the pace of the last row.
	pace, fullSpeed float64

	recent []clock.Row // a ring of the last rows, if they are kept
	seen   int
}

// recentRows is enough for a block of the tracker, and for the frames that wait to be grouped.
const recentRows = 1024

// start must be called where the observer is to stay, since its parts point at each other.
func (o *observer) start(config Config, limits clock.Limits) {
	o.tracker.OnCalm = o.cadence.Add
	o.demand = advice.Demand{StepCost: config.StepCost, Lengthen: config.untilRefresh}
	o.setLimits(limits, 0)
}

// A limitChange is the clock's limits from one frame on.
type limitChange struct {
	frame  int64
	limits clock.Limits
}

// mostChanges bounds the history. Past it, the last entry follows the clock.
const mostChanges = 10_000

func (o *observer) limitsAt(frame int64) clock.Limits {
	after, _ := slices.BinarySearchFunc(o.history, frame+1, func(c limitChange, frame int64) int { return cmp.Compare(c.frame, frame) })
	return o.history[max(after-1, 0)].limits
}

// hasOneStep reports whether the step was as long in every frame from first on.
func (o *observer) hasOneStep(first int64) bool {
	step := o.limitsAt(first).Step
	return !slices.ContainsFunc(o.history, func(c limitChange) bool { return c.frame > first && c.limits.Step != step })
}

// setLimits takes the clock's limits, which an event may have changed, from that frame on.
func (o *observer) setLimits(l clock.Limits, frame int64) {
	if l != o.limits {
		o.history = append(o.history[:min(len(o.history), mostChanges)], limitChange{frame: frame, limits: l})
	}
	o.limits = l
	o.pace = math.NaN() // so that the next row works out fullSpeed
	o.tracker.SetFollowsFrames(l.FollowsFrames)
	o.cadence.Step = l.Step
	if l.FollowsFrames {
		o.cadence.Step = 0
	}
}

// keepRows has the costliest episodes keep the rows around their worst frame.
func (o *observer) keepRows() {
	o.recent = make([]clock.Row, recentRows)
	o.tracker.Excerpt = o.excerpt
}

// addLoads takes those of a batch whose first frame has that number.
func (o *observer) addLoads(loads []trace.Load, first int64) {
	if len(loads) > 0 {
		o.loads.Add(loads, first)
		o.tracker.LoadOf = o.loads.At
	}
}

// A bareFrame is a frame without the cost of its steps.
type bareFrame struct {
	length float64
	idle   float64 // the part of length that is a wait for the display
}

func (o *observer) add(r *clock.Row, bare bareFrame) {
	if r.Pace != o.pace {
		o.pace = r.Pace
		o.fullSpeed = longestAtFullSpeed(o.limits, r.Pace)
	}
	f := o.tracker.Next()
	o.describe(f, r, bare.length)
	f.Idle = bare.idle
	if r.Strain.Machine != "" {
		o.describeStrain(f, r.Strain)
	}
}

// describeStrain makes a frame that of the machine which dropped updates in it. The row
// itself is the first root's, which may be paused or run at another pace.
func (o *observer) describeStrain(f *episode.Frame, strain clock.Strain) {
	f.Paused = false
	f.Pace = strain.Pace
	f.FullSpeed = longestAtFullSpeed(o.limits, strain.Pace)
	worst := &o.strains.ByFrames
	if strain.IsByScale {
		f.FullSpeed = 0
		worst = &o.strains.ByScale
	}
	if strain.Owed > worst.Owed {
		*worst = strain
	}
}

// describe fills in the tracker's frame for a row of the same pace as the last.
func (o *observer) describe(f *episode.Frame, r *clock.Row, own float64) {
	f.Number = r.Frame
	f.Start = r.Start
	f.Wall = r.WallDt
	f.Own = own
	f.Pace = r.Pace
	f.FullSpeed = o.fullSpeed
	f.Lost = r.Lost
	f.Steps = r.Steps
	f.Paused = r.Paused
	f.IsCut = r.Clamped > 0
}

// longestAtFullSpeed returns the longest frame that keeps the simulation at that pace.
func longestAtFullSpeed(l clock.Limits, pace float64) float64 {
	const slackOfCalls = 1.05
	switch {
	case pace == 0, l.FollowsFrames && l.MaxSteps == 0: // no time is meant to pass, or it is meant to pass by frames
		return math.Inf(1)
	case l.FollowsFrames && pace > float64(l.MaxSteps):
		return 0
	case l.FollowsFrames:
		return slackOfCalls * l.Step
	}
	return 1 / l.LowestFullSpeed(pace)
}

func (o *observer) remember(r *clock.Row) {
	r.CopyTo(&o.recent[o.seen%recentRows])
	o.seen++
}

// excerpt returns copies of a recent frame's row and its neighbours, or none if it is too long ago.
func (o *observer) excerpt(frame int64) []clock.Row {
	const neighbours = 2
	oldest := max(o.seen-recentRows, 0)
	centre := o.seen - 1
	for centre >= oldest && o.recent[centre%recentRows].Frame > frame {
		centre--
	}
	if centre < oldest {
		return nil
	}
	from := max(centre-neighbours, oldest)
	rows := make([]clock.Row, min(centre+neighbours+1, o.seen)-from)
	for i := range rows {
		o.recent[(from+i)%recentRows].CopyTo(&rows[i])
	}
	return rows
}

// finish adds what was observed, from frame number first on, to a result that has its summary. rec may be nil.
func (o *observer) finish(config Config, first int64, rec *recorded, result *Result) {
	found := o.tracker.Finish()
	s := &result.Summary
	s.Spikes = found.Spikes
	s.StutterTime = found.StutterTime
	s.StutterRate = 1e3 * s.StutterTime * rate(s.WallTime)
	s.Episodes = found.Count
	for _, stretch := range found.Shape {
		s.Shape = append(s.Shape, Stretch(stretch))
	}
	evidence := &finding.Evidence{
		Model:        config.Model,
		Limits:       o.limits,
		LimitsAt:     o.limitsAt,
		Strains:      o.strains,
		IsTimed:      s.Timed,
		Totals:       found.Totals,
		StepCost:     config.StepCost,
		Refresh:      config.Refresh,
		Dropped:      s.Dropped,
		CapWouldHarm: o.demand.CapWouldHarm(o.limits),
		Cap:          o.capToAdvise(config),
		CauseOf:      func(e *episode.Episode) *cause.Cause { return cause.OfLoad(e.Load, e.Worst.Wall) },
	}
	if rec != nil {
		evidence.EngineFrame = rec.engineFrame
		evidence.CauseOfFrame = func(frame int64) *cause.Cause { return rec.causeOf(frame, false) }
		evidence.CauseOf = func(e *episode.Episode) *cause.Cause { return rec.causeOf(e.Worst.Number, e.Kind == episode.Spiral) }
	}
	if rec != nil && rec.costs != nil {
		evidence.MeasuredCost = rec.costIn
		evidence.CatchUpCost = rec.catchUpCost
		evidence.Refresh = cmp.Or(config.Refresh, rec.profile.Refresh)
	}
	// A rhythm means nothing unless every frame was read rightly and held against the same step.
	// Nor does it if a machine's scale put every frame with a step into an episode.
	if len(result.Doubts) == 0 && o.hasOneStep(first) && o.strains.ByScale.Machine == "" {
		evidence.Rhythm, evidence.Cadence = o.cadence.Verdict()
	}
	result.Episodes = episodesOf(found.Episodes, evidence)
	result.Findings = findingsOf(evidence)
}

func (o *observer) capToAdvise(config Config) int64 {
	if o.limits.StepsSetting == "" || o.strains.ByScale.Machine != "" { // that machine's finding names its own cap
		return 0
	}
	setup := advice.Setup{Limits: o.limits, HighestCap: highestValid(config.Settings, o.limits.StepsSetting)}
	highestScale := 1.0
	for _, cue := range config.Cues {
		if cue.Event.Name == clock.Scale {
			highestScale = max(highestScale, cue.Event.Number)
		}
	}
	if config.hasTimedCue() && config.hasCost() {
		setup.MovableScale = highestScale
	}
	return o.demand.Cap(setup)
}
