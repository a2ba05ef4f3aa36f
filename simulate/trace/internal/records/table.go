package records

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/aego-tools/aego/internal/words"
	"github.com/aego-tools/aego/simulate/trace/internal/column"
	"github.com/aego-tools/aego/simulate/trace/internal/doubt"
	"github.com/aego-tools/aego/simulate/trace/internal/fault"
	"github.com/aego-tools/aego/simulate/trace/internal/number"
	"github.com/aego-tools/aego/simulate/trace/internal/scan"
	"github.com/aego-tools/aego/simulate/trace/internal/table"
)

// Table returns the table of the records that have this shape, and what is known
// of the others as it is read. The head holds the first of the same records.
func (s *Shape) Table(head, all Reader, isWhole bool) (*table.Table, *Others, error) {
	if s.HasLists {
		return nil, nil, fault.InFile("each of its JSON objects holds a list, so they are runs and not frames; save one list of frame times in a file")
	}
	if len(s.rivals) > 0 {
		return nil, nil, fault.InFile("cannot tell which lines are the frames; choose them by a label with --column, or leave the others out of the file: %s",
			strings.Join(s.rivals[:min(len(s.rivals), 40)], ", "))
	}
	source := &rows{shape: s, records: all}
	if s.seemsFixedSteps {
		source.others.leftOut = []doubt.Doubt{doubt.New(doubt.Partial, "the lines speak of fixed steps and all have one length, so they show no hitch; "+
			"log each frame's time, or confirm the column with --column")}
	}
	return table.Of(s.headings, &rows{shape: s, records: head}, source, isWhole), &source.others, nil
}

// rows is the [scan.Source] of records of one shape.
type rows struct {
	shape   *Shape
	records Reader
	record  Record
	others  Others
	// lastNumber is the counter of the last row.
	lastNumber []byte
	// endsInUnit is set if the last row's last value named its unit.
	endsInUnit bool
}

func (r *rows) HasBlock() bool { return r.records.HasRecord() }

// NextBlock gives an empty row for a record of another shape, so that a live log is not waited on.
func (r *rows) NextBlock(b *scan.Block) error {
	record := &r.record
	if err := r.records.Next(record); err != nil {
		return err
	}
	b.StartRow(record.Line)
	if !r.isRow(record) {
		r.others.add(record)
		r.others.hitch.noteOther(record, r.shape)
		b.AddCell(nil)
		return nil
	}
	r.others.endRun()
	frame, _ := record.value(r.shape.frames.label, r.shape.frames.nth)
	r.others.hitch.noteFrame(frame)
	r.others.noteNewControls(record, r.shape)
	for i, k := range r.shape.keys {
		value, ok := record.value(k.label, k.nth)
		switch {
		case i == r.shape.paused && !ok: // JSON's writers leave out what is false
			value = []byte("false")
		case i == r.shape.counter:
			r.lastNumber = append(r.lastNumber[:0], value...)
		}
		b.AddCell(value)
	}
	r.endsInUnit = endsInUnit(record)
	return nil
}

func endsInUnit(r *Record) bool {
	if len(r.Fields) == 0 {
		return false
	}
	last := r.Fields[len(r.Fields)-1].Value
	return len(last) > 0 && isLetter(last[len(last)-1])
}

// isRow lets a frame's line have more to it than the usual, such as a warning
// that it was slow: those are the frames that matter most.
func (r *rows) isRow(record *Record) bool {
	s := r.shape
	isCutShort := record.IsOpen && r.endsInUnit && !endsInUnit(record)
	if len(record.Fields) == 0 || !s.hasRequired(record) || isCutShort {
		return false
	}
	hasWords := s.hasWords(record)
	if hasWords && len(record.Words) == s.usualWords {
		return true
	}
	if s.counter < 0 {
		return hasWords && !s.needsSameWords
	}
	counter := s.keys[s.counter]
	n, _ := record.value(counter.label, counter.nth)
	remarksOnLastFrame := bytes.Equal(n, r.lastNumber)
	return !remarksOnLastFrame && (hasWords || !s.hasMessage)
}

// Others are the records that are not of the frames' shape.
type Others struct {
	count, firstLine int64
	// newControl is a column of the clock's controls that only a later record has.
	newControl     string
	newControlLine int64

	// A run is records of one kind in a row, with no frame between them.
	kind, runKind []byte
	runLine       int64
	runLength     int
	// between are the kinds that stand between frames, and so are no frames themselves.
	between map[string]bool
	leftOut []doubt.Doubt
	hitch   hitchWatch
}

// A run of this many records that look like frames is a part of the game that is logged in another way.
const suspectRun = 3

func (o *Others) add(r *Record) {
	if o.count == 0 {
		o.firstLine = r.Line
	}
	o.count++
	o.kind = r.appendKind(o.kind[:0])
	if o.runLength == 0 || !bytes.Equal(o.kind, o.runKind) {
		o.runKind = append(o.runKind[:0], o.kind...)
		o.runLine = r.Line
		o.runLength = 0
	}
	o.runLength++
	isRun := o.runLength == suspectRun && !o.between[string(o.kind)]
	isRunOnOneLine := r.IsText && len(r.Fields) > 2*fewItems
	isSuspect := (isRun || isRunOnOneLine) && looksLikeFrame(r)
	if o.leftOut == nil && (isSuspect || r.LongestList > fewItems) {
		o.leftOut = []doubt.Doubt{doubt.New(doubt.Partial, "from line %d, lines of another shape seem to hold frames too, and were left out; "+
			"log every frame in one way, or split the file there", o.runLine)}
	}
}

// endRun is called at each frame.
func (o *Others) endRun() {
	const mostKinds = 1024
	if o.runLength > 0 && !o.between[string(o.runKind)] && len(o.between) < mostKinds {
		if o.between == nil {
			o.between = map[string]bool{}
		}
		o.between[string(o.runKind)] = true
	}
	o.runLength = 0
}

func looksLikeFrame(r *Record) bool {
	isBareNumbers := len(r.Words) == 0 && len(r.Fields) > 0 && (r.IsText || r.Fields[0].Label == "")
	return isBareNumbers || slices.ContainsFunc(r.Fields, func(f Field) bool {
		return column.NamesFrames(f.Label, f.Value) && number.Is(string(f.Value)) || r.hasWord("frame") && hasUnitOfTime(f.Value)
	})
}

// noteNewControls looks only at a record with more fields than the table has columns.
func (o *Others) noteNewControls(r *Record, s *Shape) {
	if o.newControl != "" || len(r.Fields) <= len(s.keys) || s.hasMessage && len(r.Fields) == len(s.keys)+1 && !r.IsText {
		return
	}
	for _, field := range r.Fields {
		isKind := s.hasMessage && isMessageKey(field.Label)
		if !isKind && !slices.Contains(s.keys, key{label: field.Label}) && column.IsControl(field.Label) {
			o.newControl = field.Label
			o.newControlLine = r.Line
		}
	}
}

// Warnings says what was passed over.
func (o *Others) Warnings() []string {
	var warnings []string
	if o.count > 0 {
		warnings = append(warnings, fmt.Sprintf("skipped %s of another shape than the frames, the first on line %d", words.Plural(o.count, "line"), o.firstLine))
	}
	if o.newControl != "" {
		warnings = append(warnings, fmt.Sprintf("%q was not applied, as it first comes on line %d; write it with every frame", o.newControl, o.newControlLine))
	}
	return warnings
}

// Doubts says whether frames seem to be among what was passed over.
func (o *Others) Doubts() []doubt.Doubt { return slices.Concat(o.leftOut, o.hitch.doubts()) }
