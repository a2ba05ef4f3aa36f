package aegofile

// A Range is the half-open span [Start, End) of byte offsets in a text.
type Range struct{ Start, End int }

// Contains reports whether offset lies in r or touches either end, as a cursor may.
func (r Range) Contains(offset int) bool { return r.Start <= offset && offset <= r.End }

// emptyAt returns the empty range at offset, where an edit inserts.
func emptyAt(offset int) Range { return Range{offset, offset} }

// Severity says what the engine does about a problem.
type Severity int

// The severities, most severe first.
const (
	Error   Severity = iota // the engine refuses to start
	Warning                 // the engine starts, but not as the file says
	Info                    // worth knowing; never fails a run
)

var severityNames = [...]string{Error: "error", Warning: "warning", Info: "info"}

// String returns "error", "warning" or "info".
func (s Severity) String() string { return severityNames[s] }

// A Diagnostic is one problem in a text. Message and Help may quote the text,
// so they need escaping for the medium that shows them.
type Diagnostic struct {
	Rule     string // kebab-case and stable
	Severity Severity
	// File is empty if the problem is in the text that was checked. Otherwise it is the slash-separated
	// path, from that text's folder, of the file that Range and the edits of Fix are in.
	File    string
	Range   Range
	Message string // what is wrong, and its consequence
	Help    string // what to do about it
	Related []Related
	Fix     *Fix // nil if it is unclear what was meant
}

// Related is another place that takes part in a diagnostic. It is in the text that was checked.
type Related struct {
	Range   Range
	Message string
}

// A Fix is a set of edits that do not overlap. A safe fix has one possible
// meaning, loses no text and changes no value that the engine already reads.
type Fix struct {
	Title string
	Safe  bool
	Edits []Edit
}

// Count returns how many of the diagnostics have the given severity.
func Count(diagnostics []Diagnostic, severity Severity) int {
	n := 0
	for i := range diagnostics {
		if diagnostics[i].Severity == severity {
			n++
		}
	}
	return n
}

func safeFix(title string, edits ...Edit) *Fix { return &Fix{Title: title, Safe: true, Edits: edits} }

func unsafeFix(title string, edits ...Edit) *Fix { return &Fix{Title: title, Edits: edits} }
