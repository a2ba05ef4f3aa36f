package game

import (
	"bytes"
	"slices"
	"strconv"
	"strings"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/schema"
)

// This file finds the uses in a script. It reads tokens, and knows little more of the language.

// bindingKey starts the setting that holds the bindings of an action.
const bindingKey = "input.bind."

// A scriptReader follows the brackets, so that it knows which argument of which call a token is in.
type scriptReader struct {
	source []byte
	recent [8]token // the last few tokens, as a ring buffer
	count  uint     // of the tokens read
	depth  int      // of brackets
	calls  []call   // those that are open and take a use, outermost first
	uses   []Use

	packages []string // the engine's that are imported
	// list is the kind of every string up to the next closing bracket, if not empty.
	list            Kind
	isInScript      bool
	isInFixedUpdate bool
}

type call struct {
	depth     int    // inside its brackets
	start     int    // of the current argument
	remaining []Kind // what its arguments are, from the current one on
}

// readScript reads one that is half written as far as it goes, since the editor shows it while it is typed.
func readScript(source []byte) ([]Use, *Unread) {
	r := scriptReader{source: source}
	for t := range tokensOf(source) {
		if t.kind == '<' {
			if unread := conflictAt(source, t.start); unread != nil {
				return nil, unread
			}
		}
		r.read(t)
		if len(r.uses) > maxUses {
			return nil, tooManyUses
		}
	}
	return r.uses, nil
}

// back returns the token that many before the current one.
func (r *scriptReader) back(n uint) token { return r.recent[(r.count-n)%uint(len(r.recent))] }

func (r *scriptReader) text(t token) []byte { return r.source[t.start:t.end] }

func (r *scriptReader) is(t token, text string) bool { return string(r.text(t)) == text }

func (r *scriptReader) read(t token) {
	switch t.kind {
	case word:
		if r.depth == 0 && r.is(r.back(1), "script") && !r.is(r.back(2), "package") && !r.is(r.back(2), "var") {
			r.add(ScriptName, string(r.text(t)), aegofile.Range{Start: t.start, End: t.end})
			r.isInScript = true
		}
	case quoted:
		r.readString(t)
	case '(':
		r.beginList()
		r.depth++
		r.beginCall(t)
	case '{':
		r.isInFixedUpdate = r.isInFixedUpdate || r.isInScript && r.depth == 1 && r.followsFixedUpdate()
		r.depth++
	case '[':
		r.depth++
	case ',':
		r.endArgument(t)
	case ')', ']', '}':
		r.endArgument(t)
		r.close(t)
	}
	r.recent[r.count%uint(len(r.recent))] = t
	r.count++
}

func (r *scriptReader) close(bracket token) {
	if r.current() != nil {
		r.calls = r.calls[:len(r.calls)-1]
	}
	r.list = ""
	r.depth = max(r.depth-1, 0)
	r.isInFixedUpdate = r.isInFixedUpdate && r.depth > 1
	r.isInScript = r.isInScript && (r.depth > 0 || bracket.kind != '}')
}

// followsFixedUpdate looks back for `func FixedUpdate(NAME float)`.
func (r *scriptReader) followsFixedUpdate() bool {
	return r.is(r.back(6), "func") && r.is(r.back(5), "FixedUpdate") && r.is(r.back(2), "float")
}

// beginList looks back for `import` or `@former`. Inside a script, the latter is about a field.
func (r *scriptReader) beginList() {
	switch {
	case r.depth > 0:
	case r.is(r.back(1), "import"):
		r.list = Import
	case r.is(r.back(1), "former") && r.back(2).kind == '@':
		r.list = FormerLabel
	}
}

func (r *scriptReader) readString(t token) {
	kind := r.list
	if r.is(r.back(1), "import") {
		kind = Import
	}
	if kind == "" {
		return
	}
	r.addString(kind, t)
	if pkg, isOfEngine := bytes.CutPrefix(r.source[t.start+1:t.end-1], []byte("aego/")); isOfEngine && kind == Import {
		r.packages = append(r.packages, string(pkg))
	}
}

// beginCall looks back for `package.Name`, which must not be a field, as in `hero.input.Name`.
func (r *scriptReader) beginCall(bracket token) {
	pkg := r.back(3)
	name := r.back(1)
	if r.back(2).kind != '.' || r.back(4).kind == '.' || !slices.Contains(r.packages, string(r.text(pkg))) {
		return
	}
	f := functions[string(r.text(pkg))+"."+string(r.text(name))]
	if f.call != "" && (f.call != FrameInput || r.isInFixedUpdate) {
		r.add(f.call, string(r.text(name)), aegofile.Range{Start: pkg.start, End: name.end})
	}
	if f.parameters != nil {
		r.calls = append(r.calls, call{depth: r.depth, start: bracket.end, remaining: f.parameters})
	}
}

// current returns the call whose own brackets are the innermost, or nil.
func (r *scriptReader) current() *call {
	if last := len(r.calls) - 1; last >= 0 && r.calls[last].depth == r.depth {
		return &r.calls[last]
	}
	return nil
}

// endArgument adds the argument before a comma or a bracket, if it is one literal.
func (r *scriptReader) endArgument(separator token) {
	c := r.current()
	if c == nil || len(c.remaining) == 0 {
		return
	}
	kind := c.remaining[0]
	c.remaining = c.remaining[1:]
	start := c.start
	c.start = separator.end
	var length uint // in tokens, as far as they are kept
	for length < uint(len(r.recent)) && r.back(length+1).start >= start {
		length++
	}
	switch {
	case length == 0, length == uint(len(r.recent)):
	case kind == Player, kind == TimeScale:
		r.addNumber(kind, aegofile.Range{Start: r.back(length).start, End: r.back(1).end})
	case length == 1 && r.back(1).kind == quoted:
		r.addString(kind, r.back(1))
	}
}

// addNumber takes a range, since a sign, a point and an exponent make several tokens.
func (r *scriptReader) addNumber(kind Kind, at aegofile.Range) {
	literal := strings.Join(strings.Fields(string(r.source[at.Start:at.End])), "")
	if n, err := strconv.ParseInt(literal, 0, 64); err == nil {
		r.add(kind, strconv.FormatInt(n, 10), at)
		return
	}
	x, err := strconv.ParseFloat(literal, 64)
	isName := !strings.ContainsAny(literal, "0123456789") // ParseFloat takes `inf` too
	if err == nil && !isName && kind != Player {
		r.add(kind, aegofile.FormatNumber(x), at)
	}
}

func (r *scriptReader) addString(kind Kind, t token) {
	name, err := strconv.Unquote(string(r.text(t)))
	if err != nil {
		return
	}
	use := Use{Kind: kind, Name: name, Range: t.inner(), isQuoted: true}
	if kind == SettingKey && bytes.HasPrefix(r.source[use.Range.Start:], []byte(bindingKey)) {
		use.Kind = schema.Action
		use.Name = name[len(bindingKey):]
		use.Range.Start += len(bindingKey)
	}
	r.uses = append(r.uses, use)
}

func (r *scriptReader) add(kind Kind, name string, at aegofile.Range) {
	r.uses = append(r.uses, Use{Kind: kind, Name: name, Range: at})
}
