package project

import (
	"cmp"
	"fmt"
	"io"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/internal/term"
)

// shownPerFile is how many diagnostics of a file the text format spells out.
const shownPerFile = 100

var severityTones = map[aegofile.Severity]term.Tone{
	aegofile.Error:   term.Bad,
	aegofile.Warning: term.Doubtful,
	aegofile.Info:    term.Accent,
}

// Short writes a line for each diagnostic.
func Short(w io.Writer, style term.Style, files iter.Seq[Checked]) {
	for d := range locate(files) {
		place := fmt.Sprintf("%s:%d:%d", term.Clean(d.file.Path), d.Line, d.Column)
		severity := style.Paint(severityTones[d.Severity], d.Severity.String())
		fmt.Fprintf(w, "%s: %s: %s [%s]\n", place, severity, term.Clean(d.Message+d.placeInProject(d.relatedFile.Path)), d.Rule)
	}
}

// Text writes each diagnostic with its source line, carets and help.
func Text(w io.Writer, style term.Style, files iter.Seq[Checked]) {
	for file := range files {
		more := len(file.Diagnostics) - shownPerFile
		file.Diagnostics = file.Diagnostics[:min(len(file.Diagnostics), shownPerFile)]
		for d := range locateIn(file) {
			writer := textWriter{w: w, style: style}
			writer.writeDiagnostic(d)
		}
		if more > 0 {
			fmt.Fprintf(w, "%s: and %d more, which --format short lists\n\n", term.Clean(file.Path), more)
		}
	}
}

// A mark is a range to underline.
type mark struct {
	at      aegofile.Range
	message string
	tone    term.Tone
	glyph   string
}

// marksOf returns the marks in a diagnostic's own file, in source order, and those in another.
func marksOf(d located) (own, other []mark) {
	own = []mark{{at: d.Range, tone: severityTones[d.Severity], glyph: "^"}}
	for _, related := range d.Related {
		other = append(other, mark{at: related.Range, message: related.Message, tone: term.Accent, glyph: "-"})
	}
	if d.relatedFile != d.file {
		return own, other
	}
	own = append(own, other...)
	slices.SortStableFunc(own, func(a, b mark) int { return cmp.Compare(a.at.Start, b.at.Start) })
	return own, nil
}

// A textWriter writes one diagnostic.
type textWriter struct {
	w           io.Writer
	style       term.Style
	numberWidth int // of the highest line number
}

func (t *textWriter) writeDiagnostic(d located) {
	own, other := marksOf(d)
	lastLine := d.Line
	for _, related := range d.Related {
		lastLine = max(lastLine, d.relatedFile.lines.Line(related.Range.Start))
	}
	t.numberWidth = len(strconv.Itoa(lastLine))

	title := d.Severity.String() + "[" + d.Rule + "]"
	message := t.style.Fit(term.Clean(d.Message), len(title+": "), t.marginWidth())
	fmt.Fprintf(t.w, "%s: %s\n", t.style.Paint(severityTones[d.Severity], title), t.style.PaintLines(term.Strong, message))
	t.writePlace("-->", d.file, d.Range)
	if d.file.Project == nil || len(d.file.Source) > 0 { // a file of the game may be one that cannot be read
		t.writeMarks(d.file, own)
	}
	if len(other) > 0 {
		t.writePlace(":::", d.relatedFile, other[0].at)
		t.writeMarks(d.relatedFile, other)
	}
	const label = "help:"
	indent := t.marginWidth() + len(label+" ")
	help := strings.Join(t.style.Fit(term.Clean(d.Help), indent, indent), "\n")
	fmt.Fprintf(t.w, "%s %s %s\n\n", t.gutter("", " ="), t.style.Paint(term.Strong, label), help)
}

func (t *textWriter) writePlace(sign string, file indexed, at aegofile.Range) {
	line, column := file.lines.Position(at.Start)
	fmt.Fprintf(t.w, "%s %s:%d:%d\n", t.gutter("", sign), term.Clean(file.Path), line, column)
}

// marginWidth returns the column in which source text starts.
func (t *textWriter) marginWidth() int { return t.numberWidth + len(" | ") }

// writeMarks writes each mark under its source line. Marks share a source line
// unless it is so long that they need different parts of it.
func (t *textWriter) writeMarks(file indexed, marks []mark) {
	fmt.Fprintln(t.w, t.gutter("", " |"))
	previousLine := 0
	previousSource := ""
	for _, m := range marks {
		line := file.lines.Line(m.at.Start)
		if previousLine > 0 && line > previousLine+1 {
			fmt.Fprintln(t.w, t.gutter("", " :"))
		}
		shown := snippetOf(file.Source, file.lines.Range(line), m.at)
		if t.style.IsTerminal() {
			shown = shown.within(t.style.Width() - t.marginWidth() + len(" "))
		}
		source := shown.String()
		if line != previousLine || source != previousSource {
			fmt.Fprintln(t.w, t.gutter(strconv.Itoa(line), " |")+source)
		}
		previousLine = line
		previousSource = source

		glyphs := strings.Repeat(m.glyph, max(term.Width(shown.marked), 1))
		indent := term.Spaces(term.Width(shown.before))
		underline := strings.TrimRight(glyphs+" "+term.Clean(m.message), " ")
		lines := t.style.Fit(underline, t.marginWidth()+len(indent)-len(" "), t.marginWidth())
		fmt.Fprintln(t.w, t.gutter("", " |")+indent+t.style.PaintLines(m.tone, lines))
	}
}

// gutter returns the left margin of a line: a line number or none, then a sign.
func (t *textWriter) gutter(number, sign string) string {
	return t.style.Paint(term.Faint, term.PadLeft(number, t.numberWidth)+sign)
}
