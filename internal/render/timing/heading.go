package timing

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/aego-tools/aego/internal/term"
	"github.com/aego-tools/aego/internal/words"
	"github.com/aego-tools/aego/schema"
	"github.com/aego-tools/aego/simulate/clock"
	"github.com/aego-tools/aego/simulate/trace"
)

const (
	noProjectFile = "no project file, so the defaults"
	measuredCost  = "each fixed step costing what the trace measured"
)

// Heading says what was replayed, and where each setting came from. Once the
// replay has ended, it also says how well that agrees with the engine's own record.
func (s Setup) Heading() term.Facts {
	config := s.Run.Config()
	var settings []string
	for _, entry := range config.Settings.Entries {
		settings = append(settings, fmt.Sprintf("%s (%s)", assignment(entry), originOf(entry)))
	}
	var facts term.Facts
	facts.Add("Clock", config.Model.Title+"; "+s.describeProject())
	facts.Add("Settings", strings.Join(settings, ", "))
	facts.Add("Trace", describeTrace(s.Trace))
	if summary := s.Run.Result().Summary; summary.StepsCompared > 0 {
		facts.Addf("Match", "%s of %s ran the steps that the engine recorded",
			words.Grouped(summary.StepsMatched), words.Plural(summary.StepsCompared, "frame"))
	}
	if hz := s.Trace.FixedHz; hz > 0 && Significant(hz, 5) != Significant(1/s.Run.Limits().Step, 5) {
		facts.Addf("Match", "the game ran %s steps a second (fixed_hz), but this replay runs %s",
			Significant(hz, 6), Significant(1/s.Run.Limits().Step, 6))
	}
	if options := s.describeOptions(); options != "" {
		facts.Add("With", options)
	}
	if len(config.Cues) > 0 {
		facts.Add("Events", describeEvents(config.Cues))
	}
	return facts
}

// describeEvents lists the first few scheduled events as they were written.
func describeEvents(cues []clock.Cue) string {
	const (
		listedCues  = 8
		maxCueWidth = 60
	)
	var texts []string
	for _, cue := range cues[:min(len(cues), listedCues)] {
		texts = append(texts, term.Shorten(cue.Text, maxCueWidth))
	}
	list := strings.Join(texts, ", ")
	if rest := len(cues) - len(texts); rest > 0 {
		list += " and " + words.Grouped(rest) + " more"
	}
	return list
}

func (s Setup) describeProject() string {
	switch {
	case s.Project != "":
		return "project " + s.Project
	case !s.Run.Config().Model.ReadsProject:
		return "this model reads no project file"
	}
	return noProjectFile
}

// describeOptions names what else shaped the replay, or returns "".
func (s Setup) describeOptions() string {
	config := s.Run.Config().For(s.Trace)
	var options []string
	if s.Scenario != "" {
		options = append(options, "scenario "+s.Scenario)
	}
	if s.Jitter > 0 {
		options = append(options, fmt.Sprintf("jitter of %s, seed %d", duration(s.Jitter), s.Seed))
	}
	if config.Skip > 0 {
		options = append(options, "the first "+duration(config.Skip)+" skipped")
	}
	if config.Until > 0 {
		options = append(options, "until "+duration(config.Until)+" in")
	}
	if config.Stall > 0 {
		options = append(options, "frames of "+duration(config.Stall)+" or more left out as stalls")
	}
	if config.StepCost > 0 {
		options = append(options, "each fixed step costing "+duration(config.StepCost))
	}
	if config.MeasuredCost {
		options = append(options, measuredCost)
	}
	if config.Refresh > 0 {
		options = append(options, "vsync at "+Significant(config.Refresh, 6)+" Hz")
	}
	if config.TargetFPS > 0 {
		options = append(options, "a target of "+Significant(config.TargetFPS, 6)+" fps")
	}
	return strings.Join(options, "; ")
}

func originOf(entry *schema.Entry) string {
	switch {
	case entry.Overridden:
		return "--set"
	case entry.Field != nil:
		return "project"
	}
	return "default"
}

// assignments lists settings as "fixedHz=60, maxFixedSteps=5".
func assignments(settings *schema.Values) string {
	var list []string
	for _, entry := range settings.Entries {
		list = append(list, assignment(entry))
	}
	return strings.Join(list, ", ")
}

func assignment(entry *schema.Entry) string {
	if entry.Value.IsNumber() {
		return entry.Name + "=" + Significant(entry.Value.Number, 6)
	}
	return entry.Name + "=" + schema.Literal(entry.Value)
}

// unitNames spells out the units of a trace. Any other is shown as it is.
var unitNames = map[string]string{
	"s":   "seconds",
	"ms":  "milliseconds",
	"us":  "microseconds",
	"ns":  "nanoseconds",
	"fps": "frames a second",
}

const maxPatternWidth = 240

// describeTrace says how a trace was read, so that the user can spot a wrong guess.
func describeTrace(info trace.Info) string {
	if info.IsPattern() {
		return "pattern " + term.Shorten(info.Name, maxPatternWidth)
	}
	text := info.Name + ": " + info.Title()
	if info.Column != "" {
		text += ", " + describeColumn(info)
	}
	text += ", in " + cmp.Or(unitNames[info.Unit], info.Unit)
	if info.UnitGuessed {
		text += " (a guess; --unit sets it)"
	}
	if info.Headless {
		text += "; a headless run, so each frame's length is its work"
	}
	if info.Stream != "" {
		text += "; stream " + info.Stream
	}
	return text
}

func describeColumn(info trace.Info) string {
	switch {
	case info.Unnamed && info.Cumulative:
		return "differences of " + info.Column
	case info.Unnamed:
		return info.Column
	case info.Cumulative:
		return `differences of "` + info.Column + `"`
	}
	return `column "` + info.Column + `"`
}
