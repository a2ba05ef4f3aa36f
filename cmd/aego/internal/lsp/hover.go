package lsp

import (
	"fmt"
	"strings"

	"github.com/aego-tools/aego/schema"
	"github.com/aego-tools/aego/simulate/clock"
)

func (d *document) hover(p queryParams) *hoverResult {
	offset := d.offset(p.Position)
	at := d.placeOf(offset)
	switch s := at.setting(); {
	case s != nil && at.field.Range().Contains(offset):
		return &hoverResult{markdown(describeSetting(s)), d.span(at.field.Range())}
	case at.section != nil && at.section.MaxVersion > 0 && at.inHeader && at.field != nil && at.field.Name == "version" && at.field.Range().Contains(offset):
		return &hoverResult{markdown(describeVersion(at.section)), d.span(at.field.Range())}
	case at.section != nil && at.block.NameRange.Contains(offset):
		text := fmt.Sprintf("**%s**\n\n%s", at.section.Name, at.section.Doc)
		if engine, limits, ok := d.engine(); ok && engine.Block() == at.block {
			text += fmt.Sprintf("\n\n- A step is **%s**.\n- %s.\n- %s.", clock.FormatDuration(limits.Step), capital(dropsFrom(limits)), capital(fullSpeed(limits)))
		}
		return &hoverResult{markdown(text), d.span(at.block.NameRange)}
	}
	return nil
}

func capital(text string) string { return strings.ToUpper(text[:1]) + text[1:] }

func describeVersion(s *schema.Section) string {
	return fmt.Sprintf("**version**\n\nThe version of the `%s` block's format. It is 1 if left out, and the newest is %d.", s.Name, s.MaxVersion)
}

func describeSetting(s *schema.Setting) string {
	text := fmt.Sprintf("**%s**\n\n%s\n\n- Type: %s\n- Default: %s", s.Key(), s.Doc, s.TypeDoc(), s.DefaultDoc())
	if limits := s.LimitsDoc(); limits != "" {
		text += "\n- Limits: " + limits
	}
	return text
}

// engine returns the clock that the file sets, unless a value of it cannot be read.
func (d *document) engine() (*schema.Values, clock.Limits, bool) {
	engine := d.values().Child("engine")
	if engine == nil || engine.Block() == nil {
		return nil, clock.Limits{}, false
	}
	limits := clock.AegoLimits(engine)
	unread := engine.Entry(limits.StepSetting).Unread || engine.Entry(limits.DeltaSetting).Unread || engine.Entry(limits.StepsSetting).Unread
	return engine, limits, !unread && limits.Step <= clock.MaxDuration
}

func dropsFrom(l clock.Limits) string {
	if l.DropsFrom(1) == 0 {
		return "no tick drops: frames are clamped first"
	}
	return "ticks drop from " + clock.FormatDuration(l.DropsFrom(1))
}

func fullSpeed(l clock.Limits) string {
	return fmt.Sprintf("full speed down to %.4g fps", l.LowestFullSpeed(1))
}

func (d *document) inlayHints(p queryParams) []inlayHint {
	hints := []inlayHint{}
	engine, limits, ok := d.engine()
	if !ok {
		return hints
	}
	add := func(offset int, label string) {
		if d.byteRange(p.Range).Contains(offset) {
			hints = append(hints, inlayHint{d.position(offset), label, true})
		}
	}
	summary := fullSpeed(limits)
	if engine.Entry(limits.StepsSetting).Field == nil {
		summary += "; " + dropsFrom(limits)
	}
	add(engine.Block().Open.End, summary)
	for _, f := range engine.Block().Fields {
		label := map[string]string{
			limits.StepSetting: clock.FormatDuration(limits.Step), limits.StepsSetting: dropsFrom(limits),
			limits.DeltaSetting: fmt.Sprintf("clamps below %.4g fps", 1/limits.MaxDelta),
		}[f.Name]
		if label != "" && engine.Entry(f.Name).Field == f {
			add(f.Range().End, label)
		}
	}
	return hints
}
