package game

import (
	"strconv"
	"strings"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/schema"
)

// A Kind says what a use is of. Besides those below, it may be [schema.Action],
// [schema.Context], [schema.Layer] or [schema.Event], which are used by name.
type Kind = schema.Target

// The kinds of use in scripts.
const (
	Player        Kind = "player"         // a number, from 0
	SettingKey    Kind = "setting"        // OWNER.KEY
	TimeScale     Kind = "time scale"     // a number
	Import        Kind = "import"         // a path
	ScriptName    Kind = "script"         // the name that a script is declared with
	FormerLabel   Kind = "former label"   // a label that a script still answers to
	ContextSwitch Kind = "context switch" // a function that makes a context active
	FrameInput    Kind = "frame input"    // a function that holds for one frame, called in FixedUpdate
)

// The kinds of use in scenes.
const (
	LayerIndex Kind = "layer index"
	LayerMask  Kind = "layer mask" // the index leaves out one of -1, which most bodies have, and which holds any layer
	Label      Kind = "label"      // of an attached script
	// MemberLabel is the label in the path of a script or of its field. It may be the script's name alone.
	MemberLabel Kind = "member label"
	// SteppedBodies is the number of a file's bodies that are not static and lack `interpolate`. It stands at the first.
	SteppedBodies Kind = "stepped bodies"
)

// The kinds of use in recordings.
const (
	RecordedGame    Kind = "recorded game" // the project's name, module or folder
	RecordedAction  Kind = "recorded action"
	RecordedPlayers Kind = "recorded players"
	RecordedRate    Kind = "recorded rate"
)

// A Use is a place where a file of the game relies on something.
type Use struct {
	Kind Kind
	// Name is the text, without escapes. A number is in decimal.
	Name string
	// Range is what an edit replaces. It leaves out any quotes.
	Range aegofile.Range
	// Holder is set for a [LayerIndex] and a [LayerMask], but only for [Folder.Compare]: it would double the size of the index.
	Holder *Holder
	// IsImplied is set if the value is that of a missing field. Then Range only says where to point, and must not be edited.
	IsImplied bool

	isQuoted bool
}

// A Holder is a block of a scene that stores a layer, or a block around one. With the file,
// the chain of holders tells a stored number from the others in any version of the scene.
type Holder struct {
	Block  string // such as "node", "component" or "override"
	Label  string
	Prop   string // of an override
	Parent *Holder
}

// Number returns the value of a use that is a number.
func (u Use) Number() float64 {
	n, _ := strconv.ParseFloat(u.Name, 64) // it was written from a number
	return n
}

// Edit returns the edit that gives the use another name or number.
func (u Use) Edit(name string) aegofile.Edit {
	needsEscape := func(r rune) bool { return r < ' ' || r == '"' || r == '\\' }
	if u.isQuoted && strings.ContainsFunc(name, needsEscape) { // otherwise a fix's many edits share one text
		literal := aegofile.Quote(name) // scripts have these escapes too
		name = literal[1 : len(literal)-1]
	}
	return aegofile.Edit{Range: u.Range, Text: name}
}
