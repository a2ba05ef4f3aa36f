package simulate

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/aego-tools/aego/internal/tolerance"
	"github.com/aego-tools/aego/internal/words"
	"github.com/aego-tools/aego/schema"
	"github.com/aego-tools/aego/simulate/clock"
	"github.com/aego-tools/aego/simulate/trace"
)

// A Budget bounds what a run may drop and lose, and how it may feel. A nil field sets no bound.
type Budget struct {
	Dropped   *int64   // ticks
	Lost      *float64 // seconds
	LostShare *float64 // of the wall time: 0.001 is 0.1%
	Stutter   *float64 // the highest Summary.StutterRate
	Frame     *float64 // the seconds of the longest frame that is not paused
	Stalls    *int64   // frames left out by Config.Stall
	MinFPS    *float64 // the lowest average frame rate
	MinLowFPS *float64 // the lowest 1% low
	MinFrames *int64   // the fewest frames that must be replayed
	// AllowDoubts lets a result pass although it has doubts.
	AllowDoubts bool
}

// BudgetOf returns the budget in the values of a scenario file. Check the file
// first: a limit that is not valid is left out.
func BudgetOf(scenario *schema.Values) Budget {
	b := Budget{AllowDoubts: scenario.Bool("allowDoubts")}
	for _, kind := range bounds {
		e := scenario.Child("budget").Entry(kind.name)
		if e == nil || e.Field == nil || e.Unread {
			continue
		}
		text := e.Value.Text
		if e.Setting.IsNumeric() {
			text = strconv.FormatFloat(e.Value.Number, 'f', -1, 64)
		}
		_ = kind.set(&b, text) // the schema has refused all that this would
	}
	return b
}

// Set takes a limit by its name in a scenario, such as "maxLost", and its value as
// a flag gives it, such as "50ms" or "0.1%".
func (b *Budget) Set(name, value string) error {
	for _, kind := range bounds {
		if kind.name == name {
			return kind.set(b, value)
		}
	}
	return fmt.Errorf("a budget has no limit %q; the limits are %s", name,
		strings.Join(schema.Scenario().Block("budget").SettingNames(), ", "))
}

// A Limit is one bound of a budget, and how a run did against it. Times are seconds, and
// so is a share of the wall time.
type Limit struct {
	Name         string // as in a scenario
	Limit, Value float64
	OK           bool
	// Asked and Got are Limit and Value in words, such as "at most 2 stalls" and "1 stall".
	Asked, Got string
	// Breach says by how much it is broken, and where. It is empty if OK.
	Breach string
}

// Limits holds a summary to each bound that is set.
func (b Budget) Limits(s Summary) []Limit {
	var limits []Limit
	for _, kind := range bounds {
		limit := kind.limit(b, s)
		if limit == nil {
			continue
		}
		l := Limit{Name: kind.name, Limit: *limit, Value: kind.value(s)}
		l.Asked = "at most " + kind.say(l.Limit)
		l.Got = kind.say(l.Value)
		l.OK = !tolerance.IsOver(l.Value, limit)
		if kind.isFloor {
			l.Asked = kind.say(l.Limit) + " or more"
			l.OK = !tolerance.IsUnder(l.Value, limit)
		}
		if !l.OK {
			l.Breach = kind.breach(l, b, s)
		}
		limits = append(limits, l)
	}
	return limits
}

// Breaches says, in a sentence for each bound that s exceeds, by how much and in which frames.
// No breach is not yet a pass: see [Budget.Judge].
func (b Budget) Breaches(s Summary) []string {
	var breaches []string
	for _, l := range b.Limits(s) {
		if !l.OK {
			breaches = append(breaches, l.Breach)
		}
	}
	return breaches
}

// A Verdict is how a result did against a budget.
type Verdict int

// The verdicts. Only InBudget is a pass.
const (
	NoBudget   Verdict = iota // no bound is set
	InBudget                  // every bound is kept
	OverBudget                // a bound is exceeded, with doubts or without
	InDoubt                   // every bound is kept, but by figures that may not be the game's
)

// Judge holds a result to the budget. A result with doubts can break a budget,
// but passes only if the budget allows doubts.
func (b Budget) Judge(r Result) Verdict {
	switch {
	case !b.HasLimits():
		return NoBudget
	case b.Breaches(r.Summary) != nil:
		return OverBudget
	case len(r.Doubts)+len(b.Doubts(r)) > 0 && !b.AllowDoubts:
		return InDoubt
	}
	return InBudget
}

// Short is the kind of a budget's own doubt.
const Short = "short"

// Doubts returns a doubt if a result has too few running frames for this budget to mean anything.
func (b Budget) Doubts(r Result) []trace.Doubt {
	const fewestFrames, shortestTime = 100, 1
	s := r.Summary
	running := s.Frames - s.PausedFrames
	judgesRate := b.MinFPS != nil || b.MinLowFPS != nil || b.Stutter != nil || b.LostShare != nil
	var message string
	switch {
	case !b.HasLimits() || r.Trace.IsPattern():
		return nil
	case running == 0:
		message = "the game is paused in every frame, so no limit could be broken; record it while it runs"
	case judgesRate && (running < fewestFrames || s.ratedTime()+tolerance.Slack < shortestTime):
		message = fmt.Sprintf("a rate or a share is judged on only %s, in %s; it takes %d and %d s, so record for longer, or leave less out",
			words.Plural(running, "running frame"), clock.FormatDuration(s.ratedTime()), fewestFrames, shortestTime)
	default:
		return nil
	}
	return []trace.Doubt{{Kind: Short, Message: message}}
}

// HasLimits reports whether any bound is set.
func (b Budget) HasLimits() bool { return b != Budget{AllowDoubts: b.AllowDoubts} }

// Check refuses a bound that is negative or NaN.
func (b Budget) Check() error {
	for _, field := range []struct {
		name, what string
		limit      *float64
	}{
		{"Budget.Dropped", "a number of ticks", asFloat(b.Dropped)},
		{"Budget.Lost", "a number of seconds", b.Lost},
		{"Budget.LostShare", "a share of the wall time", b.LostShare},
		{"Budget.Stutter", "a number of milliseconds a second", b.Stutter},
		{"Budget.Frame", "a number of seconds", b.Frame},
		{"Budget.Stalls", "a number of frames", asFloat(b.Stalls)},
		{"Budget.MinFPS", "a number of frames a second", b.MinFPS},
		{"Budget.MinLowFPS", "a number of frames a second", b.MinLowFPS},
		{"Budget.MinFrames", "a number of frames", asFloat(b.MinFrames)},
	} {
		if field.limit != nil && (*field.limit < 0 || math.IsNaN(*field.limit)) {
			return fmt.Errorf("%s is %g; it must be %s, 0 or more", field.name, *field.limit, field.what)
		}
	}
	return nil
}
