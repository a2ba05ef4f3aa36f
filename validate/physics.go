package validate

import (
	"fmt"
	"maps"
	"slices"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/schema"
	"github.com/aego-tools/aego/validate/internal/suggest"
)

// This file checks the collision layers. A layer's field in `collide` is its collision rule.

func (c *checker) checkPhysics(v *schema.Values) {
	for _, name := range v.Declared(schema.Layer) {
		c.checkUnique(schema.Layer, name)
	}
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
		c.checkUnique(collisionRule, layer)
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
	ruleOf := c.soundCollisionRules(v)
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

// soundCollisionRules returns the first collision rule of each declared layer. It
// leaves out one with a bad item, since that may be the very layer that it seems to omit.
func (c *checker) soundCollisionRules(v *schema.Values) map[string]*schema.Entry {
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
	list := othersRule.Value
	edit := suggest.Insertion(list.Range.Start+len("["), layer)
	if n := len(list.Items); n > 0 {
		edit = suggest.Insertion(list.Items[n-1].Range.End, ", "+layer)
	}
	d := ruleOneSidedCollision.At(other.Range,
		fmt.Sprintf("`%s` lists `%s`, but the rule of `%[2]s` leaves `%[1]s` out, so they never collide", layer, other.Text),
		fmt.Sprintf("add `%s` to the rule of `%s`, or remove `%[2]s` here", layer, other.Text))
	d.Related = related(othersRule.Range(), "this rule leaves it out")
	d.Fix = suggest.Fix(fmt.Sprintf("Add `%s` to `%s`", layer, other.Text), edit)
	c.report(d)
}
