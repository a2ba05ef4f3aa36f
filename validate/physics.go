package validate

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/schema"
)

// This file checks the solver and the collision layers. A layer's field in `collide` is its collision rule.

func (c *checker) checkPhysics(v *schema.Values) {
	for _, name := range v.Declared(schema.Layer) {
		c.checkUnique(nil, schema.Layer, name)
	}
	c.checkContactHertz(v)
}

var ruleCappedContactHertz = aegofile.Rule{
	Name: "capped-contact-hertz", Severity: aegofile.Warning, Varies: true, MayBeInfo: true,
	Summary: "`contactHertz` is above substeps x fixedHz / 4, so the solver uses that figure instead.",
	Detail:  "It is an info if only the default is above it.",
	Wrong:   example("physics { contactHertz=120 }"),
	Right:   example("physics { contactHertz=120 substeps=8 }"),
}

func (c *checker) checkContactHertz(physics *schema.Values) {
	const substepsPerCycle = 4
	hertz := physics.Entry("contactHertz")
	substeps := physics.Entry("substeps")
	rate := c.root.Child("engine").Entry("fixedHz")
	most := substeps.Value.Number * rate.Value.Number / substepsPerCycle
	looksLikeStepLength := rate.Value.Number < 1 // that has a diagnostic of its own
	if float32(hertz.Value.Number) <= float32(most) || hertz.Unread || substeps.Unread || rate.Unread || looksLikeStepLength {
		return
	}
	used := aegofile.FormatNumber(math.Floor(most*1e3) / 1e3)
	help := "write `contactHertz=" + used + "` in `physics`, which is what the game runs with"
	if needed := math.Ceil(hertz.Value.Number * substepsPerCycle / rate.Value.Number); needed <= substeps.Setting.Limits.Max {
		help += fmt.Sprintf("; or, for stiffer contacts at more cost, `substeps=%g`", needed)
	}
	limit := fmt.Sprintf("so the solver uses %s: it allows substeps x fixedHz / 4, here %g x %g / 4", used, substeps.Value.Number, rate.Value.Number)
	if hertz.Field == nil || hertz.Field.Value.Number == 0 {
		message := fmt.Sprintf("the default `contactHertz`, %g, is too high for this, %s", hertz.Value.Number, limit)
		d := ruleCappedContactHertz.At(cmp.Or(substeps.Field, rate.Field).Range(), message, help)
		d.Severity = aegofile.Info
		c.report(d)
		return
	}
	d := ruleCappedContactHertz.At(hertz.Field.Range(), "`contactHertz` is too high, "+limit, help)
	d.Fix = replaceFix(hertz.Field.Value.Range, used)
	c.report(d)
}

// collisionRule is what a field of `collide` declares, worded to precede its layer.
const collisionRule schema.Target = "collision rule for"

func (c *checker) checkCollide(v *schema.Values) {
	for _, e := range v.Entries {
		if e.Field.Value.Kind == aegofile.Invalid {
			continue
		}
		layer := &aegofile.Value{Kind: aegofile.Name, Text: e.Name, Raw: e.Name, Range: e.Field.NameRange}
		c.checkDeclared(schema.Layer, layer)
		c.checkUnique(nil, collisionRule, layer)
		if !e.Unread {
			c.checkReferences(e)
		}
	}
	c.checkBothSides(v)
}

var ruleOneSidedCollision = aegofile.Rule{
	Name: "one-sided-collision", Severity: aegofile.Warning,
	Summary: "One layer lists another whose own rule leaves it out, so they never collide.",
	Wrong:   example("physics { layers=[A, B] collide { A=[B] B=[B] } }"),
	Right:   example("physics { layers=[A, B] collide { A=[B] B=[B, A] } }"),
}

// checkBothSides finds layers that list another which does not list them.
func (c *checker) checkBothSides(v *schema.Values) {
	type listing struct{ owner, listed string }
	ruleOf := c.validCollisionRules(v)
	listings := map[listing]bool{}
	for layer, e := range ruleOf {
		for _, other := range e.Value.Items {
			listings[listing{owner: layer, listed: other.Text}] = true
		}
	}
	for _, e := range v.Entries {
		if ruleOf[e.Name] != e {
			continue
		}
		for _, other := range e.Value.Items {
			reverse := listing{owner: other.Text, listed: e.Name}
			if ruleOf[other.Text] != nil && !listings[reverse] {
				c.reportOneSided(e.Name, other, ruleOf[other.Text].Field)
				listings[reverse] = true // so that it is reported once
			}
		}
	}
}

// validCollisionRules returns the first collision rule of each declared layer. It
// leaves out one with a bad item, since that may be the very layer that it seems to omit.
func (c *checker) validCollisionRules(v *schema.Values) map[string]*schema.Entry {
	layers := c.scopeOf(schema.Layer)
	ruleOf := map[string]*schema.Entry{}
	for _, e := range v.Entries {
		if !e.Unread && layers.has[e.Name] && ruleOf[e.Name] == nil {
			ruleOf[e.Name] = e
		}
	}
	isUndeclared := func(item *aegofile.Value) bool { return !layers.has[item.Text] }
	maps.DeleteFunc(ruleOf, func(_ string, e *schema.Entry) bool {
		return hasUnreadItems(e) || slices.ContainsFunc(e.Value.Items, isUndeclared)
	})
	return ruleOf
}

func (c *checker) reportOneSided(layer string, other *aegofile.Value, othersRule *aegofile.Field) {
	d := ruleOneSidedCollision.At(other.Range,
		fmt.Sprintf("`%s` lists `%s`, but the rule of `%[2]s` leaves `%[1]s` out, so they never collide", layer, other.Text),
		fmt.Sprintf("add `%s` to the rule of `%s`, or remove `%[2]s` here", layer, other.Text))
	d.Related = related(othersRule.Range(), "this rule leaves it out")
	d.Fix = unsafeFix(fmt.Sprintf("Add `%s` to `%s`", layer, other.Text), appendItem(othersRule.Value, layer))
	c.report(d)
}
