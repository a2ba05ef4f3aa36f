package validate

import (
	"fmt"
	"slices"
	"strings"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/internal/words"
	"github.com/aego-tools/aego/schema"
)

// This file checks actions, for what the engine accepts but gives no effect.

// The engine's own context, which opens its settings.
const (
	settingsKey      = "Key.F10"
	settingsPriority = 1000
)

// actionExample returns a project whose one action, Jump, has those fields.
func actionExample(fields string) string {
	return example("input version=2 { action { " + fields + " } context { name=Play actions=[Jump] } }")
}

func (c *checker) checkAction(v *schema.Values) {
	actionType := ""
	if !v.Entry("type").Unread {
		actionType = v.Text("type")
	}
	for _, binding := range v.Entry("bind").Value.Items {
		if c.full() {
			return
		}
		c.checkBinding(binding, actionType)
		if key, isBound := findControl(binding, settingsKey); isBound {
			c.checkSettingsKey(key, v.Text("name"))
		}
	}
	c.checkFieldsAreRead(v, actionType)
}

var ruleUnreadField = aegofile.Rule{
	Name: "unread-field", Severity: aegofile.Warning,
	Summary: "An action has a field that its type or its interaction does not read.",
	Detail: "Only `pointerDelta` reads `sensitivity`. `button` and `pointer` do not read `smoothing`. " +
		"Only `hold`, `tap` and `doubleTap` read `time`.",
	Wrong: actionExample("name=Jump time=0.5"),
	Right: actionExample("name=Jump time=0.5 interaction=hold"),
}

// checkFieldsAreRead reports the fields that an action does not read. A field at its default is harmless.
func (c *checker) checkFieldsAreRead(v *schema.Values, actionType string) {
	if v.Block().Damaged {
		return
	}
	ofType := "an action of type `" + actionType + "`"
	if actionType != "" && actionType != "pointerDelta" && v.Number("sensitivity") != 1 {
		help := "remove it; only `type=pointerDelta` has a sensitivity"
		if strings.HasPrefix(actionType, "axis") {
			help = fmt.Sprintf("remove it; to scale an axis, add `scale=%g` to its bindings", v.Number("sensitivity"))
		}
		c.reportUnreadField(v.Entry("sensitivity"), ofType, help)
	}
	if (actionType == "button" || actionType == "pointer") && v.Number("smoothing") != 0 {
		c.reportUnreadField(v.Entry("smoothing"), ofType, "remove it; only `axis1`, `axis2` and `pointerDelta` are smoothed")
	}
	interaction := v.Entry("interaction")
	if !interaction.Unread && !schema.TakesTime(interaction.Value.Text) && v.Number("time") != 0 {
		c.reportUnreadField(v.Entry("time"), "the interaction `"+interaction.Value.Text+"`",
			"set `interaction` to `hold`, `tap` or `doubleTap`, or remove it")
	}
}

func (c *checker) reportUnreadField(e *schema.Entry, reader, help string) {
	d := ruleUnreadField.At(e.Field.Range(), fmt.Sprintf("%s does not read `%s`, so it has no effect", reader, e.Name), help)
	d.Fix = c.removeFix(e.Field.Range(), "`"+e.Name+"`")
	c.report(d)
}

var ruleReservedKey = aegofile.Rule{
	Name: "reserved-key", Severity: aegofile.Warning,
	Summary: "An action is bound to F10, which the built-in `Settings` context takes first.",
	Detail: "That context has priority 1000, and consumes. " +
		"The rule does not apply to a project that declares its own `Settings` or `ToggleSettings`.",
	Wrong: actionExample(`name=Jump bind=["Key.F10"]`),
	Right: actionExample(`name=Jump bind=["Key.F9"]`),
}

// findControl looks for a control in a binding.
func findControl(binding *aegofile.Value, control string) (substring, bool) {
	for _, word := range wordsOf(binding) {
		names := controlsOf(word)
		if i := slices.IndexFunc(names, func(name substring) bool { return name.Text == control }); i >= 0 {
			return names[i], true
		}
	}
	return substring{}, false
}

// checkSettingsKey reports the settings key in a binding of that action, which is "" for a version 1 axis.
func (c *checker) checkSettingsKey(key substring, action string) {
	hasOwn := c.scopeOf(schema.Context).has[schema.SettingsContext] ||
		c.scopeOf(schema.Action).has[schema.SettingsAction] || c.scopeOf(schema.Axis).has[schema.SettingsAction]
	if hasOwn || c.prioritiesOfActions()[action] > settingsPriority {
		return
	}
	c.report(ruleReservedKey.At(key.Range(),
		"the built-in `Settings` context takes F10 first, so this binding never gets it",
		"bind another key"))
}

// prioritiesOfActions returns, for each action that a context lists, the highest priority of those.
func (c *checker) prioritiesOfActions() map[string]float64 {
	if c.topPriority != nil {
		return c.topPriority
	}
	c.topPriority = map[string]float64{}
	for _, context := range contextsOf(c.root.Child("input")) {
		for _, action := range context.Entry("actions").Value.Items {
			if top, isListed := c.topPriority[action.Text]; !isListed || context.Number("priority") > top {
				c.topPriority[action.Text] = context.Number("priority")
			}
		}
	}
	return c.topPriority
}

func contextsOf(input *schema.Values) []*schema.Values {
	return slices.DeleteFunc(slices.Clone(input.Children), func(v *schema.Values) bool { return v.Section.Declares != schema.Context })
}

var ruleUnlistedAction = aegofile.Rule{
	Name: "unlisted-action", Severity: aegofile.Warning, Varies: true, MayBeInfo: true,
	Summary: "No context lists an action, so it never fires.",
	Detail:  "It is an info in a native project, whose modules may add contexts.",
	Wrong:   example("input version=2 { action { name=Jump } }"),
	Right:   example("input version=2 { stack=[Play] action { name=Jump } context { name=Play actions=[Jump] } }"),
}

func (c *checker) checkActionsAreListed(input *schema.Values) {
	contexts := contextsOf(input)
	if c.isMuted(ruleUnlistedAction) || input.Block().Damaged || c.scopeOf(schema.Context).incomplete || slices.ContainsFunc(contexts, c.mayHideAction) {
		return
	}
	for _, name := range input.Declared(schema.Action) {
		if _, isListed := c.prioritiesOfActions()[name.Text]; !isListed && name.Text != schema.SettingsAction && !c.full() {
			c.reportUnlistedAction(name, contexts)
		}
	}
}

// mayHideAction reports whether a mistake in a context may hide an action that it was meant to list.
func (c *checker) mayHideAction(context *schema.Values) bool {
	actions := context.Entry("actions")
	isUndeclared := func(item *aegofile.Value) bool { return !c.scopeOf(schema.Action).has[item.Text] }
	isUnknown := func(f *aegofile.Field) bool { return context.Section.Setting(f.Name) == nil }
	return context.Block().Damaged || actions.Unread || hasUnreadItems(actions) ||
		slices.ContainsFunc(actions.Value.Items, isUndeclared) || slices.ContainsFunc(context.Block().Fields, isUnknown)
}

func (c *checker) reportUnlistedAction(name *aegofile.Value, contexts []*schema.Values) {
	message := fmt.Sprintf("no context lists the action %s, so it never fires", words.Excerpt(name.Text))
	d := ruleUnlistedAction.At(name.Range, message, "add it to the `actions` of a context, or remove it")
	if len(contexts) == 0 {
		d.Help = "add a `context { name=Gameplay actions=[...] }` that lists it, and `stack=[Gameplay]` to make that active"
	}
	if len(contexts) == 1 {
		only := contexts[0]
		if field := only.Entry("actions").Field; field != nil && field.Value.Kind == aegofile.List {
			d.Fix = unsafeFix("Add it to "+words.Excerpt(only.Text("name")), appendItem(field.Value, name.Raw))
		}
	}
	if c.root.Bool("native") {
		d.Severity = aegofile.Info
		d.Message += ", unless a module adds a context for it"
	}
	c.report(d)
}
