package lsp

import (
	"fmt"
	"strings"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/schema"
	"github.com/aego-tools/aego/simulate/clock"
)

// hover describes the setting, version or section under the cursor.
func (d *document) hover(p queryParams) *hoverResult {
	offset := d.offset(p.Position)
	at := d.placeOf(offset)
	if at.section == nil {
		return nil
	}
	onField := at.field != nil && at.field.Range().Contains(offset)
	switch {
	case onField && at.setting() != nil:
		return d.hoverOver(at.field.Range(), describeSetting(at.setting(), d.client.hoverFormat))
	case onField && at.isVersion():
		return d.hoverOver(at.field.Range(), describeVersion(at.section, d.client.hoverFormat))
	case at.block.NameRange.Contains(offset):
		return d.hoverOver(at.block.NameRange, d.describeBlock(at))
	}
	return nil
}

func (d *document) hoverOver(r aegofile.Range, text string) *hoverResult {
	return &hoverResult{Contents: d.client.hoverFormat.content(text), Range: d.span(r)}
}

func (d *document) describeBlock(at place) string {
	kind := d.client.hoverFormat
	text := fmt.Sprintf("%s\n\n%s", kind.bold(at.section.Name), at.section.Doc)
	if engine, limits, ok := d.engine(); ok && engine.Block() == at.block {
		text += fmt.Sprintf("\n\n- A step is %s.\n- %s.\n- %s.",
			kind.bold(clock.FormatDuration(limits.Step)), capitalize(describeDrops(limits)), capitalize(describeFullSpeed(limits)))
	}
	return text
}

func capitalize(text string) string { return strings.ToUpper(text[:1]) + text[1:] }

func describeVersion(s *schema.Section, kind markupKind) string {
	const format = "%s\n\nThe version of the `%s` block's format. It is 1 if left out, and the newest is %d."
	return fmt.Sprintf(format, kind.bold(versionAttribute), s.Name, s.MaxVersion)
}

func describeSetting(s *schema.Setting, kind markupKind) string {
	text := fmt.Sprintf("%s\n\n%s\n\n- Type: %s\n- Default: %s", kind.bold(s.Key()), s.Doc, s.TypeDoc(), s.DefaultDoc())
	if limits := s.LimitsDoc(); limits != "" {
		text += "\n- Limits: " + limits
	}
	return text
}

// engine returns the file's engine section and the limits that it sets. It
// reports false if there is no such block, or a value of it cannot be used.
func (d *document) engine() (*schema.Values, clock.Limits, bool) {
	engine := d.values().Child("engine")
	if engine == nil || engine.Block() == nil {
		return nil, clock.Limits{}, false
	}
	limits := clock.AegoLimits(engine)
	for _, name := range []string{limits.StepSetting, limits.DeltaSetting, limits.StepsSetting} {
		if engine.Entry(name).Unread {
			return nil, clock.Limits{}, false
		}
	}
	return engine, limits, limits.Step <= clock.MaxDuration
}

// normalSpeed is the time scale that hovers and hints assume.
const normalSpeed = 1

func describeDrops(l clock.Limits) string {
	from := l.DropsFrom(normalSpeed)
	if from == 0 {
		return "no tick drops: frames are clamped first"
	}
	return "ticks drop from " + clock.FormatDuration(from)
}

func describeFullSpeed(l clock.Limits) string {
	return fmt.Sprintf("full speed down to %.4g fps", l.LowestFullSpeed(normalSpeed))
}

// inlayHints says what the engine's settings come to: a summary after the
// block's opening brace, and a hint after each field that sets a limit.
func (d *document) inlayHints(p queryParams) []inlayHint {
	hints := []inlayHint{}
	engine, limits, ok := d.engine()
	if !ok {
		return hints
	}
	visible := d.byteRange(p.Range)
	add := func(offset int, label string) {
		if visible.Contains(offset) {
			hints = append(hints, inlayHint{Position: d.position(offset), Label: label, PaddingLeft: true})
		}
	}
	summary := describeFullSpeed(limits)
	if engine.Entry(limits.StepsSetting).Field == nil { // no field can carry this hint
		summary += "; " + describeDrops(limits)
	}
	add(engine.Block().Open.End, summary)
	for _, f := range engine.Block().Fields {
		// Of repeated fields, only the one that the engine uses gets a hint.
		if label := limitHint(limits, f.Name); label != "" && engine.Entry(f.Name).Field == f {
			add(f.Range().End, label)
		}
	}
	return hints
}

// limitHint returns the hint for a setting, or "" if it sets none of the limits.
func limitHint(limits clock.Limits, setting string) string {
	switch setting {
	case limits.StepSetting:
		return clock.FormatDuration(limits.Step)
	case limits.StepsSetting:
		return describeDrops(limits)
	case limits.DeltaSetting:
		return fmt.Sprintf("clamps below %.4g fps", 1/limits.MaxDelta)
	}
	return ""
}
