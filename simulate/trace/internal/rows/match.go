package rows

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/aego-tools/aego/simulate/trace/internal/cell"
)

// A matcher makes rows of records: frames of those that have the shape, and other lines of the rest.
type matcher struct {
	*shape
	columns []Column
	words   []byte // that a frame's record has
	// The length's label, without a word such as `Update` that qualifies it, and that word.
	label, qualifier []byte
	isVague          bool // much else than frames is logged under that label
	hasUnit          bool // the lengths name theirs
	counter          int  // its place among columns, or -1
	paused           int  // likewise
	usualFields      int  // of a record that has nothing but the table's columns
	// needles are texts of which a line needs one to be worth parsing. With none, every line is.
	needles [][]byte
	opening opening
}

func (s *shape) matcher(columns []Column) *matcher {
	lengthKey := s.keys[columns[0].Index]
	length := cmp.Or(s.group.records[0].find(lengthKey), s.group.best)
	heading := s.sample.Headings[columns[0].Index]
	m := &matcher{
		shape:   s,
		columns: columns,
		words:   s.wordsUpTo(length),
		label:   []byte(heading),
		isVague: !cell.ParseName(heading, length.unit()).IsPlainLength(),
		hasUnit: length.unit() != cell.NoUnit,
		counter: slices.IndexFunc(columns, func(c Column) bool { return c.Holds == FrameNumbers }),
		paused:  slices.IndexFunc(columns, func(c Column) bool { return slices.Contains(cell.PausedNames, cell.Fold(s.sample.Headings[c.Index])) }),
	}
	m.opening = s.opening(m.words)
	m.usualFields = len(s.keys)
	if s.sample.IsJSON && len(m.words) > 0 { // the message is no column
		m.usualFields++
	}
	if first, rest, _ := bytes.Cut(m.label, []byte(" ")); len(rest) > 0 && isQualifier(first) {
		m.qualifier = first
		m.label = rest
	}
	isWritten := !s.sample.IsLog || bytes.HasSuffix(length.phrase, []byte(lengthKey.text))
	if isWritten && isASCIIWord(lastKey(lengthKey.text)) {
		needle := needleOf(lengthKey)
		m.needles = [][]byte{needle, bytes.ToUpper(needle)} // a warning may shout
		if m.counter >= 0 {
			m.needles = append(m.needles, needleOf(s.keys[columns[m.counter].Index]))
		}
	}
	return m
}

func isASCIIWord(text string) bool {
	return text != "" && !strings.ContainsFunc(text, func(r rune) bool { return r > 'z' || r < '0' })
}

// needleOf leaves out a longer key's first letter, which another line may write as a capital.
func needleOf(k key) []byte {
	word := lastKey(k.text)
	if len(word) > 2 {
		word = word[1:]
	}
	return []byte(word)
}

// mayConcern reports whether a line could be a frame's, or tell of one.
func (m *matcher) mayConcern(line []byte) bool {
	for _, needle := range m.needles {
		if bytes.Contains(line, needle) {
			return true
		}
	}
	mayHoldList := m.sample.IsJSON && bytes.IndexByte(line, '[') >= 0
	return len(m.needles) == 0 || mayHoldList
}

// fill gives a row the kind and the cells of a record.
func (m *matcher) fill(b *Block, row *Row, cells []Cell, r *record) {
	hasLength := false
	for slot := range m.columns {
		column := &m.columns[slot]
		if f := r.find(m.keys[column.Index]); f != nil {
			hasLength = hasLength || slot == 0
			cells[slot] = b.parse(f.value, column)
		} else if slot == m.paused && !r.isText { // JSON's writers leave out what is false
			cells[slot] = b.parse([]byte("false"), column)
		}
	}
	switch {
	case !hasLength || !m.hasWords(r, m.words):
		m.fillOther(b, row, cells, r)
	case row.IsOpen && m.hasUnit && cells[0].Unit == cell.NoUnit:
		row.Kind = Broken
	case len(r.fields) > m.usualFields:
		row.Kind = m.kindWithExtras(r)
	default:
		row.Kind = Data
	}
}

// fillOther gives a line of another shape the length that it tells of, and the frame's number if it has one.
func (m *matcher) fillOther(b *Block, row *Row, cells []Cell, r *record) {
	row.Kind = OtherLine
	if r.holdsManyFrames() {
		row.Kind = OtherFrames
		return
	}
	cells[0] = Cell{}
	for i := range r.fields {
		f := &r.fields[i]
		if m.counter >= 0 && cells[m.counter].State == Missing && strings.EqualFold(string(f.key), m.keys[m.columns[m.counter].Index].text) {
			cells[m.counter] = b.parse(f.value, &m.columns[m.counter])
		}
		switch {
		case row.Kind == LabelledLine:
		case m.hasLabel(r, f):
			cells[0] = b.parse(f.value, &m.columns[0])
			// Where a counter accounts for every frame, `autosave took 2 s` is not about one.
			if !m.isVague || m.counter < 0 || bytes.Contains(r.words, []byte("rame")) {
				row.Kind = LabelledLine
			}
		case m.counter >= 0 && cells[0].State == Missing && len(f.key) > 0 && f.unit().IsTime():
			cells[0] = b.parse(f.value, &m.columns[0])
		}
	}
}

// hasLabel reports whether a field of another shape stands under the frames' label, and is of a frame, as `fixed dt` is not.
func (m *matcher) hasLabel(r *record, f *field) bool {
	if !r.isText || len(f.phrase) == 0 {
		own := m.keys[m.columns[0].Index].text
		return len(f.key) > 0 && strings.EqualFold(shortName(string(f.key)), shortName(own))
	}
	at := len(f.phrase) - len(m.label)
	if len(m.label) == 0 || at < 1 || f.phrase[at-1] != ' ' || !bytes.EqualFold(f.phrase[at:], m.label) {
		return false
	}
	before := f.phrase[:at-1]
	before = before[bytes.LastIndexByte(before, ' ')+1:]
	return !marksNoFrame(before) || bytes.EqualFold(before, m.qualifier)
}

// kindWithExtras returns the kind of a frame's record, by the fields that are no columns of the table.
func (m *matcher) kindWithExtras(r *record) Kind {
	kind := Data
	own := r.find(m.keys[m.columns[0].Index])
	for i := range r.fields {
		f := &r.fields[i]
		switch {
		case f.isMessage && len(m.words) > 0, slices.Contains(m.keys, r.keyOf(i)):
		case f.isLongerFrameThan(own):
			return NewLength
		case cell.IsControl(string(f.key)):
			kind = NewControl
		}
	}
	return kind
}

// An otherRun follows the lines of other shapes since the last frame's. In a long run a game may be
// logging its frames in another way, so two lines in every few are looked at.
type otherRun struct {
	length int
	// label is that under which the last line gave a frame's length, if hasLabel is set.
	label    string
	hasLabel bool
}

// wantsLook takes each row in turn.
func (o *otherRun) wantsLook(row *Row) bool {
	const every = 16
	o.length++
	if row.Kind <= NewControl {
		o.length = 0
	}
	wants := o.length%every >= every-2
	o.hasLabel = o.hasLabel && wants
	return wants
}

// look marks a row as [OtherFrames] if its record gives a frame's length just as the one before did.
func (o *otherRun) look(row *Row, r *record) {
	label, hasLabel := r.frameLabel()
	if hasLabel && o.hasLabel && label == o.label {
		row.Kind = OtherFrames
	}
	o.label = label
	o.hasLabel = hasLabel
}
