package render

import (
	"fmt"
	"io"
	"slices"
	"strings"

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
	{"wall time", func(s simulate.Summary) string { return duration(s.WallTime) }},
	{"real time", func(s simulate.Summary) string { return duration(s.RealTime) }},
	{"game time", func(s simulate.Summary) string { return duration(s.GameTime) }},
	{"fixed time", func(s simulate.Summary) string { return duration(s.FixedTime) }},
	{"lost time", func(s simulate.Summary) string { return duration(s.LostTime) }},
	{"steps run", func(s simulate.Summary) string { return grouped(s.Ticks) }},
	{"ticks dropped", func(s simulate.Summary) string { return grouped(s.Dropped) }},
	{"frames clamped", func(s simulate.Summary) string { return grouped(s.ClampedFrames) }},
	{"frames with no step", func(s simulate.Summary) string { return grouped(s.StepsHistogram[0]) }},
	{"most steps in a frame", func(s simulate.Summary) string { return grouped(s.MaxSteps) }},
	{"largest game delta", func(s simulate.Summary) string { return duration(s.MaxGameDt) }},
}

// Compare writes the variants side by side, and marks what differs from the first.
func Compare(w io.Writer, style Style, t trace.Info, variants []Variant) {
	first := variants[0].Summary
	facts := []fact{{"Trace", describeTrace(t)}, {"Frames", grouped(first.Frames)}}
	var names []string
	var summaries []simulate.Summary
	for i, v := range variants {
		facts = append(facts, fact{fmt.Sprintf("[%d]", i+1), fmt.Sprintf("%s: %s", v.Name, assignments(v.Settings))})
		names, summaries = append(names, fmt.Sprintf("[%d] %s", i+1, shorten(Clean(strings.Split(v.Name, ":")[0]), 16))), append(summaries, v.Summary)
	}
	writeFacts(w, style, strong, facts)
	writeSideBySide(w, style, names, summaries)
	fmt.Fprintln(w, "\n"+style.paint(faint, "* differs from [1]"))
}

// writeSideBySide writes a column for each summary, in as many bands as the page needs.
func writeSideBySide(w io.Writer, style Style, names []string, summaries []simulate.Summary) {
	const labels = 21
	for next := 0; next < len(names); {
		lines := make([]string, 1+len(measures))
		lines[0] = padRight("", labels)
		for i, m := range measures {
			lines[i+1] = padRight(m.label, labels)
		}
		for used := labels; next < len(names); next++ {
			span := width(names[next])
			for _, m := range measures {
				span = max(span, width(m.of(summaries[next])))
			}
			if used += span + 4; used > pageWidth && used > labels+span+4 {
				break
			}
			lines[0] += "  " + style.paint(strong, padLeft(names[next], span)) + "  "
			for i, m := range measures {
				cell := padLeft(m.of(summaries[next]), span) + "  "
				if m.of(summaries[next]) != m.of(summaries[0]) {
					cell = style.paint(pointer, cell[:len(cell)-1]+"*")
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
	var list []object
	for _, v := range variants {
		list = append(list, object{field("name", v.Name), field("model", v.Model), field("settings", valuesObject(v.Settings)), field("summary", summaryObject(v.Summary))})
	}
	writeJSON(w, object{field("trace", traceObject(t)), field("variants", list), field("warnings", append([]string{}, warnings...))})
}
