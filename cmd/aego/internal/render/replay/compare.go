package replay

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/aego-tools/aego/cmd/aego/internal/render/internal/jsonout"
	"github.com/aego-tools/aego/cmd/aego/internal/render/terminal"
	"github.com/aego-tools/aego/schema"
	"github.com/aego-tools/aego/simulate"
	"github.com/aego-tools/aego/simulate/trace"
)

// A Variant is one of several replays of a trace.
type Variant struct {
	Name     string
	Model    string
	Settings *schema.Values
	Summary  simulate.Summary
}

// measures are the figures in which replays of one trace can differ.
var measures = []struct {
	label string
	of    func(simulate.Summary) string
}{
	{"wall time", func(s simulate.Summary) string { return terminal.Duration(s.WallTime) }},
	{"real time", func(s simulate.Summary) string { return terminal.Duration(s.RealTime) }},
	{"game time", func(s simulate.Summary) string { return terminal.Duration(s.GameTime) }},
	{"fixed time", func(s simulate.Summary) string { return terminal.Duration(s.FixedTime) }},
	{"lost time", func(s simulate.Summary) string { return terminal.Duration(s.LostTime) }},
	{"steps run", func(s simulate.Summary) string { return terminal.Grouped(s.Ticks) }},
	{"ticks dropped", func(s simulate.Summary) string { return terminal.Grouped(s.Dropped) }},
	{"frames clamped", func(s simulate.Summary) string { return terminal.Grouped(s.ClampedFrames) }},
	{"frames with no step", func(s simulate.Summary) string { return terminal.Grouped(s.StepsHistogram[0]) }},
	{"most steps in a frame", func(s simulate.Summary) string { return terminal.Grouped(s.MaxSteps) }},
	{"largest game delta", func(s simulate.Summary) string { return terminal.Duration(s.MaxGameDt) }},
}

// Compare writes the variants side by side, and marks what differs from the first.
func Compare(w io.Writer, style terminal.Style, t trace.Info, variants []Variant) {
	first := variants[0].Summary
	facts := []terminal.Fact{{Label: "Trace", Text: describeTrace(t)}, {Label: "Frames", Text: terminal.Grouped(first.Frames)}}
	var names []string
	var summaries []simulate.Summary
	for i, v := range variants {
		facts = append(facts, terminal.Fact{Label: fmt.Sprintf("[%d]", i+1), Text: fmt.Sprintf("%s: %s", v.Name, assignments(v.Settings))})
		names, summaries = append(names, fmt.Sprintf("[%d] %s", i+1, terminal.Shorten(terminal.Clean(strings.Split(v.Name, ":")[0]), 16))), append(summaries, v.Summary)
	}
	terminal.WriteFacts(w, style, terminal.Strong, facts)
	writeSideBySide(w, style, names, summaries)
	fmt.Fprintln(w, "\n"+style.Paint(terminal.Faint, "* differs from [1]"))
}

// writeSideBySide writes a column for each summary, in as many bands as the page needs.
func writeSideBySide(w io.Writer, style terminal.Style, names []string, summaries []simulate.Summary) {
	const labels = 21
	for next := 0; next < len(names); {
		lines := make([]string, 1+len(measures))
		lines[0] = terminal.PadRight("", labels)
		for i, m := range measures {
			lines[i+1] = terminal.PadRight(m.label, labels)
		}
		for used := labels; next < len(names); next++ {
			span := terminal.Width(names[next])
			for _, m := range measures {
				span = max(span, terminal.Width(m.of(summaries[next])))
			}
			if used += span + 4; used > terminal.PageWidth && used > labels+span+4 {
				break
			}
			lines[0] += "  " + style.Paint(terminal.Strong, terminal.PadLeft(names[next], span)) + "  "
			for i, m := range measures {
				cell := terminal.PadLeft(m.of(summaries[next]), span) + "  "
				if m.of(summaries[next]) != m.of(summaries[0]) {
					cell = style.Paint(terminal.Pointer, cell[:len(cell)-1]+"*")
				}
				lines[i+1] += "  " + cell
			}
		}
		for _, line := range slices.Insert(lines, 0, "") {
			fmt.Fprintln(w, strings.TrimRight(line, " "))
		}
	}
}

// CompareJSON writes each variant's summary.
func CompareJSON(w io.Writer, t trace.Info, variants []Variant, warnings []string) {
	var list []jsonout.Object
	for _, v := range variants {
		list = append(list, jsonout.Object{jsonout.Field("name", v.Name), jsonout.Field("model", v.Model), jsonout.Field("settings", jsonout.Values(v.Settings)), jsonout.Field("summary", summaryObject(v.Summary))})
	}
	jsonout.Write(w, jsonout.Object{jsonout.Field("trace", traceObject(t)), jsonout.Field("variants", list), jsonout.Field("warnings", append([]string{}, warnings...))})
}
