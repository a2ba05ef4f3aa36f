package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/aego-tools/aego/internal/render/timing"
	"github.com/aego-tools/aego/internal/workspace"
	"github.com/aego-tools/aego/simulate"
	"github.com/aego-tools/aego/simulate/clock"
)

// replayFlags are the flags that simulate, compare and tune share: the frames, and what happens during them.
type replayFlags struct {
	traceFlags
	at       []string
	scale    string
	scenario string
	skip     flagValue[traceTime]
	until    flagValue[traceTime]
	stall    flagValue[float64]
	stepCost flagValue[stepCost]
	refresh  flagValue[float64]
	target   flagValue[float64]
}

// addReplayFlags adds all but the traceFlags. model returns the clock that other flags choose, or nil.
func (a *app) addReplayFlags(cmd *cobra.Command, f *replayFlags, model func() *clock.Model) {
	flags := cmd.Flags()
	flags.StringArrayVar(&f.at, "at", nil, "an event before a frame or a wall time, as `WHEN:EVENT`: 30:pause, 2s:scale=0.25")
	completeEvents(cmd, "at", func() simulate.Config {
		if setup, err := a.loader.Prepare(workspace.Request{Scenario: f.scenario, Model: model()}); err == nil {
			return setup.Config
		}
		return simulate.Config{Model: cmp.Or(model(), clock.Default())}
	})
	flags.StringVar(&f.scale, "scale", "", "the time scale from the start; short for --at 1:scale=`X`")
	flags.StringVar(&f.scenario, "scenario", "", "a `FILE` of traces, a budget, events or scripts; a flag wins over it")
	f.skip.define(flags, "skip", "TIME", parseTraceTime, "leave out the start of the trace, up to a time such as 5s or 21:30")
	f.until.define(flags, "until", "TIME", parseTraceTime, "leave out the trace from this time on")
	f.stall.define(flags, "stall", "DURATION", clock.ParseDuration, "leave out frames at least this long, as loading screens")
	f.stepCost.define(flags, "step-cost", "DURATION", parseStepCost,
		"each fixed step lengthens the next frame by this much; measured takes it from the engine's trace")
	completeWords(cmd, "step-cost", func() []string { return []string{clock.Measured} })
	f.refresh.define(flags, "refresh", "HZ", parseRefreshRate, "vsync: each frame lasts until the display's next refresh")
	f.target.define(flags, "target-fps", "FPS", parseTargetRate, "the frame rate to hold; by default the best of any 5 s so far, up to 60")
}

// A traceTime is a time from the start of a trace.
type traceTime struct {
	seconds float64
	text    string // as typed in a flag, or empty if it is from the scenario
}

func parseTraceTime(text string) (traceTime, error) {
	seconds, err := clock.ParseTime(text)
	return traceTime{seconds: seconds, text: text}, err
}

// describe quotes the flag or the scenario's setting of that name, whichever the time came from.
func (t traceTime) describe(name string) string {
	if t.text != "" {
		return "--" + name + " " + t.text
	}
	return fmt.Sprintf("the scenario's `%s` of %s", name, clock.FormatDuration(t.seconds))
}

// A stepCost is how long a fixed step takes: a duration, or what the trace measured.
type stepCost struct {
	seconds    float64
	isMeasured bool
}

func parseStepCost(text string) (stepCost, error) {
	if text == clock.Measured {
		return stepCost{isMeasured: true}, nil
	}
	seconds, err := clock.ParseDuration(text)
	if err != nil {
		return stepCost{}, fmt.Errorf("%w; or give `%s`, for the cost in the engine's own trace", err, clock.Measured)
	}
	return stepCost{seconds: seconds}, nil
}

// No display refreshes outside this range, so such a rate is a mistake, such as a frame time.
const (
	minRefreshRate = 1
	maxRefreshRate = 10_000
)

// parseRefreshRate reads a rate such as 59.94 or 60Hz.
func parseRefreshRate(text string) (float64, error) {
	hz, err := strconv.ParseFloat(strings.TrimSuffix(strings.ToLower(text), "hz"), 64)
	inRange := hz >= minRefreshRate && hz <= maxRefreshRate // false for NaN
	if err != nil || !inRange {
		return 0, fmt.Errorf("%q is not a refresh rate; give one from %d to %d Hz, such as 60, or leave the flag out for no vsync",
			text, minRefreshRate, maxRefreshRate)
	}
	return hz, nil
}

// parseTargetRate reads a rate such as 60 or 60fps.
func parseTargetRate(text string) (float64, error) {
	fps, err := parseRefreshRate(strings.TrimSuffix(strings.ToLower(text), "fps"))
	if err != nil {
		return 0, fmt.Errorf("%q is not a frame rate; give one from %d to %d, such as 60", text, minRefreshRate, maxRefreshRate)
	}
	return fps, nil
}

// applyWindow applies --skip, --until and --stall, and refuses values that would leave no frame to replay.
func (f *replayFlags) applyWindow(config *simulate.Config) error {
	skip := f.skip.or(traceTime{seconds: config.Skip})
	until := f.until.or(traceTime{seconds: config.Until})
	config.Skip = skip.seconds
	config.Until = until.seconds
	config.Stall = f.stall.or(config.Stall)
	switch {
	case f.until.given && config.Until == 0:
		return fmt.Errorf("--until %s leaves no frames; give a later time, or leave it out to replay to the end", until.text)
	case config.Until > 0 && config.Until <= config.Skip:
		return fmt.Errorf("%s is not after %s; both count from the start of the trace", until.describe("until"), skip.describe("skip"))
	case f.stall.given && config.Stall == 0:
		return errors.New("--stall 0 would leave out every frame; give the length of the shortest loading screen, such as 1s")
	}
	return nil
}

// apply returns the config with the flags in place of the scenario's settings. Their events follow the scenario's.
func (f *replayFlags) apply(config simulate.Config) (simulate.Config, error) {
	if err := f.applyWindow(&config); err != nil {
		return config, err
	}
	config.Refresh = f.refresh.or(config.Refresh)
	config.TargetFPS = f.target.or(config.TargetFPS)
	if f.stepCost.given {
		config.StepCost = f.stepCost.value.seconds
		config.MeasuredCost = f.stepCost.value.isMeasured
	}
	if f.scale != "" {
		cue, err := config.Model.ParseCue("1:scale="+f.scale, config.Cast)
		if err != nil {
			return config, fmt.Errorf("--scale %s: %w", f.scale, err)
		}
		config.Cues = append(config.Cues, cue)
	}
	for _, text := range f.at {
		cue, err := config.Model.ParseCue(text, config.Cast)
		if err != nil {
			return config, fmt.Errorf("--at %s: %w", text, err)
		}
		config.Cues = append(config.Cues, cue)
	}
	return config, nil
}

// newRun starts the replay of a setup, with the flags applied.
func (f *replayFlags) newRun(setup workspace.Setup) (*simulate.Run, error) {
	config, err := f.apply(setup.Config)
	if err != nil {
		return nil, err
	}
	config.OnUnevenSteps = setup.AdviseOnBodies
	return simulate.NewRun(config)
}

// describeRun returns what every report says of a replay, other than its trace.
func (f *replayFlags) describeRun(run *simulate.Run) timing.Setup {
	return timing.Setup{Run: run, Scenario: f.scenario, Jitter: f.jitter.value, Seed: f.seed.value}
}

// A setupLoader loads the project and scenario of each replay of a command, and shows
// their problems. It does so only once for a file that several replays share.
type setupLoader struct {
	app *app
	// noProjectNote, if not empty, is shown when the defaults stand in for a project.
	noProjectNote string
	seen          []*workspace.Document
}

func (l *setupLoader) load(request workspace.Request) (workspace.Setup, error) {
	setup, err := l.app.loader.Prepare(request)
	// Problems are shown even after an error, because they may explain it.
	if l.isNew(setup.Scenario) {
		l.app.showDiagnostics(setup.Scenario.Name, setup.Scenario.Source, setup.ScenarioDiagnostics)
	}
	switch {
	case l.isNew(setup.Project):
		l.app.noteOtherProblems(setup.Project, setup.ProjectProblems)
	case setup.ProjectUnused:
		l.app.notef("the %s model reads no project file, so %s is not used; give its settings with --set",
			setup.Config.Model.Name, request.Project)
	case setup.ProjectMissing && l.noProjectNote != "":
		l.app.tell("note", l.noProjectNote)
		l.noProjectNote = ""
	}
	l.app.warn(setup.Warnings...)
	l.seen = append(l.seen, setup.Scenario, setup.Project)
	return setup, err
}

func (l *setupLoader) isNew(doc *workspace.Document) bool {
	return doc != nil && !slices.Contains(l.seen, doc)
}

// projectName returns the name of the setup's project, or "" if it has none.
func projectName(setup workspace.Setup) string {
	if setup.Project == nil {
		return ""
	}
	return setup.Project.Name
}

func modelNames() []string {
	var names []string
	for _, model := range clock.Models() {
		names = append(names, model.Name)
	}
	return names
}
