package clock

import "fmt"

var unityModel = Model{
	Name: "unity", Title: "Unity", start: newUnity,
	events: []string{Pause, Resume, "scale=X"}, maxScale: largestScale,
	Headings: []Heading{
		{"real_time", "unscaledTime"}, {"game_time", "time"}, {"real_dt", "unscaledDeltaTime"},
		{"game_dt", "deltaTime"}, {"smooth_dt", "smoothDeltaTime"},
	},
}

type unity struct {
	controls
	row        Row
	h          float64
	maximum    float64
	capture    float64
	clampFirst bool
	started    bool
}

func newUnity(s Settings, _ Cast) (Clock, error) {
	c := &unity{
		controls: controls{scale: 1}, row: Row{Update: true, Extra: make([]Cell, 1)},
		h: s.Number("fixedDeltaTime"), maximum: s.Number("maximumDeltaTime"),
		capture: s.Number("captureFramerate"), clampFirst: s.Bool("clampFirst"),
	}
	if c.maximum < c.h {
		return nil, fmt.Errorf("maximumDeltaTime (%g) is below fixedDeltaTime (%g); set it to at least that", c.maximum, c.h)
	}
	return c, nil
}

func (c *unity) Columns() []Column { return []Column{{Field: "smooth_dt", Kind: Seconds}} }

func (c *unity) Limits() Limits {
	return Limits{
		Step: c.h, MaxDelta: c.maximum, ScaledDelta: !c.clampFirst, FollowsFrames: c.capture > 0,
		StepSetting: "fixedDeltaTime", DeltaSetting: "maximumDeltaTime",
	}
}

func (c *unity) Advance(frame int64, wall float64) *Row {
	r := &c.row
	r.begin(frame, wall, c.controls)
	scale := r.Pace
	scaled := float64(wall * scale)
	r.RealDt = wall
	switch {
	case c.capture > 0:
		r.GameDt = scale / c.capture
	case c.clampFirst:
		r.GameDt, r.Clamped = float64(min(wall, c.maximum)*scale), max(wall-c.maximum, 0)
	default:
		r.GameDt, r.Clamped = min(scaled, c.maximum), max(scaled-c.maximum, 0)
	}
	smooth := &r.Extra[0].Number
	if !c.started { // the first frame reports its deltas, but no time has passed
		c.started, r.Pace, *smooth = true, 0, r.GameDt
		return r
	}
	*smooth += (r.GameDt - *smooth) / 5
	r.RealTime += r.RealDt
	r.GameTime += r.GameDt
	r.Steps = max(int64((r.GameTime-r.FixedTime+slack)/c.h), 0)
	r.Tick += r.Steps
	r.FixedTime = float64(float64(r.Tick) * c.h)
	r.Alpha = min(max(r.GameTime-r.FixedTime, 0)/c.h, 1)
	if c.capture == 0 {
		r.lose(scaled - r.GameDt)
	}
	return r
}
