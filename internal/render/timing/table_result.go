package timing

import (
	"fmt"
	"slices"
	"strings"

	"github.com/aego-tools/aego/internal/term"
	"github.com/aego-tools/aego/simulate"
)

// writeResult says whether anything is wrong, then what and when, and last the figures.
func (t *tableSink) writeResult(result simulate.Result) {
	answer := t.Answer(result)
	// Of so few frames, the table shows more than any statistic.
	isBrief := t.WantsRows() && result.Summary.Frames <= maxWholeTable
	fmt.Fprintln(t.w)
	t.writeFact(answer.Tone, "Verdict", answer.Verdict)
	term.WriteFacts(t.w, t.Style, term.Doubtful, traceDoubtNotice(result.Doubts))
	var notes []simulate.Finding
	for _, finding := range answer.Findings {
		if IsProblem(finding) {
			t.writeProblem(finding)
		} else {
			notes = append(notes, finding)
		}
	}
	if len(answer.Worst.Rows) > 1 && !isBrief { // a lone episode would only repeat its finding
		fmt.Fprintln(t.w)
		term.WriteLines(t.w, t.Style, term.Strong, "Worst", episodeLines(answer.Worst, t.Style))
	}
	if cause := answer.Cause; cause.Text != "" {
		fmt.Fprintln(t.w)
		t.writeFact(term.Strong, "Cause", cause.Text)
		term.WriteLines(t.w, t.Style, term.Strong, "", listLines(cause.Zones, t.Style))
	}
	for _, note := range notes {
		fmt.Fprintln(t.w)
		t.writeFact(term.Accent, note.Kind, note.String())
	}
	fmt.Fprintln(t.w)
	if !isBrief {
		term.WriteFacts(t.w, t.Style, term.Strong, frameFacts(result.Summary))
		term.WriteLines(t.w, t.Style, term.Strong, "Shape", shapeLines(result.Summary, t.Run.Limits().Step, t.Style.FactWidth()))
	}
	term.WriteFacts(t.w, t.Style, term.Strong, t.clockFacts(result.Summary))
}

func (t *tableSink) writeFact(tone term.Tone, label, text string) {
	term.WriteFacts(t.w, t.Style, tone, term.Facts{{Label: label, Text: text}})
}

func (t *tableSink) writeProblem(finding simulate.Finding) {
	fmt.Fprintln(t.w)
	t.writeFact(term.Bad, finding.Kind, finding.Account)
	if finding.Advice != "" {
		t.writeFact(term.Strong, "  to do", finding.Advice)
	}
}

// episodeLines is listLines for a page that may be too narrow. It moves one column after
// another to a remark below each row, until the rest fit.
func episodeLines(list List, style term.Style) []string {
	isTooWide := func(line string) bool { return term.Width(line) > style.FactWidth() }
	hanging := make([][]string, len(list.Rows))
	for _, title := range []string{causeTitle, worstTitle, framesTitle} {
		column := slices.Index(list.Titles, title)
		if column < 0 || !slices.ContainsFunc(listLines(List{Titles: list.Titles, Rows: list.Rows}, term.Style{}), isTooWide) {
			continue
		}
		for i, cells := range list.Rows {
			if cells[column] != "" {
				hanging[i] = slices.Insert(hanging[i], 0, title+": "+cells[column])
			}
		}
		list = list.without(column)
	}
	var lines []string
	for i, line := range listLines(list, style) {
		lines = append(lines, line)
		if isRow := i >= 1 && i <= len(list.Rows); isRow && hanging[i-1] != nil {
			lines = append(lines, hookedLines(strings.Join(hanging[i-1], "; "), term.Width(hook), style.FactWidth())...)
		}
	}
	return lines
}

// without returns a copy of the list that lacks one column.
func (l List) without(column int) List {
	cut := func(cells []string) []string { return slices.Delete(slices.Clone(cells), column, column+1) }
	rest := List{Titles: cut(l.Titles), More: l.More}
	for _, cells := range l.Rows {
		rest.Rows = append(rest.Rows, cut(cells))
	}
	return rest
}

// listLines lays a list out in left-aligned columns. With no rows there are no lines.
func listLines(list List, style term.Style) []string {
	if len(list.Rows) == 0 {
		return nil
	}
	rows := slices.Concat([][]string{list.Titles}, list.Rows)
	lines := make([]string, len(rows))
	for column := range list.Titles {
		width := 0
		for _, cells := range rows {
			width = max(width, term.Width(cells[column]))
		}
		for i, cells := range rows {
			lines[i] += term.PadRight(cells[column], width+columnGap)
		}
	}
	for i := range lines {
		lines[i] = strings.TrimRight(lines[i], " ")
	}
	lines[0] = style.Paint(term.Faint, lines[0])
	if list.More != "" {
		for _, line := range term.Wrap(list.More, style.FactWidth()) {
			lines = append(lines, style.Paint(term.Faint, line))
		}
	}
	return lines
}
