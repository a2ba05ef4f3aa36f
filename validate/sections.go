package validate

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/schema"
	"github.com/aego-tools/aego/simulate/clock"
	"github.com/aego-tools/aego/validate/internal/suggest"
)

// This file says which check each section has, and holds those that are short.

// sectionRules holds, by [sectionKey], the checks that look at several settings
// of a section at once. Each runs only if the file has the section.
var sectionRules = map[string]func(*checker, *schema.Values){
	"project":         (*checker).checkProject,
	"engine":          (*checker).checkEngine,
	"input":           (*checker).checkInput,
	"input.action":    (*checker).checkAction,
	"input.context":   (*checker).checkContext,
	"input.axes.AXIS": (*checker).checkAxis,
	"physics":         (*checker).checkPhysics,
	"physics.collide": (*checker).checkCollide,
	"animation.event": (*checker).checkAnimationEvent,
	"update":          (*checker).checkUpdate,
	"lint":            (*checker).checkLint,
	"scenario":        (*checker).checkScenario,
	"coroutine":       (*checker).checkCoroutine,
}

// sectionKey is a section's dotted path from its root, or the name of a root.
func sectionKey(s *schema.Section) string { return cmp.Or(s.Key(), s.Name) }

var ruleSlowSimulation = aegofile.Rule{
	Name: "slow-simulation", Severity: aegofile.Warning,
	Summary: "The `engine` settings together make the game run slow above 30 frames a second.",
	Detail: "Below max(fixedHz / maxFixedSteps, 1 / maxFrameDelta) frames a second, the simulation falls behind. " +
		"The engine never checks this.",
	Wrong: example("engine { fixedHz=240 }"),
	Right: example("engine { fixedHz=240 maxFixedSteps=8 }"),
}

const (
	// playableDelta is the length of a frame at clock.PlayableFPS, rounded up.
	playableDelta = "0.034"
	// stepTolerance keeps a rounding error from tipping a value that is exactly at a limit.
	stepTolerance = 1e-12
)

// checkEngine checks the clock's settings together, which the engine never does.
func (c *checker) checkEngine(v *schema.Values) {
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
	culprit := cmp.Or(raises[0].entry.Field, hz.Field)

	var fields []string
	var edits []aegofile.Edit
	for _, raise := range raises {
		fields = append(fields, "`"+raise.entry.Name+"="+raise.literal+"`")
		added, _ := raise.entry.Assign(c.file, raise.literal) // it fails only where there is no block
		edits = append(edits, added...)
	}
	d := ruleSlowSimulation.At(culprit.Range(),
		fmt.Sprintf("with these settings the simulation runs slow below %.4g frames a second", limits.LowestFullSpeed(1)),
		fmt.Sprintf("%s keeps full speed down to %d frames a second", strings.Join(fields, " with "), clock.PlayableFPS))
	d.Fix = suggest.Fix("Set "+strings.Join(fields, " and "), edits...)
	c.report(d)
}

// An assignment is a new value for a setting.
type assignment struct {
	entry   *schema.Entry
	literal string
}

var ruleMissingKey = aegofile.Rule{
	Name: "missing-key", Severity: aegofile.Error,
	Summary: "`update` has a `url` but no `publicKey`.",
	Wrong:   example(`update { url="https://example.com" }`),
	Right:   example(`update { url="https://example.com" publicKey="KEY" }`),
}

func (c *checker) checkUpdate(v *schema.Values) {
	url := v.Entry("url")
	key := v.Entry("publicKey")
	mayHaveKey := key.Value.Text != "" || key.Unread || v.Block().Damaged
	if url.Value.Text == "" || mayHaveKey {
		return
	}
	c.report(ruleMissingKey.At(url.Field.Range(),
		"`url` is set without a `publicKey`"+c.refusal(),
		"add the key that updates are signed for, or remove `url`"))
}

var ruleBuiltInEvent = aegofile.Rule{
	Name: "built-in-event", Severity: aegofile.Warning,
	Summary: "An animation event tries to change `Footstep` or `Hit`, which are built in.",
	Wrong:   example(`animation { event "Hit" payload=int {} }`),
	Right:   example(`animation { event "Damage" payload=int {} }`),
}

func (c *checker) checkAnimationEvent(v *schema.Values) {
	name := v.Name()
	payload := v.Entry("payload")
	if name == nil || payload.Unread {
		return
	}
	builtIn := schema.BuiltInPayload(name.Text)
	if builtIn == "" || builtIn == payload.Value.Text {
		return
	}
	message := fmt.Sprintf("`%s` is built in with the payload `%s`, and the engine keeps it that way", name.Text, builtIn)
	d := ruleBuiltInEvent.At(name.Range, message, "give your event another name")
	d.Fix = suggest.Remove(c.file, v.Block().Range(), "the event")
	c.report(d)
}

var ruleUnknownRule = aegofile.Rule{
	Name: "unknown-rule", Severity: aegofile.Warning,
	Summary: "`lint` ignores a rule that does not exist.",
	Wrong:   example(`lint { ignore=["slow-simulaton"] }`),
	Right:   example(`lint { ignore=["slow-simulation"] }`),
}

func (c *checker) checkLint(v *schema.Values) {
	for _, item := range v.Entry("ignore").Value.Items {
		if slices.Contains(RuleNames(), item.Text) || c.full() {
			continue
		}
		message := "there is no rule " + excerpt(item.Text) + ", so this mutes nothing"
		d := ruleUnknownRule.At(item.Range, message, "`explain` lists the rules")
		if near := schema.Guess(item.Text, RuleNames()); near != "" {
			d.Help = didYouMean(near)
			d.Fix = suggest.Whole(item).Respell(near)
		}
		c.report(d)
	}
}
