package validate

import (
	"path/filepath"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/schema"
	"github.com/aego-tools/aego/simulate/clock"
	"github.com/aego-tools/aego/simulate/trace"
)

// This file checks what a scenario says of its frames and its budget.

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
