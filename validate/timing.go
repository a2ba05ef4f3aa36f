package validate

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/schema"
	"github.com/aego-tools/aego/simulate/clock"
)

// This file checks the settings that keep time: those of `engine`, and the frame limit.

var ruleSlowSimulation = aegofile.Rule{
	Name: "slow-simulation", Severity: aegofile.Warning,
	Summary: "The `engine` settings together make the game run slow above 30 frames a second.",
	Detail: "Below max(fixedHz / maxFixedSteps, 1 / maxFrameDelta) frames a second, the simulation falls behind. " +
		"The engine never checks this. A `frameLimit` below that rate, with `vsync=off`, is reported too.",
	Wrong: example("engine { fixedHz=240 }"),
	Right: example("engine { fixedHz=240 maxFixedSteps=8 }"),
}

const (
	// playableDelta is the length of a frame at clock.PlayableFPS, rounded up.
	playableDelta = "0.034"
	// stepTolerance keeps a rounding error from tipping a value that is exactly at a limit.
	stepTolerance = 1e-12
)

func (c *checker) checkEngine(v *schema.Values) {
	c.checkFullSpeed(v)
	if physics := c.root.Child("physics"); physics.Block() == nil { // or else it has its own check
		c.checkContactHertz(physics)
	}
}

// checkFullSpeed checks the clock's settings together, which the engine never does.
func (c *checker) checkFullSpeed(v *schema.Values) {
	hz := v.Entry("fixedHz")
	delta := v.Entry("maxFrameDelta")
	steps := v.Entry("maxFixedSteps")
	limits := clock.AegoLimits(v)
	if hz.Unread || delta.Unread || steps.Unread || limits.KeepsFullSpeedAt(clock.PlayableFPS) {
		return
	}
	var raises []assignment
	if needed := math.Ceil(hz.Value.Number/clock.PlayableFPS - stepTolerance); needed > steps.Value.Number {
		raises = append(raises, assignment{entry: steps, literal: aegofile.FormatNumber(needed)})
	}
	if delta.Value.Number*clock.PlayableFPS < 1 {
		raises = append(raises, assignment{entry: delta, literal: playableDelta})
	}
	// A limit that the file leaves at its default is too low only because of the rate.
	blamed := cmp.Or(raises[0].entry.Field, hz.Field)

	var fields []string
	var edits []aegofile.Edit
	for _, raise := range raises {
		fields = append(fields, "`"+raise.entry.Name+"="+raise.literal+"`")
		added, _ := raise.entry.Assign(c.file, raise.literal) // it fails only where there is no block
		edits = append(edits, added...)
	}
	d := ruleSlowSimulation.At(blamed.Range(),
		fmt.Sprintf("with these settings the simulation runs slow below %.4g frames a second", limits.LowestFullSpeed(1)),
		fmt.Sprintf("%s keeps full speed down to %d frames a second", strings.Join(fields, " with "), clock.PlayableFPS))
	d.Fix = unsafeFix("Set "+strings.Join(fields, " and "), edits...)
	c.report(d)
}

// An assignment is a new value for a setting.
type assignment struct {
	entry   *schema.Entry
	literal string
}

var ruleIdleFrameLimit = aegofile.Rule{
	Name: "idle-frame-limit", Severity: aegofile.Info,
	Summary: "`frameLimit` is not applied, because vsync is not off.",
	Detail:  "It is only an info, since a player can turn vsync off.",
	Wrong:   example("defaults { display { frameLimit=60 } }"),
	Right:   example("defaults { display { frameLimit=60 vsync=off } }"),
}

func (c *checker) checkFrameLimit(display *schema.Values) {
	limit := display.Entry("frameLimit")
	fps := limit.Value.Number
	if fps == 0 {
		return
	}
	limits := clock.AegoLimits(c.root.Child("engine"))
	lowest := limits.LowestFullSpeed(1)
	if vsync := display.Text("vsync"); vsync != "off" {
		help := "set `vsync=off` to apply it from the start"
		if !limits.KeepsFullSpeedAt(fps) {
			help = fmt.Sprintf("raise or remove it: below %.4g frames a second, that player's game would run slow", lowest)
		}
		message := fmt.Sprintf("vsync is `%s`, so `frameLimit` is not applied until a player turns that off", vsync)
		c.report(ruleIdleFrameLimit.At(limit.Field.Range(), message, help))
		return
	}
	if limits.KeepsFullSpeedAt(fps) {
		return
	}
	enough := math.Ceil(max(lowest, clock.PlayableFPS) - stepTolerance)
	d := ruleSlowSimulation.At(limit.Field.Range(),
		fmt.Sprintf("the simulation runs slow below %.4g frames a second, and `frameLimit` holds the game to %g", lowest, fps),
		"remove it, or raise the limits in `engine`")
	if enough <= limit.Setting.Limits.Max {
		d.Help = fmt.Sprintf("raise it to %g or more, or remove it", enough)
		d.Fix = replaceFix(limit.Field.Value.Range, aegofile.FormatNumber(enough))
	}
	c.report(d)
}

// translate advises on f, a field in v that has another engine's name for a timing setting.
func (c *checker) translate(v *schema.Values, f *aegofile.Field, foreign *schema.Equivalent) (help string, fix *aegofile.Fix) {
	engine := c.root.Child("engine")
	own := engine.Entry(foreign.OwnName)
	x, isValid := foreign.Convert(f.Value.Number)
	if !isValid {
		return fmt.Sprintf("%s; this value has no equivalent, so write one such as `%s=%s`", foreign.Advice(), own.Name, own.Setting.Example), nil
	}
	fields := own.Name + "=" + aegofile.FormatNumber(x)
	remark := ""
	isFree := len(own.Fields) == 0
	if steps := engine.Entry("maxFixedSteps"); foreign.NeedsSteps {
		needed := math.Ceil(x*intendedRate(v.Block(), engine) - stepTolerance)
		allowed := min(needed, steps.Setting.Limits.Max)
		if allowed > steps.Value.Number {
			fields += " maxFixedSteps=" + aegofile.FormatNumber(allowed)
			isFree = isFree && len(steps.Fields) == 0
		}
		if needed > allowed {
			remark = fmt.Sprintf(" (it takes %g steps to drop nothing, and %g is the most)", needed, allowed)
		}
	}
	help = fmt.Sprintf("that is %s's name; in Aego it is `%s`", foreign.Engine, fields)
	if v != engine {
		return help + ", in `engine`" + remark, nil
	}
	if isFree {
		fix = replaceFix(f.Range(), fields)
		own.Unread = true // so that no rule reasons from its default
	}
	return help + remark, fix
}

// intendedRate returns the steps a second that a block asks for, under any engine's name.
func intendedRate(b *aegofile.Block, engine *schema.Values) float64 {
	for _, f := range b.Fields {
		foreign := schema.EquivalentOf(f.Name)
		if foreign == nil || !foreign.IsStepLength || engine.Entry("fixedHz").Field != nil {
			continue
		}
		if rate, isValid := foreign.Convert(f.Value.Number); isValid {
			return rate
		}
	}
	return engine.Number("fixedHz")
}
