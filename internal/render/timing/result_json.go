package timing

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/aego-tools/aego/simulate"
	"github.com/aego-tools/aego/simulate/clock"
	"github.com/aego-tools/aego/simulate/trace"
)

// These are the JSON objects that the timing commands share. Scripts rely on their keys.
// Times are in seconds, and a nil pointer is written as null.

type traceJSON struct {
	Name        *string `json:"name,omitempty"` // only where there may be several traces
	Format      string  `json:"format"`
	Column      string  `json:"column"`
	Unit        string  `json:"unit"`
	UnitGuessed bool    `json:"unit_guessed"`
	Stream      string  `json:"stream"`
	Cumulative  bool    `json:"cumulative"`
	Headless    bool    `json:"headless,omitempty"`
}

func newTraceJSON(info trace.Info) traceJSON {
	return traceJSON{
		Format:      info.Format,
		Column:      info.Column,
		Unit:        info.Unit,
		UnitGuessed: info.UnitGuessed,
		Stream:      info.Stream,
		Cumulative:  info.Cumulative,
		Headless:    info.Headless,
	}
}

// summaryJSON also gives the columns of a summary in CSV. Scripts may count those, so add new fields at the end.
type summaryJSON struct {
	Frames         int64         `json:"frames"`
	Ticks          int64         `json:"ticks"`
	Dropped        int64         `json:"dropped"`
	WallTime       float64       `json:"wall_time"`
	RealTime       float64       `json:"real_time"`
	GameTime       float64       `json:"game_time"`
	FixedTime      float64       `json:"fixed_time"`
	ClampedFrames  int64         `json:"clamped_frames"`
	ClampedTime    float64       `json:"clamped_time"`
	LostTime       float64       `json:"lost_time"`
	StepsHistogram histogramJSON `json:"steps_histogram"`
	MaxSteps       int64         `json:"max_steps"`
	MaxGameDt      float64       `json:"max_game_dt"`
	AvgFPS         float64       `json:"avg_fps"`
	MaxDt          float64       `json:"max_dt"`
	P50Dt          float64       `json:"p50_dt"`
	P95Dt          float64       `json:"p95_dt"`
	P99Dt          float64       `json:"p99_dt"`
	Low1FPS        float64       `json:"low_1_fps"`
	Low01FPS       float64       `json:"low_01_fps"`
	Yields         []yieldJSON   `json:"yields,omitempty"`
	Spikes         int64         `json:"spikes"`
	StutterTime    float64       `json:"stutter_time"`
	StutterRate    float64       `json:"stutter_rate"`
	Stalls         int64         `json:"stalls"`
	Episodes       int64         `json:"episodes"`
	StepCost       *float64      `json:"step_cost"`
	StepsCompared  int64         `json:"steps_compared"`
	StepsMatched   int64         `json:"steps_matched"`
	PausedFrames   int64         `json:"paused_frames"`
	PausedTime     float64       `json:"paused_time"`
	TargetFPS      *float64      `json:"target_fps"`
	MeanFrame      float64       `json:"mean_frame"`
	MedianFrame    *float64      `json:"median_frame"`
	StallTime      float64       `json:"stall_time"`
}

func newSummaryJSON(s simulate.Summary) summaryJSON {
	return summaryJSON{
		Frames:         s.Frames,
		Ticks:          s.Ticks,
		Dropped:        s.Dropped,
		WallTime:       s.WallTime,
		RealTime:       s.RealTime,
		GameTime:       s.GameTime,
		FixedTime:      s.FixedTime,
		ClampedFrames:  s.ClampedFrames,
		ClampedTime:    s.ClampedTime,
		LostTime:       s.LostTime,
		StepsHistogram: s.StepsHistogram,
		MaxSteps:       s.MaxSteps,
		MaxGameDt:      s.MaxGameDt,
		AvgFPS:         s.AvgFPS,
		MaxDt:          s.MaxDt,
		P50Dt:          s.P50Dt,
		P95Dt:          s.P95Dt,
		P99Dt:          s.P99Dt,
		Low1FPS:        s.Low1FPS,
		Low01FPS:       s.Low01FPS,
		Yields:         convert(s.Wakes, newYieldJSON),
		Spikes:         s.Spikes,
		StutterTime:    s.StutterTime,
		StutterRate:    s.StutterRate,
		Stalls:         s.Stalls,
		Episodes:       s.Episodes,
		StepCost:       nullUnless(s.StepCost > 0, s.StepCost),
		StepsCompared:  s.StepsCompared,
		StepsMatched:   s.StepsMatched,
		PausedFrames:   s.PausedFrames,
		PausedTime:     s.PausedTime,
		TargetFPS:      nullUnless(s.TargetFPS > 0, s.TargetFPS),
		MeanFrame:      s.MeanFrame,
		MedianFrame:    nullUnless(!s.HasWholeMilliseconds, s.MedianFrame),
		StallTime:      s.StallTime,
	}
}

// A histogramJSON counts frames by the steps that they ran.
type histogramJSON map[int64]int64

// MarshalJSON orders the keys as numbers. encoding/json would put "10" before "2".
func (h histogramJSON) MarshalJSON() ([]byte, error) {
	var members []string
	for _, steps := range slices.Sorted(maps.Keys(h)) {
		members = append(members, fmt.Sprintf(`"%d":%d`, steps, h[steps]))
	}
	return []byte("{" + strings.Join(members, ",") + "}"), nil
}

// A yieldJSON says when a coroutine's yield ended. Its numbers are null if it never did.
type yieldJSON struct {
	Coroutine string   `json:"coroutine"`
	Yield     string   `json:"yield"`
	Frame     *int64   `json:"frame"`
	Time      *float64 `json:"time"`
	Tick      *int64   `json:"tick"`
}

func newYieldJSON(wake clock.Wake) yieldJSON {
	if wake.Frame == 0 {
		return yieldJSON{Coroutine: wake.Coroutine, Yield: wake.Yield}
	}
	return yieldJSON{Coroutine: wake.Coroutine, Yield: wake.Yield, Frame: &wake.Frame, Time: &wake.Time, Tick: &wake.Tick}
}

type findingJSON struct {
	Kind     string             `json:"kind"`
	Message  string             `json:"message"`
	Frames   []int64            `json:"frames"`
	Severity string             `json:"severity"`
	Set      map[string]float64 `json:"set"`
}

func newFindingJSON(f simulate.Finding) findingJSON {
	set := map[string]float64{} // a nil map would be null
	maps.Copy(set, f.Set)
	return findingJSON{Kind: f.Kind, Message: f.String(), Frames: orEmpty(f.Frames), Severity: f.Severity, Set: set}
}

type episodeJSON struct {
	Kind             string     `json:"kind"`
	FirstFrame       int64      `json:"first_frame"`
	LastFrame        int64      `json:"last_frame"`
	Start            float64    `json:"start"`
	End              float64    `json:"end"`
	Frames           int64      `json:"frames"`
	WorstFrame       int64      `json:"worst_frame"`
	WorstDt          float64    `json:"worst_dt"`
	LostTime         float64    `json:"lost_time"`
	FPS              float64    `json:"fps"`
	Period           *float64   `json:"period"`
	Cause            *causeJSON `json:"cause"`
	WorstEngineFrame *int64     `json:"worst_engine_frame,omitempty"` // only for the engine's own trace
}

type causeJSON struct {
	Name   string  `json:"name"`
	Time   float64 `json:"time"`
	Detail string  `json:"detail"`
}

func newEpisodeJSON(e simulate.Episode, info trace.Info) episodeJSON {
	out := episodeJSON{
		Kind:             e.Kind,
		FirstFrame:       e.FirstFrame,
		LastFrame:        e.LastFrame,
		Start:            e.Start,
		End:              e.End,
		Frames:           e.Frames,
		WorstFrame:       e.WorstFrame,
		WorstDt:          e.WorstDt,
		LostTime:         e.LostTime,
		FPS:              e.FPS,
		Period:           nullUnless(e.Period > 0, e.Period),
		WorstEngineFrame: nullUnless(info.Profiled, e.WorstEngineFrame),
	}
	if e.Cause != nil {
		out.Cause = &causeJSON{Name: e.Cause.Name, Time: e.Cause.Time, Detail: e.Cause.Detail}
	}
	return out
}

type doubtJSON struct {
	Kind    string `json:"kind"`
	Message string `json:"message"`
}

func newDoubtJSON(d trace.Doubt) doubtJSON { return doubtJSON{Kind: d.Kind, Message: d.Message} }

type budgetJSON struct {
	OK     bool        `json:"ok"` // false for a trace in doubt, even if every limit is kept
	Limits []limitJSON `json:"limits"`
}

type limitJSON struct {
	Name  string  `json:"name"`
	Limit float64 `json:"limit"`
	Value float64 `json:"value"`
	OK    bool    `json:"ok"`
}

// newBudgetJSON returns nil if there are no limits.
func newBudgetJSON(limits []simulate.Limit, passed bool) *budgetJSON {
	if len(limits) == 0 {
		return nil
	}
	out := &budgetJSON{OK: passed}
	for _, l := range limits {
		out.Limits = append(out.Limits, limitJSON{Name: l.Name, Limit: l.Limit, Value: l.Value, OK: l.OK})
	}
	return out
}

// warningsJSON lists a result's warnings and then its doubts, since a script may read only `warnings`.
func warningsJSON(result simulate.Result) []string {
	warnings := orEmpty(result.Warnings)
	for _, doubt := range result.Doubts {
		warnings = append(warnings, doubt.Message)
	}
	return warnings
}

// convert applies fn to each item. It never returns nil, so JSON writes no items as [].
func convert[From, To any](items []From, fn func(From) To) []To {
	out := make([]To, len(items))
	for i, item := range items {
		out[i] = fn(item)
	}
	return out
}

// orEmpty makes JSON write no items as [], and not as null.
func orEmpty[T any](items []T) []T { return append([]T{}, items...) }

// nullUnless returns a pointer to value if it is known, and otherwise nil.
func nullUnless[T any](known bool, value T) *T {
	if !known {
		return nil
	}
	return &value
}
