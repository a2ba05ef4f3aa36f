package validate

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/schema"
	"github.com/aego-tools/aego/simulate/clock"
	"github.com/aego-tools/aego/simulate/trace"
	"github.com/aego-tools/aego/validate/internal/suggest"
)

// This file checks a scenario against the clock model that it asks for, and what it says of its frames.

// scenarioExample puts a line inside a scenario.
func scenarioExample(line string) string { return aegofile.Enclose("scenario", line) + "\n" }

func (c *checker) checkScenario(v *schema.Values) {
	c.checkReplay(v)
	members := slices.DeleteFunc(v.All(), func(other *schema.Values) bool { return !isMember(other) })
	if len(members) > clock.MaxCast {
		firstExtra := members[clock.MaxCast].Block()
		message := fmt.Sprintf("the scenario has %d members, but the limit is %d", len(members), clock.MaxCast)
		c.report(schema.RuleOutOfRange.At(firstExtra.NameRange, message, "split it into several"))
		return
	}
	if v.Entry("model").Unread {
		return
	}
	model := schema.ScenarioModel(v)
	c.checkMembers(v, model)
	c.checkEvents(v, model)
}

func isMember(v *schema.Values) bool { return v.Section.Declares == schema.Member }

var ruleWrongModel = aegofile.Rule{
	Name: "wrong-model", Severity: aegofile.Error,
	Summary: "A scenario has a member that its model does not run.",
	Detail:  "Systems, scripts and coroutines belong to `aego`, and machines to `statement`.",
	Wrong:   scenarioExample(`model=unity script "Menu" {}`),
	Right:   scenarioExample(`model=aego script "Menu" {}`),
}

func (c *checker) checkMembers(v *schema.Values, model *clock.Model) {
	for _, member := range v.Children {
		if role := member.Section.Name; isMember(member) && !model.Runs(role) {
			c.report(ruleWrongModel.At(member.Block().NameRange,
				fmt.Sprintf("the %s model runs no %ss%s", model.Name, role, c.refusal()),
				fmt.Sprintf("they belong to the %s model, and a scenario has one model", clock.Running(role).Name)))
		}
	}
}

var ruleBadEvent = aegofile.Rule{
	Name: "bad-event", Severity: aegofile.Error,
	Summary: "An event of a scenario is malformed, or is not one of its model's.",
	Detail:  "An event is `WHEN:EVENT`, where WHEN is a frame (`30`) or a wall time (`2s`).",
	Wrong:   scenarioExample(`events=["30:puase"]`),
	Right:   scenarioExample(`events=["30:pause"]`),
}

func (c *checker) checkEvents(v *schema.Values, model *clock.Model) {
	cast := schema.ScenarioCast(v)
	for _, item := range v.Entry("events").Value.Items {
		if _, err := model.ParseCue(item.Text, cast); err != nil {
			when, event, _ := strings.Cut(item.Text, ":")
			name, _, _ := strings.Cut(event, "=")
			word := suggest.Word{In: item, Offset: len(when) + len(":"), Text: name}
			c.reportRefusedText(ruleBadEvent, err, word, model.EventNames(cast))
		}
	}
}

var ruleBadYield = aegofile.Rule{
	Name: "bad-yield", Severity: aegofile.Error,
	Summary: "A coroutine's yield is malformed.",
	Detail:  "The yields are `wait(SECONDS)`, `waitUnscaled(SECONDS)`, `frames(N)` and `fixed(N)`.",
	Wrong:   scenarioExample(`coroutine "Fuse" { yields=["wait 0.5"] }`),
	Right:   scenarioExample(`coroutine "Fuse" { yields=["wait(0.5)"] }`),
}

func (c *checker) checkCoroutine(v *schema.Values) {
	var names []string
	for _, form := range clock.Yields() {
		names = append(names, yieldName(form))
	}
	for _, item := range v.Entry("yields").Value.Items {
		if _, err := clock.ParseYield(item.Text); err != nil {
			c.reportRefusedText(ruleBadYield, err, suggest.Word{In: item, Text: yieldName(item.Text)}, names)
		}
	}
}

// yieldName returns the `wait` of `wait(0.5)`.
func yieldName(yield string) string {
	name, _, _ := strings.Cut(yield, "(")
	return name
}

// reportRefusedText reports a string that the clock refuses with err. word is the
// part of it that should be one of the names.
func (c *checker) reportRefusedText(rule aegofile.Rule, err error, word suggest.Word, names []string) {
	if c.full() {
		return
	}
	d := rule.At(word.In.Range, err.Error(), "see `explain "+rule.Name+"`")
	if near := schema.Nearest(word.Text, names); near != "" && near != word.Text {
		d.Help = didYouMean(near)
		d.Fix = word.Respell(near)
	}
	c.report(d)
}

var ruleBadReplay = aegofile.Rule{
	Name: "bad-replay", Severity: aegofile.Error,
	Summary: "A scenario's `traces`, `pattern`, `until` or `stall` gives no frames to replay.",
	Wrong:   scenarioExample(`traces=["boss.csv"] skip="10s" until="5s"`),
	Right:   scenarioExample(`traces=["boss.csv"] skip="10s" until="15s"`),
}

var ruleIdleLimit = aegofile.Rule{
	Name: "idle-limit", Severity: aegofile.Warning,
	Summary: "A budget has `maxStalls`, but without `stall` no frame is one.",
	Wrong:   scenarioExample(`budget { maxStalls=2 }`),
	Right:   scenarioExample(`stall="1s" budget { maxStalls=2 }`),
}

// given returns the field that gives a setting a valid value, or nil.
func given(v *schema.Values, name string) *aegofile.Field {
	if e := v.Entry(name); !e.Unread {
		return e.Field
	}
	return nil
}

func (c *checker) checkReplay(v *schema.Values) {
	c.checkTraces(v)
	c.checkPattern(v)
	c.checkWindow(v)
	if limit := given(v.Child("budget"), "maxStalls"); limit != nil && v.Entry("stall").Field == nil {
		c.report(ruleIdleLimit.At(limit.Range(), "without `stall` no frame is left out, so `maxStalls` can never be broken",
			"add `stall=\"1s\"` to the scenario, with the length of its shortest loading screen"))
	}
}

func (c *checker) reportReplay(at aegofile.Range, message, help string) {
	c.report(ruleBadReplay.At(at, message+c.refusal(), help))
}

func (c *checker) checkTraces(v *schema.Values) {
	items := v.Entry("traces").Value.Items
	if field := given(v, "traces"); field != nil && len(field.Value.Items) == 0 && len(items) == 0 {
		c.reportReplay(field.Range(), "`traces` is empty", "name a trace, or remove the field")
	}
	for _, item := range items {
		if !doublestar.ValidatePattern(filepath.ToSlash(item.Text)) {
			c.reportReplay(item.Range, excerpt(item.Text)+" is not a valid glob", "close each `[` and `{`, or write `?` in its place")
		}
	}
}

func (c *checker) checkPattern(v *schema.Values) {
	field := given(v, "pattern")
	if field == nil {
		return
	}
	if _, err := trace.Pattern(v.Text("pattern"), 0, 0); err != nil {
		c.report(ruleBadReplay.At(field.Value.Range, err.Error(), "see `explain scenario.pattern`"))
	}
	for _, name := range []string{"traces", "process", "column", "unit"} {
		if other := v.Entry(name).Field; other != nil {
			c.reportReplay(other.Range(), "`"+name+"` cannot be used with `pattern`", "remove one of them")
		}
	}
}

// checkWindow may ignore errors of parsing, since a value that is given is valid.
func (c *checker) checkWindow(v *schema.Values) {
	skip, _ := clock.ParseTime(v.Text("skip"))
	until, _ := clock.ParseTime(v.Text("until"))
	if field := given(v, "until"); field != nil && until <= skip {
		c.reportReplay(field.Range(), "`until` leaves no frames", "give a time after `skip`; both count from the start of the trace")
	}
	stall, _ := clock.ParseDuration(v.Text("stall"))
	if field := given(v, "stall"); field != nil && stall == 0 {
		c.reportReplay(field.Range(), "this would leave out every frame", "give the length of the shortest loading screen, such as \"1s\"")
	}
}
