package validate

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/internal/words"
	"github.com/aego-tools/aego/schema"
	"github.com/aego-tools/aego/simulate/clock"
	"github.com/aego-tools/aego/simulate/trace"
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
	Summary: "A scenario has a member, or a mode, that its model does not have.",
	Detail: "`aego` runs systems, scripts and coroutines; `wyrd` systems; `unity` scripts; and `statement` machines. " +
		"Pause modes, and the phases `input` and `render`, belong to `aego`.",
	Wrong: scenarioExample(`model=wyrd script "Menu" {}`),
	Right: scenarioExample(`model=aego script "Menu" {}`),
}

func (c *checker) checkMembers(v *schema.Values, model *clock.Model) {
	for _, member := range v.Children {
		switch role := member.Section.Name; {
		case !isMember(member):
		case !model.Runs(role):
			c.report(ruleWrongModel.At(member.Block().NameRange,
				fmt.Sprintf("the %s model runs no %ss%s", model.Name, role, c.refusal()),
				fmt.Sprintf("they belong to %s, and a scenario has one model", clock.ModelsThatRun(role))))
		default:
			c.checkMode(member.Entry("phase"), model)
			c.checkMode(member.Entry("pause"), model)
		}
	}
}

// checkMode checks that the model has a member's phase or pause mode. e is nil if the member has none.
func (c *checker) checkMode(e *schema.Entry, model *clock.Model) {
	if e == nil || model.TakesMode(e.Value.Text) {
		return
	}
	d := ruleWrongModel.At(e.Field.Range(),
		fmt.Sprintf("the %s model has no `%s=%s`%s", model.Name, e.Name, e.Value.Text, c.refusal()),
		"remove it: it belongs to the "+clock.Default().Name+" model")
	d.Fix = c.removeFix(e.Field.Range(), "`"+e.Name+"`")
	c.report(d)
}

var ruleStateEnd = aegofile.Rule{
	Name: "state-end", Severity: aegofile.Error, Varies: true, MayBeInfo: true,
	Summary: "A state ends but has no `next`, or has a `next` that it never reaches.",
	Wrong:   scenarioExample(`machine "hero" { state "Attack" { after=18 } state "Idle" {} }`),
	Right:   scenarioExample(`machine "hero" { state "Attack" { after=18 next="Idle" } state "Idle" {} }`),
}

func (c *checker) checkMachine(machine *schema.Values) {
	states := slices.DeleteFunc(slices.Clone(machine.Children), isMember)
	if len(states) > clock.MaxStates {
		message := fmt.Sprintf("the machine has %d states, but the limit is %d", len(states), clock.MaxStates)
		c.report(schema.RuleOutOfRange.At(states[clock.MaxStates].Block().NameRange, message, "split it into several"))
		return
	}
	var names []string
	for _, state := range states {
		if name := state.Name(); name != nil {
			names = append(names, name.Text)
		}
	}
	for _, state := range states {
		c.checkStateEnd(state, names)
	}
}

// checkStateEnd checks how a state ends and what follows it. names are the machine's states.
func (c *checker) checkStateEnd(state *schema.Values, names []string) {
	next := state.Entry("next")
	ends := state.Number("after") > 0 || state.Number("afterTimer") > 0
	isUnread := func(e *schema.Entry) bool { return e.Unread }
	switch {
	case state.Block().Damaged || slices.ContainsFunc(state.Entries, isUnread):
	case next.Field == nil && ends:
		c.report(ruleStateEnd.At(state.Block().NameRange, "this state ends, but has no `next`"+c.refusal(), "add `next=`, with the state that follows"))
	case next.Field == nil:
	case !slices.Contains(names, next.Value.Text):
		message := "the machine has no state " + words.Excerpt(next.Value.Text) + c.refusal()
		d := ruleUndeclaredName.At(next.Value.Range, message, "declare it in this machine, with `state \"NAME\" {}`")
		if near := words.Guess(next.Value.Text, names); near != "" {
			d.Help = "did you mean " + words.Excerpt(near) + "?"
			d.Fix = wholeText(next.Value).replaceWith(near)
		}
		c.report(d)
	case !ends:
		d := ruleStateEnd.At(next.Field.Range(), "this state never ends, so `next` has no effect", "add `after=` or `afterTimer=`, or remove it")
		d.Severity = aegofile.Warning
		c.report(d)
	case state.Number("after") == 0 && !state.Bool("timer") && !c.hasTimerEvent():
		d := ruleStateEnd.At(state.Entry("afterTimer").Field.Range(), "nothing in this file starts the timer, so the state never ends",
			"add `timer=true`, unless `--at` or the trace starts it")
		d.Severity = aegofile.Info
		c.report(d)
	}
}

// hasTimerEvent reports whether one of the scenario's events may start or set a timer.
func (c *checker) hasTimerEvent() bool {
	return slices.ContainsFunc(c.root.Entry("events").Value.Items, func(cue *aegofile.Value) bool { return strings.Contains(cue.Text, ".timer") })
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
			word := substring{In: item, Offset: len(when) + len(":"), Text: name}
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
			c.reportRefusedText(ruleBadYield, err, substring{In: item, Text: yieldName(item.Text)}, names)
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
func (c *checker) reportRefusedText(rule aegofile.Rule, err error, word substring, names []string) {
	if c.full() {
		return
	}
	d := rule.At(word.In.Range, err.Error(), "see `explain "+rule.Name+"`")
	if near := words.Nearest(word.Text, names); near != "" && near != word.Text {
		d.Help = didYouMean(near)
		d.Fix = word.replaceWith(near)
	}
	c.report(d)
}

var ruleBadReplay = aegofile.Rule{
	Name: "bad-replay", Severity: aegofile.Error,
	Summary: "A scenario's `traces`, `pattern`, `args`, `timeout`, `until` or `stall` gives no frames to replay.",
	Wrong:   scenarioExample(`traces=["boss.csv"] skip="10s" until="5s"`),
	Right:   scenarioExample(`traces=["boss.csv"] skip="10s" until="15s"`),
}

var ruleIdleLimit = aegofile.Rule{
	Name: "idle-limit", Severity: aegofile.Warning,
	Summary: "A budget has `maxStalls`, but without `stall` no frame is one.",
	Wrong:   scenarioExample(`budget { maxStalls=2 }`),
	Right:   scenarioExample(`stall="1s" budget { maxStalls=2 }`),
}

// IsIgnoredText reports whether d, in a scenario, warns of a setting that would not count as it is written.
func IsIgnoredText(d aegofile.Diagnostic) bool {
	return d.Is(ruleIgnoredLabel, ruleIgnoredAttribute, ruleDuplicateField, ruleDuplicateSection, ruleIdleLimit, schema.RuleDroppedFraction)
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
	c.checkArgs(v)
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
			c.reportReplay(item.Range, words.Excerpt(item.Text)+" is not a valid glob", "close each `[` and `{`, or write `?` in its place")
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
	for _, name := range []string{"traces", "args", "process", "column", "unit"} {
		if other := v.Entry(name).Field; other != nil {
			c.reportReplay(other.Range(), "`"+name+"` cannot be used with `pattern`", "remove one of them")
		}
	}
}

func (c *checker) checkArgs(v *schema.Values) {
	args := v.Entry("args").Field
	if args != nil && v.Entry("traces").Field != nil {
		c.reportReplay(args.Range(), "`args` cannot be used with `traces`", "remove one of them; a scenario is one piece of play")
	}
	timeout, _ := clock.ParseDuration(v.Text("timeout"))
	if field := given(v, "timeout"); field != nil && timeout == 0 {
		c.reportReplay(field.Range(), "this would stop every run at once", "give the longest that a run may take, such as \"2m\"")
	}
}

// checkWindow checks that `skip`, `until` and `stall` leave some frames. The schema
// has validated their values, so parsing them cannot fail.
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
