package replay

import (
	"maps"
	"slices"
	"strconv"

	"github.com/aego-tools/aego/cmd/aego/internal/render/internal/jsonout"
	"github.com/aego-tools/aego/simulate"
	"github.com/aego-tools/aego/simulate/clock"
	"github.com/aego-tools/aego/simulate/trace"
)

// These are the JSON objects that simulate, compare and tune share. Their keys
// are a promise to scripts.

func traceObject(info trace.Info) jsonout.Object {
	return jsonout.Object{
		jsonout.Field("format", info.Format),
		jsonout.Field("column", info.Column),
		jsonout.Field("unit", info.Unit),
		jsonout.Field("unit_guessed", info.UnitGuessed),
		jsonout.Field("stream", info.Stream),
		jsonout.Field("cumulative", info.Cumulative),
	}
}

// summaryObject also gives a summary in CSV its columns.
func summaryObject(s simulate.Summary) jsonout.Object {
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
		object = append(object, jsonout.Field("yields", objectsOf(s.Wakes, wakeObject)))
	}
	return object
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
	var frame *int64 // null if the yield never ended
	if wake.Frame != 0 {
		frame = &wake.Frame
	}
	return jsonout.Object{
		jsonout.Field("coroutine", wake.Coroutine),
		jsonout.Field("yield", wake.Yield),
		jsonout.Field("frame", frame),
	}
}

func findingObject(finding simulate.Finding) jsonout.Object {
	return jsonout.Object{
		jsonout.Field("kind", finding.Kind),
		jsonout.Field("message", finding.Message),
		jsonout.Field("frames", finding.Frames),
	}
}

func doubtObject(d trace.Doubt) jsonout.Object {
	return jsonout.Object{
		jsonout.Field("kind", d.Kind),
		jsonout.Field("message", d.Message),
	}
}

// objectsOf returns an object for each item. No items make [], and not null.
func objectsOf[T any](items []T, objectOf func(T) jsonout.Object) []jsonout.Object {
	objects := make([]jsonout.Object, len(items))
	for i, item := range items {
		objects[i] = objectOf(item)
	}
	return objects
}
