package validate

import (
	"fmt"
	"slices"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/schema"
)

func (c *checker) physics(v *schema.Values) {
	for _, name := range v.Declared(schema.Layer) {
		c.unique(schema.Layer, name)
	}
}

func (c *checker) collide(v *schema.Values) {
	rules := map[string]*schema.Entry{}
	layers := c.scope(schema.Layer)
	for _, e := range v.Entries {
		key := &aegofile.Value{Kind: aegofile.Name, Text: e.Name, Raw: e.Name, Range: e.Field.NameRange}
		if e.Field.Value.Kind == aegofile.Invalid {
			continue
		}
		c.declared(schema.Layer, key)
		c.unique("collision rule for", key)
		if !e.Unread {
			c.references(e)
			if rules[e.Name] == nil && layers.has[e.Name] {
				rules[e.Name] = e
			}
		}
	}
	lists := map[[2]string]bool{}
	for name, e := range rules {
		if len(e.Value.Items) < len(e.Field.Value.Items) || slices.ContainsFunc(e.Value.Items, func(item *aegofile.Value) bool { return !layers.has[item.Text] }) {
			delete(rules, name) // what it omits may be what is misspelt
		}
		for _, item := range e.Value.Items {
			lists[[2]string{name, item.Text}] = true
		}
	}
	for _, e := range v.Entries {
		for _, item := range e.Value.Items {
			if back := [2]string{item.Text, e.Name}; rules[e.Name] == e && rules[item.Text] != nil && !lists[back] {
				lists[back] = true // reported
				c.oneSided(e.Name, item, rules[item.Text].Field)
			}
		}
	}
}

func (c *checker) oneSided(layer string, other *aegofile.Value, rule *aegofile.Field) {
	edit := insertion(rule.Value.Range.Start+1, layer)
	if items := rule.Value.Items; len(items) > 0 {
		edit = insertion(items[len(items)-1].Range.End, ", "+layer)
	}
	c.report(aegofile.Diagnostic{
		Rule: "one-sided-collision", Severity: aegofile.Warning, Range: other.Range,
		Message: fmt.Sprintf("`%s` lists `%s`, but the rule of `%[2]s` leaves `%[1]s` out, so they never collide", layer, other.Text),
		Help:    fmt.Sprintf("add `%s` to the rule of `%s`, or remove `%[2]s` here", layer, other.Text),
		Related: related(rule.Range(), "this rule leaves it out"),
		Fix:     &aegofile.Fix{Title: fmt.Sprintf("Add `%s` to `%s`", layer, other.Text), Edits: []aegofile.Edit{edit}},
	})
}
