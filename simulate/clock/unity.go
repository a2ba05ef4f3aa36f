package clock

import "fmt"

// Unity's settings that a script may change while the game runs. Each is an event too.
const (
	fixedDeltaTime   = "fixedDeltaTime"
	captureFramerate = "captureFramerate"
)

// The limits of those, as settings and as events. They are ours: Unity states none.
const (
	UnityShortestStep   = 0.0001
	UnityLongestStep    = 10
	UnityHighestCapture = 100_000
)

var unityModel = Model{
	Name:  "unity",
	Title: "Unity",
	Headings: []Heading{
		{Column: "real_time", Title: "unscaledTime"},
		{Column: "game_time", Title: "time"},
		{Column: "real_dt", Title: "unscaledDeltaTime"},
		{Column: "game_dt", Title: "deltaTime"},
		{Column: "smooth_dt", Title: "smoothDeltaTime"},
	},
	OnUnevenSteps: "For smooth motion, set Rigidbody.interpolation.",
	OnFastFrames:  "captureFramerate gives each frame the same time, whereas captureFramerate=0 follows the time",
	start:         newUnity,
	events: []eventForm{
		pauseForm,
		resumeForm,
		scaleForm,
		{name: fixedDeltaTime, value: &valueForm{placeholder: "X", read: readUnityStep}, lasts: true},
		{name: captureFramerate, value: &valueForm{placeholder: "N", read: readCaptureRate}, lasts: true},
	},
	maxScale: largestScale,
	roles:    []string{roleScript},
}

func readUnityStep(_ *Model, e Event) (float64, error) {
	seconds, err := readNumber(e)
	if err != nil || seconds < UnityShortestStep || seconds > UnityLongestStep {
		return 0, fmt.Errorf("%s needs seconds from %g to %d, such as %[1]s=0.02, but has %[4]q", e.Name, UnityShortestStep, UnityLongestStep, e.Value)
	}
	return seconds, nil
}

func readCaptureRate(m *Model, e Event) (float64, error) {
	rate, err := readCount(m, e)
	if err == nil && rate > UnityHighestCapture {
		return 0, fmt.Errorf("%s may be %d at most, but is %s", e.Name, UnityHighestCapture, e.Value)
	}
	return rate, err
}

// smoothing is how slowly smoothDeltaTime follows deltaTime: it closes one part in
// this many of the gap each frame. Unity's own method is unpublished; this fits its manual.
const smoothing = 5

// unity follows Unity's Time class. It has no step cap, and a pause is scale 0.
type unity struct {
	defaults
	controls
	row         Row
	cast        Cast
	step        float64
	maxDelta    float64
	captureRate float64 // above 0, every frame counts as one over this
	clampFirst  bool
	started     bool
	smoothDt    float64
	warnings    []string // at most one: the latest

	// Fixed time is counted from the last change of the step, since a sum of steps would drift.
	baseTick int64
	baseTime float64
}

func newUnity(s Settings, cast Cast) (Clock, error) {
	c := &unity{
		controls:    controls{scale: 1},
		row:         Row{Update: true},
		cast:        cast,
		maxDelta:    s.Number("maximumDeltaTime"),
		captureRate: s.Number(captureFramerate),
		clampFirst:  s.Bool("clampFirst"),
	}
	c.setStep(s.Number(fixedDeltaTime))
	return c, nil
}

// setStep leaves fixed time where it is, so the time that waits for a step is kept.
func (c *unity) setStep(seconds float64) {
	c.step = seconds
	c.baseTick = c.row.Tick
	c.baseTime = c.row.FixedTime
	if c.maxDelta < seconds {
		c.warnings = []string{fmt.Sprintf("maximumDeltaTime (%.4g) is below fixedDeltaTime (%g), so it is raised to that", c.maxDelta, seconds)}
		c.maxDelta = seconds
	}
}

func (c *unity) Apply(e Event) {
	switch e.Name {
	case fixedDeltaTime:
		c.setStep(e.Number)
	case captureFramerate:
		c.captureRate = e.Number
	default:
		c.controls.Apply(e)
	}
}

func (c *unity) Warnings() []string { return c.warnings }

func (c *unity) Columns() []Column {
	return append([]Column{{Field: "smooth_dt", Kind: Seconds}}, memberColumns(c.cast)...)
}

func (c *unity) Limits() Limits {
	return Limits{
		Step: c.step, StepSetting: fixedDeltaTime,
		MaxDelta: c.maxDelta, DeltaSetting: "maximumDeltaTime",
		ScaledDelta:   !c.clampFirst,
		FollowsFrames: c.captureRate > 0,
	}
}

func (c *unity) Advance(frame int64, wall float64) *Row {
	r := &c.row
	r.begin(frame, wall, c.controls)
	c.setDeltas(r)
	if c.started {
		c.passTime(r)
	} else { // the first frame reports its deltas, but no time has passed
		c.started = true
		c.smoothDt = r.GameDt
		r.Pace = 0
	}
	r.Extra = append(r.Extra[:0], Cell{Number: c.smoothDt})
	for range c.cast.Scripts { // Update runs in every frame, paused or not, and FixedUpdate once a step
		r.Extra = append(appendRuns(r.Extra, 1, r.GameDt), Cell{Number: float64(r.Steps)})
	}
	return r
}

func (c *unity) setDeltas(r *Row) {
	scale := r.Pace // 0 while paused
	scaled := float64(r.WallDt * scale)
	r.RealDt = r.WallDt
	switch {
	case c.captureRate > 0:
		r.GameDt = scale / c.captureRate
		return
	case c.clampFirst:
		r.GameDt = float64(min(r.WallDt, c.maxDelta) * scale)
		r.Clamped = max(r.WallDt-c.maxDelta, 0)
	default:
		r.GameDt = min(scaled, c.maxDelta)
		r.Clamped = max(scaled-c.maxDelta, 0)
	}
	r.lose(scaled - r.GameDt)
}

func (c *unity) passTime(r *Row) {
	c.smoothDt += (r.GameDt - c.smoothDt) / smoothing
	r.RealTime += r.RealDt
	r.GameTime += r.GameDt
	r.Steps = max(int64((r.GameTime-r.FixedTime+slack)/c.step), 0)
	r.Tick += r.Steps
	r.FixedTime = c.baseTime + float64(float64(r.Tick-c.baseTick)*c.step)
	r.Alpha = min(max(r.GameTime-r.FixedTime, 0)/c.step, 1)
}
