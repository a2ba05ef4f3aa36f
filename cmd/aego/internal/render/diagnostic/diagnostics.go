package diagnostic

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/cmd/aego/internal/render/terminal"
)

// A Checked is a file with its diagnostics.
type Checked struct {
	Path        string
	Source      []byte // what the ranges refer to
	Diagnostics []aegofile.Diagnostic
}

// shownPerFile is how many diagnostics of a file the text format spells out.
const shownPerFile = 100

var severityTones = [...]terminal.Tone{aegofile.Error: terminal.Bad, aegofile.Warning: terminal.Doubtful, aegofile.Info: terminal.Pointer}

// Text writes each diagnostic with its source line, carets and help.
func Text(w io.Writer, style terminal.Style, files []Checked) {
	for _, f := range files {
		lines := aegofile.NewLines(f.Source)
		for _, d := range f.Diagnostics[:min(len(f.Diagnostics), shownPerFile)] {
			f.writeText(w, style, lines, d)
		}
		if more := len(f.Diagnostics) - shownPerFile; more > 0 {
			fmt.Fprintf(w, "%s: and %d more, which --format short lists\n\n", terminal.Clean(f.Path), more)
		}
	}
}

// A mark is a range to underline.
type mark struct {
	aegofile.Related
	tone  terminal.Tone
	glyph string
}

func (f Checked) writeText(w io.Writer, style terminal.Style, lines *aegofile.Lines, d aegofile.Diagnostic) {
	t := severityTones[d.Severity]
	marks := []mark{{aegofile.Related{Range: d.Range}, t, "^"}}
	for _, r := range d.Related {
		marks = append(marks, mark{r, terminal.Pointer, "-"})
	}
	slices.SortStableFunc(marks, func(a, b mark) int { return cmp.Compare(a.Range.Start, b.Range.Start) })
	margin := strings.Repeat(" ", len(strconv.Itoa(lines.Line(marks[len(marks)-1].Range.Start))))
	bar := style.Paint(terminal.Faint, margin+" |")

	line, column := lines.Position(d.Range.Start)
	fmt.Fprintf(w, "%s: %s\n", style.Paint(t, d.Severity.String()+"["+d.Rule+"]"), style.Paint(terminal.Strong, terminal.Clean(d.Message)))
	fmt.Fprintf(w, "%s %s:%d:%d\n%s\n", style.Paint(terminal.Faint, margin+"-->"), terminal.Clean(f.Path), line, column, bar)
	previous, shown := 0, ""
	for _, m := range marks {
		line := lines.Line(m.Range.Start)
		if previous > 0 && line > previous+1 {
			fmt.Fprintln(w, style.Paint(terminal.Faint, margin+" :"))
		}
		before, marked, after := f.split(lines.Range(line), m.Range)
		if source := strings.TrimRight(terminal.Clean("|" + before + marked + after)[1:], " "); line != previous || source != shown {
			fmt.Fprintln(w, style.Paint(terminal.Faint, terminal.PadLeft(strconv.Itoa(line), len(margin))+" |")+source)
			previous, shown = line, source
		}
		underline := strings.TrimRight(strings.Repeat(m.glyph, max(terminal.Width(marked), 1))+" "+terminal.Clean(m.Message), " ")
		fmt.Fprintf(w, "%s%s%s\n", bar, strings.Repeat(" ", terminal.Width(before)), style.Paint(m.tone, underline))
	}
	fmt.Fprintf(w, "%s %s %s\n\n", style.Paint(terminal.Faint, margin+" ="), style.Paint(terminal.Strong, "help:"), terminal.Clean(d.Help))
}

// split returns a line as it is shown, in three parts around r. A long line is
// cut down to the neighbourhood of r.
func (f Checked) split(line, r aegofile.Range) (before, marked, after string) {
	const context, longest = 60, 80
	start := min(r.Start, line.End)
	end := max(min(r.End, line.End), start)
	cut := end > start+longest
	if cut {
		end = f.runeStart(start + longest)
	}
	from, to := line.Start, line.End
	if before = " "; start-from > 2*context || to-from > 3*context && start-from > context {
		before, from = " …", f.runeStart(start-context)
	}
	if cut || to-end > 2*context {
		after, to = "…", f.runeStart(min(end+context/2, to))
	}
	show := func(a, b int) string {
		return terminal.Clean("|" + strings.ReplaceAll(string(f.Source[a:b]), "\t", "    "))[1:]
	}
	return before + show(from, start), show(start, end), show(end, to) + after
}

func (f Checked) runeStart(offset int) int {
	for back := 0; back < utf8.UTFMax-1 && offset > 0 && offset < len(f.Source) && !utf8.RuneStart(f.Source[offset]); back++ {
		offset--
	}
	return offset
}

// Short writes a line for each diagnostic.
func Short(w io.Writer, style terminal.Style, files []Checked) {
	for d := range located(files) {
		fmt.Fprintf(w, "%s:%d:%d: %s: %s [%s]\n", terminal.Clean(d.path), d.Line, d.Column,
			style.Paint(severityTones[d.Severity], d.Severity.String()), terminal.Clean(d.Message), d.Rule)
	}
}

// Verdict returns the line that ends a check.
func Verdict(style terminal.Style, files []Checked) string {
	var counts [3]int
	var safe, unsafe int
	for _, f := range files {
		for _, d := range f.Diagnostics {
			counts[d.Severity]++
			if d.Fix != nil && d.Fix.Safe {
				safe++
			} else if d.Fix != nil {
				unsafe++
			}
		}
	}
	subject := aegofile.Plural(len(files), "file")
	if len(files) == 1 {
		subject = terminal.Clean(files[0].Path)
	}
	var found []string
	for severity, n := range counts {
		if n > 0 {
			found = append(found, style.Paint(severityTones[severity], aegofile.Plural(n, aegofile.Severity(severity).String())))
		}
	}
	if len(found) == 0 {
		return subject + ": " + style.Paint(terminal.Good, "no problems")
	}
	line := subject + ": " + strings.Join(found, ", ")
	switch {
	case safe > 0 && unsafe > 0:
		line += fmt.Sprintf("; --fix mends %d, and --fix --unsafe has a guess for %d more", safe, unsafe)
	case safe > 0:
		line += fmt.Sprintf("; --fix mends %d", safe)
	case unsafe > 0:
		line += fmt.Sprintf("; --fix --unsafe has a guess for %d", unsafe)
	}
	return line
}
