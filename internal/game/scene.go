package game

import (
	"bytes"
	"math"
	"slices"
	"strconv"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/schema"
)

// This file finds the uses in a scene, a prefab, a preset or a clip.

// A storedField is a field of a component that holds layers.
type storedField struct {
	component, name string
	kind            Kind
}

var storedFields = []storedField{
	{"physics.Body2D", "layer", LayerIndex},
	{"physics.Body2D", "mask", LayerMask},
	{"gameplay.Motion2D", "collisionMask", LayerMask},
}

// maxSceneDepth is far more levels of blocks than a game has.
const maxSceneDepth = 1000

type sceneReader struct {
	sceneLexer
	format  Format
	onUse   func(Use) // may be nil
	count   int       // of uses
	open    []block   // outermost first
	orphans int       // how many of those the engine skips

	// The uses are gathered in batches, since one list that grows leaves several times its size behind.
	batches [][]Use
	uses    []Use

	steppedBodies int
	firstStepped  token
}

const usesPerBatch = 4096

func (r *sceneReader) add(use Use) {
	if r.orphans > 0 {
		return
	}
	r.count++
	switch {
	case r.count > maxUses:
		r.stopFor(tooManyUses)
	case r.onUse != nil:
		r.onUse(use)
	case len(r.uses) == usesPerBatch:
		r.batches = append(r.batches, r.uses)
		r.uses = append(make([]Use, 0, usesPerBatch), use)
	default:
		r.uses = append(r.uses, use)
	}
}

// A block is what matters of a header. A token that it lacks is the zero value.
type block struct {
	name, label token
	// These are the values of attributes.
	prop, owner, value, orphan, eventName token

	holder *Holder // made when first needed
}

// readScene returns the uses, unless onUse takes them one by one. Only that gets holders, and masks of -1.
func readScene(source []byte, format Format, onUse func(Use)) ([]Use, *Unread) {
	r := sceneReader{sceneLexer: newSceneLexer(source), format: format, onUse: onUse}
	r.readEntries(func(token, token) {})
	if r.kind != end {
		r.stopAtToken()
	}
	if r.steppedBodies > 0 && onUse == nil { // only the index sums up
		r.add(Use{Kind: SteppedBodies, Name: strconv.Itoa(r.steppedBodies), Range: r.firstStepped.inner(), IsImplied: true})
	}
	if r.unread != nil {
		return nil, r.unread
	}
	return slices.Concat(append(r.batches, r.uses)...), nil
}

func (r *sceneReader) is(t token, text string) bool { return string(r.text(t)) == text }

// says reports whether t is that text in quotes.
func (r *sceneReader) says(t token, text string) bool {
	return t.kind == quoted && string(r.source[t.start+1:t.end-1]) == text
}

// readEntries reads fields and blocks for as long as there are any.
func (r *sceneReader) readEntries(onField func(name, value token)) {
	for r.kind == word {
		name := r.token
		r.next()
		if r.kind != '=' {
			r.readBlock(name)
			continue
		}
		r.next()
		onField(name, r.skipValue())
	}
}

func (r *sceneReader) readBlock(name token) {
	b := r.readHeader(name)
	opening := r.token
	switch {
	case opening.kind != '{':
		r.stopAtToken()
		return
	case len(r.open) == maxSceneDepth:
		r.stop(opening, "nests over "+strconv.Itoa(maxSceneDepth)+" blocks deep", "look for missing `}` above this place")
		return
	}
	r.next()
	orphansAround := r.orphans
	if r.is(b.orphan, "true") {
		r.orphans++
	}
	r.open = append(r.open, b)
	r.addHeaderUses(&b)
	if r.is(name, "component") {
		r.readComponent(b.label)
	} else {
		r.readEntries(func(token, token) {})
	}
	r.open = r.open[:len(r.open)-1]
	r.orphans = orphansAround
	switch r.kind {
	case '}':
		r.next()
	case end:
		r.stopAtUnclosed(opening)
	default:
		r.stopAtToken()
	}
}

// readHeader reads up to the opening brace. Of a repeated attribute, the first counts.
func (r *sceneReader) readHeader(name token) block {
	b := block{name: name}
	if r.kind == quoted {
		b.label = r.token
		r.next()
	}
	for r.kind == word {
		wanted := b.attribute(r.text(r.token))
		r.next()
		if r.kind != '=' {
			r.stopAtToken()
		}
		r.next()
		value := r.skipValue()
		if wanted != nil && wanted.kind == end {
			*wanted = value
		}
	}
	return b
}

// attribute returns where the value of an attribute is kept, or nil.
func (b *block) attribute(name []byte) *token {
	switch string(name) {
	case "prop":
		return &b.prop
	case "owner":
		return &b.owner
	case "value":
		return &b.value
	case "orphan":
		return &b.orphan
	case "name":
		return &b.eventName
	}
	return nil
}

func (r *sceneReader) addHeaderUses(b *block) {
	r.addMemberLabel(b.owner, false)
	r.addMemberLabel(b.prop, true)
	switch string(r.text(b.name)) {
	case "script":
		r.addString(Label, b.label)
	case "event":
		if r.format == Clip {
			r.addString(schema.Event, b.eventName)
		}
	case "override":
		if r.says(b.prop, "physics.Body2D.interpolate") && r.is(b.value, "false") {
			r.addSteppedBody(b.prop)
		}
		for _, field := range storedFields {
			if r.says(b.prop, field.component+"."+field.name) {
				r.addStored(field.kind, b.value)
			}
		}
	}
}

// readComponent reads the body of a component. Of a repeated field, the last counts.
func (r *sceneReader) readComponent(label token) {
	if !slices.ContainsFunc(storedFields, func(f storedField) bool { return r.says(label, f.component) }) {
		r.readEntries(func(token, token) {})
		return
	}
	values := make([]token, len(storedFields))
	var isStatic, interpolates bool
	r.readEntries(func(name, value token) {
		switch string(r.text(name)) {
		case "type":
			isStatic = r.is(value, "static") || r.says(value, "static")
		case "interpolate":
			interpolates = r.is(value, "true")
		}
		for i, field := range storedFields {
			if r.is(name, field.name) {
				values[i] = value
			}
		}
	})
	if r.says(label, "physics.Body2D") && !isStatic && !interpolates {
		r.addSteppedBody(label)
	}
	for i, field := range storedFields {
		switch {
		case !r.says(label, field.component):
		case values[i].kind != end:
			r.addStored(field.kind, values[i])
		case field.kind == LayerIndex:
			r.add(Use{Kind: LayerIndex, Name: "0", Range: label.inner(), Holder: r.holder(len(r.open)), IsImplied: true})
		}
	}
}

func (r *sceneReader) addSteppedBody(at token) {
	if r.orphans > 0 {
		return
	}
	if r.steppedBodies == 0 {
		r.firstStepped = at
	}
	r.steppedBodies++
}

// addStored adds an index or a mask, without any fraction.
func (r *sceneReader) addStored(kind Kind, value token) {
	n, err := strconv.ParseInt(string(r.text(value)), 10, 64)
	if err != nil {
		x, err := strconv.ParseFloat(string(r.text(value)), 64)
		if err != nil || math.IsNaN(x) || math.Abs(x) >= math.MaxInt64 {
			return
		}
		n = int64(x)
	}
	if kind == LayerMask && n == -1 && r.onUse == nil {
		return
	}
	at := aegofile.Range{Start: value.start, End: value.end}
	r.add(Use{Kind: kind, Name: strconv.FormatInt(n, 10), Range: at, Holder: r.holder(len(r.open))})
}

// holder returns the holder of the open block at that depth. The root block has none.
func (r *sceneReader) holder(depth int) *Holder {
	if depth <= 1 || r.onUse == nil {
		return nil
	}
	b := &r.open[depth-1]
	if b.holder == nil {
		b.holder = &Holder{Block: string(r.text(b.name)), Label: r.unquoted(b.label), Prop: r.unquoted(b.prop), Parent: r.holder(depth - 1)}
	}
	return b.holder
}

// unquoted returns the text of a string, and "" for any other token.
func (r *sceneReader) unquoted(t token) string {
	if t.kind != quoted {
		return ""
	}
	return aegofile.Unquote(string(r.text(t)))
}

func (r *sceneReader) addString(kind Kind, t token) {
	if t.kind == quoted {
		r.add(Use{Kind: kind, Name: r.unquoted(t), Range: t.inner(), isQuoted: true})
	}
}

// addMemberLabel adds the label in "script/LABEL", or with hasField in "script/LABEL.Field".
func (r *sceneReader) addMemberLabel(t token, hasField bool) {
	label, isOfScript := bytes.CutPrefix(r.text(t), []byte(`"script/`))
	if !isOfScript {
		return
	}
	start := t.end - len(label)
	length := len(label) - len(`"`)
	if hasField {
		length = bytes.LastIndexByte(label, '.')
	}
	if length > 0 {
		name := aegofile.Unquote(`"` + string(label[:length]) + `"`)
		r.add(Use{Kind: MemberLabel, Name: name, Range: aegofile.Range{Start: start, End: start + length}, isQuoted: true})
	}
}
