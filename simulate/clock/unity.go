package clock

import "fmt"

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
	start:         newUnity,
	events:        []eventForm{pauseForm, resumeForm, scaleForm},
	maxScale:      largestScale,
}

// smoothing is how slowly smoothDeltaTime follows deltaTime: it closes one part in
// this many of the gap each frame. Unity's own method is unpublished; this fits its manual.
const smoothing = 5

// unity follows Unity's Time class. It has no step cap, and a pause is scale 0.
type unity struct {
	controls
	row         Row
	step        float64
	maxDelta    float64
	captureRate float64 // above 0, every frame counts as one over this
	clampFirst  bool
	started     bool
	smoothDt    [1]Cell // the row's only added cell
}

func newUnity(s Settings, _ Cast) (Clock, error) {
	c := &unity{
		controls:    controls{scale: 1},
		step:        s.Number("fixedDeltaTime"),
		maxDelta:    s.Number("maximumDeltaTime"),
		captureRate: s.Number("captureFramerate"),
		clampFirst:  s.Bool("clampFirst"),
	}
	if c.maxDelta < c.step {
		return nil, fmt.Errorf("maximumDeltaTime (%g) is below fixedDeltaTime (%g); set it to at least that", c.maxDelta, c.step)
	}
	c.row = Row{Update: true, Extra: c.smoothDt[:]}
	return c, nil
}

func (c *unity) Columns() []Column { return []Column{{Field: "smooth_dt", Kind: Seconds}} }

func (c *unity) Limits() Limits {
	return Limits{
		Step: c.step, StepSetting: "fixedDeltaTime",
		MaxDelta: c.maxDelta, DeltaSetting: "maximumDeltaTime",
		ScaledDelta:   !c.clampFirst,
		FollowsFrames: c.captureRate > 0,
	}
}

func (c *unity) Advance(frame int64, wall float64) *Row {
	r := &c.row
	r.begin(frame, wall, c.controls)
	scale := r.Pace // 0 while paused
	scaled := float64(wall * scale)
	r.RealDt = wall
	switch {
	case c.captureRate > 0:
		r.GameDt = scale / c.captureRate
	case c.clampFirst:
		r.GameDt = float64(min(wall, c.maxDelta) * scale)
		r.Clamped = max(wall-c.maxDelta, 0)
	default:
		r.GameDt = min(scaled, c.maxDelta)
		r.Clamped = max(scaled-c.maxDelta, 0)
	}
	smooth := &c.smoothDt[0]
	if !c.started { // the first frame reports its deltas, but no time has passed
		c.started = true
		r.Pace = 0
		smooth.Number = r.GameDt
		return r
	}
	smooth.Number += (r.GameDt - smooth.Number) / smoothing
	r.RealTime += r.RealDt
	r.GameTime += r.GameDt
	r.Steps = max(int64((r.GameTime-r.FixedTime+slack)/c.step), 0)
	r.Tick += r.Steps
	r.FixedTime = float64(float64(r.Tick) * c.step)
	r.Alpha = min(max(r.GameTime-r.FixedTime, 0)/c.step, 1)
	if c.captureRate == 0 {
		r.lose(scaled - r.GameDt)
	}
	return r
}
