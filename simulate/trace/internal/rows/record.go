package rows

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/aego-tools/aego/simulate/trace/internal/cell"
)

// A record is one line of a log, or one item of JSON.
type record struct {
	fields []field
	// words has the words of a log's line, each after a space, with `#` for each value.
	// Stamps and levels are left out. For JSON it has the words of the message.
	words  []byte
	isText bool
	// longestList is the length of the longest array inside it.
	longestList int
	copies      []byte // holds the keys and values that had to be copied
}

// A field is a labelled value.
type field struct {
	// key is the word before a number in a log's line, or the path of a JSON value. It may be empty.
	key   []byte
	value []byte
	// phrase is all the words between the number and the one before.
	phrase []byte
	// wordsEnd is the length of the record's words up to and including the number.
	wordsEnd int
	// isMessage is set for the value that gave a JSON record its words.
	isMessage bool
}

// A list of up to fewItems is a position or a colour, say, and no frames.
const fewItems = 16

// mostFields bounds a record. Further ones are left out.
const mostFields = 512

func (r *record) reset() {
	if r.fields == nil { // small buffers of two cores could share a cache line, which slows both
		const room = 1 << 10
		r.fields = make([]field, 0, fewItems)
		r.words = make([]byte, 0, room)
		r.copies = make([]byte, 0, room)
	}
	r.fields = r.fields[:0]
	r.words = r.words[:0]
	r.copies = r.copies[:0]
	r.isText = false
	r.longestList = 0
}

func (r *record) clone() *record {
	kept := &record{fields: slices.Clone(r.fields), words: slices.Clone(r.words), isText: r.isText, longestList: r.longestList}
	for i := range kept.fields {
		f := &kept.fields[i]
		f.key = kept.keep(f.key)
		f.value = kept.keep(f.value)
		f.phrase = kept.keep(f.phrase)
	}
	return kept
}

// keep returns a copy of a text that lasts as long as the record.
func (r *record) keep(text []byte) []byte {
	r.copies = append(r.copies, text...)
	return r.copies[len(r.copies)-len(text):]
}

// addMessage takes the words of a structured logger's message, but not the numbers in it.
func (r *record) addMessage(message []byte) {
	start := len(r.words)
	r.words = append(r.words, ' ')
	for _, c := range message {
		if !cell.IsDigit(c) && c != '.' {
			r.words = append(r.words, c)
		}
	}
	r.words = r.words[:start+len(bytes.TrimRight(r.words[start:], " "))]
}

func isMessageKey(key []byte) bool {
	var buf [8]byte
	switch string(cell.Lower(buf[:0], key)) {
	case "msg", "message", "event", "type":
		return true
	}
	return false
}

// A key finds a field: the nth with that key, counting from 0.
type key struct {
	text string
	nth  int
}

// find returns the field of that key, or nil.
func (r *record) find(k key) *field {
	nth := k.nth
	for i := range r.fields {
		if string(r.fields[i].key) != k.text {
			continue
		}
		if nth == 0 {
			return &r.fields[i]
		}
		nth--
	}
	return nil
}

// keyOf returns the key that finds the field at an index.
func (r *record) keyOf(index int) key {
	k := key{text: string(r.fields[index].key)}
	for _, earlier := range r.fields[:index] {
		if string(earlier.key) == k.text {
			k.nth++
		}
	}
	return k
}

// wordsUpTo returns those of a line's words that come no later than a field, or all those of a JSON message.
func (r *record) wordsUpTo(f *field) []byte {
	if r.isText {
		return r.words[:f.wordsEnd]
	}
	return r.words
}

func (r *record) saysFrame() bool {
	return slices.Contains(strings.Fields(strings.ToLower(string(r.words))), "frame")
}

// holdsManyFrames reports whether the record seems to be a whole capture, as where a list was joined to a log.
func (r *record) holdsManyFrames() bool {
	if !r.isText || len(r.fields) <= 2*fewItems {
		return r.longestList > fewItems && len(r.words) == 0
	}
	_, hasFrame := r.frameLabel()
	return hasFrame || len(r.words) == len(" #")*len(r.fields)
}

// label returns what a table calls the field: its path in JSON, or else the longest known name that its phrase ends in.
func (f *field) label() string {
	const mostWords = 3
	words := strings.Fields(cell.Text(f.phrase))
	if len(words) < 2 {
		return cell.Text(f.key)
	}
	from := len(words) - 1
	for i := max(len(words)-mostWords, 0); i < from; i++ {
		if name := strings.Join(words[i:], " "); cell.IsKnown(name) || cell.IsCounterName(name) {
			from = i
		}
	}
	if from > 0 && isQualifier([]byte(words[from-1])) {
		from--
	}
	return strings.Join(words[from:], " ")
}

// isQualifier holds for a word that makes a known name that of something else, as in `avg frame time`.
func isQualifier(word []byte) bool {
	var buf [32]byte
	switch string(cell.Lower(buf[:0], word)) {
	case "avg", "average", "mean", "median", "min", "max", "worst", "best", "peak", "smooth", "smoothed",
		"cpu", "gpu", "gc", "render", "draw", "update", "step", "load", "loading":
		return true
	}
	return marksNoFrame(word)
}

// marksNoFrame holds for a qualifier under which a long time does not tell of a long frame.
func marksNoFrame(word []byte) bool {
	var buf [32]byte
	lower := cell.Lower(buf[:0], word)
	return string(lower) == "total" || string(lower) == "target" || bytes.Contains(lower, []byte("fixed")) || bytes.Contains(lower, []byte("physics"))
}

// unit returns the one that the field's value names.
func (f *field) unit() cell.Unit {
	q, _ := cell.Points.Parse(f.value)
	return q.Unit
}

// name returns what the field's label says that it holds.
func (f *field) name() cell.Name { return cell.ParseName(shortName(f.label()), f.unit()) }

// isLongerFrameThan reports whether a plainly named field is much longer than a frame's length. Both must have a unit, or neither.
func (f *field) isLongerFrameThan(own *field) bool {
	if !f.name().IsPlainLength() {
		return false
	}
	length, hasUnit := f.length()
	ownLength, ownHasUnit := own.length()
	return hasUnit == ownHasUnit && ownLength > 0 && length >= MuchLonger*ownLength
}

// length returns the field's number, in seconds if its value or its label has a unit of time.
func (f *field) length() (length float64, hasUnit bool) {
	q, _ := cell.Points.Parse(f.value)
	unit := cmp.Or(q.Unit, f.name().Unit)
	if !unit.IsTime() {
		return q.Float(), false
	}
	return q.In(unit).Float(), true
}

// frameLabel returns the label under which the record gives a frame's length, if it seems to.
func (r *record) frameLabel() (string, bool) {
	for i := range r.fields {
		f := &r.fields[i]
		isBare := len(r.fields) == 1 && len(f.key) == 0 && len(r.words) <= len(" #")
		if isBare {
			return "", true
		}
		name := f.name()
		if cell.Is(string(f.value)) && (name.IsPlainLength() || name.Meaning == cell.Length && r.saysFrame()) {
			return name.Base, true
		}
	}
	return "", false
}
