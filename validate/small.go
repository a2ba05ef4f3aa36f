package validate

import (
	"fmt"
	"slices"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/schema"
)

// The rules of the sections that have only one each.

func (c *checker) update(v *schema.Values) {
	if url, key := v.Entry("url"), v.Entry("publicKey"); url.Value.Text != "" && key.Value.Text == "" && !key.Unread && !v.Block().Damaged {
		c.report(aegofile.Diagnostic{
			Rule: "missing-key", Range: url.Field.Range(),
			Message: "`url` is set without a `publicKey`" + c.refusal(), Help: "add the key that updates are signed for, or remove `url`",
		})
	}
}

func (c *checker) event(v *schema.Values) {
	name, payload := v.Name(), v.Entry("payload")
	if name == nil || payload.Unread {
		return
	}
	if fixed := schema.BuiltInPayload(name.Text); fixed != "" && fixed != payload.Value.Text {
		c.report(aegofile.Diagnostic{
			Rule: "built-in-event", Severity: aegofile.Warning, Range: name.Range,
			Message: fmt.Sprintf("`%s` is built in with the payload `%s`, and the engine keeps it that way", name.Text, fixed),
			Help:    "give your event another name", Fix: c.removal("the event", v.Block().Range()),
		})
	}
}

func (c *checker) lint(v *schema.Values) {
	for _, item := range v.Entry("ignore").Value.Items {
		if slices.Contains(RuleNames(), item.Text) || c.full() {
			continue
		}
		d := aegofile.Diagnostic{
			Rule: "unknown-rule", Severity: aegofile.Warning, Range: item.Range,
			Message: "there is no rule " + q(item.Text) + ", so this mutes nothing", Help: "`explain` lists the rules",
		}
		if near := schema.Guess(item.Text, RuleNames()); near != "" {
			d.Help, d.Fix = "did you mean `"+near+"`?", respell(item, 0, len(item.Text), near)
		}
		c.report(d)
	}
}
