package validate

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/schema"
	"github.com/aego-tools/aego/simulate/clock"
)

func (c *checker) scenario(v *schema.Values) {
	if members := v.All()[1:]; len(members) > clock.MaxCast {
		c.report(aegofile.Diagnostic{
			Rule: "out-of-range", Range: members[clock.MaxCast].Block().NameRange,
			Message: fmt.Sprintf("the scenario has %d members, but the limit is %d", len(members), clock.MaxCast), Help: "split it into several",
		})
		return
	}
	if v.Entry("model").Unread {
		return
	}
	model, cast := schema.ScenarioModel(v), schema.ScenarioCast(v)
	for _, child := range v.Children {
		if role := child.Section.Name; !model.Runs(role) {
			c.report(aegofile.Diagnostic{
				Rule: "wrong-model", Range: child.Block().NameRange,
				Message: fmt.Sprintf("the %s model runs no %ss%s", model.Name, role, c.refusal()),
				Help:    fmt.Sprintf("they belong to the %s model, and a scenario has one model", clock.Running(role).Name),
			})
		}
	}
	for _, item := range v.Entry("events").Value.Items {
		if _, err := model.ParseCue(item.Text, cast); err != nil {
			when, event, _ := strings.Cut(item.Text, ":")
			name, _, _ := strings.Cut(event, "=")
			c.badText("bad-event", item, err, len(when)+1, name, model.EventNames(cast))
		}
	}
}

func (c *checker) coroutine(v *schema.Values) {
	var names []string
	for _, form := range clock.Yields() {
		names = append(names, form[:strings.IndexByte(form, '(')])
	}
	for _, item := range v.Entry("yields").Value.Items {
		if _, err := clock.ParseYield(item.Text); err != nil {
			name, _, _ := strings.Cut(item.Text, "(")
			c.badText("bad-yield", item, err, 0, name, names)
		}
	}
}

// badText reports a string that the clock refuses. word, at that offset in it,
// should be one of the names.
func (c *checker) badText(rule string, item *aegofile.Value, err error, offset int, word string, names []string) {
	if c.full() {
		return
	}
	d := aegofile.Diagnostic{Rule: rule, Range: item.Range}
	if d.Message, d.Help, _ = strings.Cut(err.Error(), "; "); d.Help == "" {
		d.Help = "see `explain " + rule + "`"
	}
	if near := schema.Nearest(word, names); near != "" && near != word {
		d.Help = "did you mean `" + near + "`? Otherwise, " + d.Help
		d.Fix = respell(item, offset, len(word), near)
	}
	c.report(d)
}

// isMachineName holds for names that an event can address, in a cell of a trace too.
func isMachineName(name string) bool {
	return !strings.ContainsFunc(name, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_-.", r)
	}) &&
		!strings.HasPrefix(name, "-")
}
