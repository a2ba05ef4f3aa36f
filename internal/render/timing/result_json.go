// Package resultjson makes the JSON objects that the timing commands share. Their keys
// are a promise to scripts.
package timing

import (
	"maps"
	"slices"
	"strconv"

	"github.com/aego-tools/aego/internal/render/jsonout"
	"github.com/aego-tools/aego/simulate"
	"github.com/aego-tools/aego/simulate/clock"
	"github.com/aego-tools/aego/simulate/trace"
)

// TraceJSON says what was read.
func TraceJSON(info trace.Info) jsonout.Object {
	return jsonout.Object{
		jsonout.Field("format", info.Format),
		jsonout.Field("column", info.Column),
		jsonout.Field("unit", info.Unit),
		jsonout.Field("unit_guessed", info.UnitGuessed),
		jsonout.Field("stream", info.Stream),
		jsonout.Field("cumulative", info.Cumulative),
	}
}

// SummaryJSON also gives a summary in CSV its columns.
func SummaryJSON(s simulate.Summary) jsonout.Object {
	object := jsonout.Object{
		jsonout.Field("frames", s.Frames),
		jsonout.Field("ticks", s.Ticks),
		jsonout.Field("dropped", s.Dropped),
		jsonout.Field("wall_time", s.WallTime),
		jsonout.Field("real_time", s.RealTime),
		jsonout.Field("game_time", s.GameTime),
		jsonout.Field("fixed_time", s.FixedTime),
		jsonout.Field("clamped_frames", s.ClampedFrames),
		jsonout.Field("clamped_time", s.ClampedTime),
		jsonout.Field("lost_time", s.LostTime),
		jsonout.Field("steps_histogram", histogramObject(s.StepsHistogram)),
		jsonout.Field("max_steps", s.MaxSteps),
		jsonout.Field("max_game_dt", s.MaxGameDt),
		jsonout.Field("avg_fps", s.AvgFPS),
		jsonout.Field("max_dt", s.MaxDt),
		jsonout.Field("p50_dt", s.P50Dt),
		jsonout.Field("p95_dt", s.P95Dt),
		jsonout.Field("p99_dt", s.P99Dt),
		jsonout.Field("low_1_fps", s.Low1FPS),
		jsonout.Field("low_01_fps", s.Low01FPS),
	}
	if len(s.Wakes) > 0 {
		object = append(object, jsonout.Field("yields", Each(s.Wakes, wakeObject)))
	}
	// These follow yields, so that a script that counts columns finds it where it was.
	return append(object,
		jsonout.Field("spikes", s.Spikes),
		jsonout.Field("stutter_time", s.StutterTime),
		jsonout.Field("stutter_rate", s.StutterRate),
		jsonout.Field("stalls", s.Stalls),
		jsonout.Field("episodes", s.Episodes),
		jsonout.Field("step_cost", NullUnless(s.StepCost > 0, s.StepCost)),
		jsonout.Field("steps_compared", s.StepsCompared),
		jsonout.Field("steps_matched", s.StepsMatched),
	)
}

// histogramObject orders its keys as numbers, where a map would order them as text.
func histogramObject(histogram map[int64]int64) jsonout.Object {
	var object jsonout.Object
	for _, steps := range slices.Sorted(maps.Keys(histogram)) {
		object = append(object, jsonout.Field(strconv.FormatInt(steps, 10), histogram[steps]))
	}
	return object
}

func wakeObject(wake clock.Wake) jsonout.Object {
	ended := wake.Frame != 0
	return jsonout.Object{
		jsonout.Field("coroutine", wake.Coroutine),
		jsonout.Field("yield", wake.Yield),
		jsonout.Field("frame", NullUnless(ended, wake.Frame)),
		jsonout.Field("time", NullUnless(ended, wake.Time)),
		jsonout.Field("tick", NullUnless(ended, wake.Tick)),
	}
}

// FindingJSON has the settings that it advises in the order of their names.
func FindingJSON(finding simulate.Finding) jsonout.Object {
	set := jsonout.Object{}
	for _, name := range slices.Sorted(maps.Keys(finding.Set)) {
		set = append(set, jsonout.Field(name, finding.Set[name]))
	}
	return jsonout.Object{
		jsonout.Field("kind", finding.Kind),
		jsonout.Field("message", finding.String()),
		jsonout.Field("frames", jsonout.Array(finding.Frames)),
		jsonout.Field("severity", finding.Severity),
		jsonout.Field("set", set),
	}
}

// EpisodeJSON is one of a trace that info describes.
func EpisodeJSON(e simulate.Episode, info trace.Info) jsonout.Object {
	object := jsonout.Object{
		jsonout.Field("kind", e.Kind),
		jsonout.Field("first_frame", e.FirstFrame),
		jsonout.Field("last_frame", e.LastFrame),
		jsonout.Field("start", e.Start),
		jsonout.Field("end", e.End),
		jsonout.Field("frames", e.Frames),
		jsonout.Field("worst_frame", e.WorstFrame),
		jsonout.Field("worst_dt", e.WorstDt),
		jsonout.Field("lost_time", e.LostTime),
		jsonout.Field("period", NullUnless(e.Period > 0, e.Period)),
		jsonout.Field("cause", causeObject(e.Cause)),
	}
	if info.Profiled {
		object = append(object, jsonout.Field("worst_engine_frame", e.WorstEngineFrame))
	}
	return object
}

func causeObject(cause *simulate.Cause) *jsonout.Object {
	if cause == nil {
		return nil
	}
	return &jsonout.Object{
		jsonout.Field("name", cause.Name),
		jsonout.Field("time", cause.Time),
		jsonout.Field("detail", cause.Detail),
	}
}

// NullUnless returns what JSON writes as the value if it is known, and else as null.
func NullUnless[T any](known bool, value T) *T {
	if !known {
		return nil
	}
	return &value
}

// DoubtJSON gives the kind and the evidence.
func DoubtJSON(d trace.Doubt) jsonout.Object {
	return jsonout.Object{
		jsonout.Field("kind", d.Kind),
		jsonout.Field("message", d.Message),
	}
}

// BudgetJSON is nil if there are no limits. It is not ok on a trace in doubt, although each limit may be.
func BudgetJSON(limits []simulate.Limit, passed bool) *jsonout.Object {
	if len(limits) == 0 {
		return nil
	}
	return &jsonout.Object{jsonout.Field("ok", passed), jsonout.Field("limits", Each(limits, limitObject))}
}

func limitObject(l simulate.Limit) jsonout.Object {
	return jsonout.Object{
		jsonout.Field("name", l.Name),
		jsonout.Field("limit", l.Limit),
		jsonout.Field("value", l.Value),
		jsonout.Field("ok", l.OK),
	}
}

// Each returns an object for each item. No items make [], and not null.
func Each[T any](items []T, objectOf func(T) jsonout.Object) []jsonout.Object {
	objects := make([]jsonout.Object, len(items))
	for i, item := range items {
		objects[i] = objectOf(item)
	}
	return objects
}

// warningsJSON lists a result's warnings and then its doubts, since a script may read only `warnings`.
func warningsJSON(result simulate.Result) []string {
	warnings := append([]string{}, result.Warnings...)
	for _, doubt := range result.Doubts {
		warnings = append(warnings, doubt.Message)
	}
	return warnings
}
