package schema

import (
	"math"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/simulate/clock"
)

// This file has what makes a scenario a test: its frames, and the budget that they are held to.

// replaySettings mean the same as the flags of those names on the timing commands.
func replaySettings() []*Setting {
	return []*Setting{
		{
			Name: "traces", Type: String, List: true, Appends: true, MaxItems: 10000, form: notEmpty,
			Example: `["captures/boss-*.csv"]`,
			Doc:     "The traces to replay: paths or globs, with `**` for any folders, from the scenario's folder.",
		},
		{Name: "pattern", Type: String, Example: `"60fps*7 1s 60fps*8"`, Doc: "Frames without a file, as for `--pattern`, in place of `traces`."},
		{
			Name: "args", Type: String, List: true, Appends: true, MaxItems: 1000,
			Example: `["--headless", "--frames", "3600", "--log", "{trace}"]`,
			Doc: "The arguments for the program that `verify --run` names, in place of `traces`. `{trace}` is a file for it to write; " +
				"without that, its output is the trace.",
		},
		textOrNumber("timeout", `"2m"`, durationForm, "How long one run of that program may take. Without it, 10 minutes."),
		{
			Name: "tolerance", Type: String, form: percentForm, derived: unset, Example: `"8%"`,
			Doc: "How much worse than the base a figure may be. Without it, 10% with `--baseline`, and 5% with `--against`.",
		},
		textOrNumber("skip", `"5s"`, timeForm, "Leaves out the start of each trace, up to this time."),
		textOrNumber("until", `"21:30"`, timeForm, "Leaves out each trace from this time on."),
		textOrNumber("stall", `"1s"`, durationForm, "Leaves out frames at least this long, as loading screens."),
		textOrNumber("stepCost", `"2ms"`, costForm, "How much each fixed step lengthens the next frame."),
		{
			Name: "refresh", Type: Float, Unit: "Hz", Limits: between(1, 10_000), derived: unset, Example: "60",
			Doc: "Vsync: each frame lasts until the display's next refresh.",
		},
		{
			Name: "targetFps", Type: Float, Limits: between(1, 10_000), derived: unset, Example: "60",
			Doc: "The frame rate that the game is meant to hold. Without it, the best rate of any 5 s so far, and at most 60.",
		},
		textOrNumber("process", `"game.exe"`, nil, "The process to read from a capture: its name or its id."),
		textOrNumber("column", `"frame_ms"`, nil, "The column of frame times: its name or its number."),
		{
			Name: "unit", Type: Word, Choices: []string{"s", "ms", "us", "ns", "fps"}, derived: unset, Example: "ms",
			Doc: "The unit of that column.",
		},
		toggle("allowDoubts", false, "Lets a trace in doubt, such as a sampled log, pass."),
	}
}

func budget() *Section {
	return &Section{
		Name: "budget", Doc: "The limits that each trace must keep.", Repeat: Merged,
		Settings: []*Setting{
			limit("maxDropped", Int, "0", "The most ticks that may be dropped."),
			textOrNumber("maxLost", `"0.1%"`, lossForm, "The most simulation time that may be lost."),
			limit("maxStutter", Float, "5", "The highest stutter rate: the spikes' milliseconds over the typical frame, for each second."),
			textOrNumber("maxFrame", `"100ms"`, durationForm, "The longest that a frame may be, unless it is paused."),
			limit("maxStalls", Int, "2", "The most frames that `stall` may leave out."),
			limit("minFps", Float, "55", "The lowest average frame rate."),
			limit("minLowFps", Float, "30", "The lowest 1% low: the frame rate of the slowest hundredth of the frames."),
			limit("minFrames", Int, "3400", "The fewest frames that must be replayed, so that a game that crashed or quit early fails."),
		},
	}
}

// unset is the default of a setting that has no effect unless it is given.
var unset = &derived{"none", func(*Values) *aegofile.Value { return emptyText }}

func limit(name string, kind Type, example, doc string) *Setting {
	return &Setting{Name: name, Type: kind, Limits: between(0, math.Inf(1)), derived: unset, Example: example, Doc: doc}
}

// textOrNumber is a text that may be a plain number too, as in `maxLost=0` and `column=2`.
func textOrNumber(name, example string, f *form, doc string) *Setting {
	return &Setting{Name: name, Type: String, takesNumber: true, form: f, derived: unset, Example: example, Doc: doc}
}

var (
	durationForm = &form{"a duration with its unit, such as 100ms or 1.5s", isDuration}
	timeForm     = &form{"a time with its unit, such as 5s, or 21:30", func(text string) bool {
		_, err := clock.ParseTime(text)
		return err == nil
	}}
	percentForm = &form{"a percentage, such as 8%", func(text string) bool {
		_, err := clock.ParsePercent(text)
		return err == nil
	}}
	costForm = &form{"a duration, such as 2ms, or " + clock.Measured, func(text string) bool {
		return text == clock.Measured || isDuration(text)
	}}
	lossForm = &form{"a duration, such as 50ms, or a share of wall time, such as 0.1%", func(text string) bool {
		_, err := clock.ParsePercent(text)
		return err == nil || isDuration(text)
	}}
)

func isDuration(text string) bool {
	_, err := clock.ParseDuration(text)
	return err == nil
}
