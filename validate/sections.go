package validate

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/internal/words"
	"github.com/aego-tools/aego/schema"
)

// This file says which check each section has, and holds those that are short.

// sectionRules holds, by [sectionKey], the checks that look at several settings
// of a section at once. Each runs only if the file has the section.
var sectionRules = map[string]func(*checker, *schema.Values){
	"project":          (*checker).checkProject,
	"engine":           (*checker).checkEngine,
	"input":            (*checker).checkInput,
	"input.action":     (*checker).checkAction,
	"input.context":    (*checker).checkContext,
	"input.axes.AXIS":  (*checker).checkAxis,
	"physics":          (*checker).checkPhysics,
	"physics.collide":  (*checker).checkCollide,
	"animation.event":  (*checker).checkAnimationEvent,
	"defaults.display": (*checker).checkFrameLimit,
	"update":           (*checker).checkUpdate,
	"lint":             (*checker).checkLint,
	"scenario":         (*checker).checkScenario,
	"machine":          (*checker).checkMachine,
	"coroutine":        (*checker).checkCoroutine,
}

// sectionKey is a section's dotted path from its root, or the name of a root.
func sectionKey(s *schema.Section) string { return cmp.Or(s.Key(), s.Name) }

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
	if name == nil || payload.Unread || payload.Field == nil {
		return
	}
	builtIn := schema.BuiltInPayload(name.Text)
	if builtIn == "" || builtIn == payload.Field.Value.Text {
		return
	}
	message := fmt.Sprintf("`%s` is built in with the payload `%s`, and the engine keeps it that way", name.Text, builtIn)
	d := ruleBuiltInEvent.At(name.Range, message, "give your event another name")
	d.Fix = c.removeFix(v.Block().Range(), "the event")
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
		message := "there is no rule " + words.Excerpt(item.Text) + ", so this mutes nothing"
		d := ruleUnknownRule.At(item.Range, message, "`explain` lists the rules")
		if near := words.Guess(item.Text, RuleNames()); near != "" {
			d.Help = didYouMean(near)
			d.Fix = wholeText(item).replaceWith(near)
		}
		c.report(d)
	}
}
