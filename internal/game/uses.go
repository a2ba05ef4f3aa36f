package game

import (
	"bytes"
	"cmp"
	"slices"
	"strconv"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/schema"
)

// This file finds the actions, contexts and players that a script names in its calls of
// the engine's input package. It reads tokens, and knows nothing more of the language.

// Player is the kind of a use whose Name is a player's number, from 0.
const Player schema.Target = "player"

// A Use is a literal with which a script names an action, a context or a player.
type Use struct {
	Path  string         // slash-separated, from the project's folder
	Line  int            // from 1
	Range aegofile.Range // the bytes between its quotes
	Kind  schema.Target  // [schema.Action], [schema.Context] or [Player]
	Name  string
}

const (
	inputPath = "aego/input"
	inputName = "input"
)

var (
	takesAction  = []schema.Target{schema.Action}
	takesPlayer  = []schema.Target{Player, schema.Action}
	takesContext = []schema.Target{schema.Context}

	// parameters says what the first arguments of each function name.
	parameters = map[string][]schema.Target{
		"Pressed": takesAction, "Released": takesAction, "Held": takesAction, "Axis": takesAction, "Axis2": takesAction,
		"Buffered": takesAction, "Consume": takesAction, "Glyph": takesAction, "BeginRebind": takesAction, "ResetBinding": takesAction,
		"PressedP": takesPlayer, "ReleasedP": takesPlayer, "HeldP": takesPlayer, "AxisP": takesPlayer, "Axis2P": takesPlayer,
		"PushContext": takesContext, "SetContext": takesContext,
	}
)

// ScriptUses returns the uses in the script at path, in the order of its source.
// A script that does not import the input package has none.
func ScriptUses(path string, source []byte) []Use {
	if !bytes.Contains(source, []byte(inputPath)) {
		return nil
	}
	r := reader{source: source}
	for t := range tokensOf(source) {
		r.read(t)
	}
	if !r.importsInput {
		return nil
	}
	slices.SortFunc(r.uses, func(a, b Use) int { return cmp.Compare(a.Range.Start, b.Range.Start) })
	line := 1
	counted := 0
	for i, use := range r.uses {
		line += bytes.Count(source[counted:use.Range.Start], []byte("\n"))
		counted = use.Range.Start
		r.uses[i].Path = path
		r.uses[i].Line = line
	}
	return r.uses
}

// A reader follows the brackets, so that it knows which argument of which call a token is in.
type reader struct {
	source       []byte
	recent       [4]token // the last few tokens, as a ring buffer
	count        uint     // of the tokens read
	depth        int      // of brackets
	calls        []call   // those of the input package that are open, outermost first
	isInImports  bool     // between the brackets of an import
	importsInput bool
	uses         []Use
}

type call struct {
	depth     int             // inside its brackets
	remaining []schema.Target // what its arguments name, from the current one on
}

// back returns the token that many before the current one.
func (r *reader) back(n uint) token { return r.recent[(r.count-n)%uint(len(r.recent))] }

func (r *reader) text(t token) []byte { return r.source[t.start:t.end] }

func (r *reader) is(t token, text string) bool { return string(r.text(t)) == text }

func (r *reader) read(t token) {
	switch t.kind {
	case quoted:
		if r.isInImports || r.is(r.back(1), "import") {
			r.importsInput = r.importsInput || r.is(t, `"`+inputPath+`"`)
		}
	case '(':
		r.depth++
		r.isInImports = r.is(r.back(1), "import")
		r.beginCall()
	case '[', '{':
		r.depth++
	case ',':
		r.endArgument()
	case ')', ']', '}':
		r.endArgument()
		r.endCall()
		r.isInImports = false
		r.depth--
	}
	r.recent[r.count%uint(len(r.recent))] = t
	r.count++
}

// beginCall looks back for `input.Name`, which must not be a field, as in `hero.input.Name`.
func (r *reader) beginCall() {
	if r.back(2).kind != '.' || !r.is(r.back(3), inputName) || r.back(4).kind == '.' {
		return
	}
	if names := parameters[string(r.text(r.back(1)))]; names != nil {
		r.calls = append(r.calls, call{depth: r.depth, remaining: names})
	}
}

// current returns the call whose own brackets are the innermost, or nil.
func (r *reader) current() *call {
	if last := len(r.calls) - 1; last >= 0 && r.calls[last].depth == r.depth {
		return &r.calls[last]
	}
	return nil
}

func (r *reader) endCall() {
	if r.current() != nil {
		r.calls = r.calls[:len(r.calls)-1]
	}
}

func (r *reader) endArgument() {
	c := r.current()
	if c == nil || len(c.remaining) == 0 {
		return
	}
	kind := c.remaining[0]
	c.remaining = c.remaining[1:]
	literal := r.back(1)
	before := r.back(2)
	if kind == Player && before.kind == '-' {
		literal.start = before.start
		before = r.back(3)
	}
	isWholeArgument := before.kind == '(' || before.kind == ','
	if use, ok := r.useOf(kind, literal); ok && isWholeArgument {
		r.uses = append(r.uses, use)
	}
}

// useOf reads t as a name of that kind: an integer for a player, and a string for the others.
func (r *reader) useOf(kind schema.Target, t token) (Use, bool) {
	if kind == Player {
		n, err := strconv.ParseInt(string(r.text(t)), 0, 64)
		return Use{Kind: kind, Name: strconv.FormatInt(n, 10), Range: aegofile.Range{Start: t.start, End: t.end}}, err == nil
	}
	if t.kind != quoted {
		return Use{}, false
	}
	name, err := strconv.Unquote(string(r.text(t)))
	return Use{Kind: kind, Name: name, Range: aegofile.Range{Start: t.start + 1, End: t.end - 1}}, err == nil
}
