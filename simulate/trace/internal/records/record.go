// Package records makes a table of what is written as labelled values: the lines
// of a log, JSON, or a list of numbers. Its columns are then chosen as those of CSV are.
package records

import (
	"bytes"
	"slices"
	"strings"
)

// A Record is one line of a log, or one item of JSON.
type Record struct {
	Line   int64
	Fields []Field
	// Message is what a structured logger calls the kind of the line, such as its msg.
	Message []byte
	// Words are those of the message and of any free text.
	Words [][]byte
	// IsText is set for a line of a log, whose labels are fixed by a format string.
	IsText bool
	// IsOpen is set for a last line that has no line end.
	IsOpen bool
	// LongestList is the length of the longest array inside it.
	LongestList int

	text []byte // holds the values that had to be copied
}

// A Field is a labelled value. The label is empty if there is none.
type Field struct {
	Label string
	Value []byte
}

// A Reader gives records.
type Reader interface {
	// Next overwrites r, or returns why it cannot: io.EOF at the end.
	Next(r *Record) error
	// HasRecord reports whether Next could answer from what has been read.
	HasRecord() bool
}

// A list of up to fewItems is a position or a colour, say, and no frames.
const fewItems = 16

// mostFields bounds a record. Further ones are left out.
const mostFields = 512

func (r *Record) reset(line int64) {
	*r = Record{Line: line, Fields: r.Fields[:0], Words: r.Words[:0], text: r.text[:0]}
}

func (r *Record) add(label string, value []byte) {
	if len(r.Fields) < mostFields {
		r.Fields = append(r.Fields, Field{Label: label, Value: value})
	}
}

// keep returns a copy of a value that lasts as long as the record.
func (r *Record) keep(value []byte) []byte {
	r.text = append(r.text, value...)
	return r.text[len(r.text)-len(value):]
}

// setMessage takes a message, without the numbers in it.
func (r *Record) setMessage(message []byte) {
	r.Message = message
	for word := range bytes.FieldsSeq(message) {
		if !bytes.ContainsAny(word, "0123456789") && len(r.Words) < mostFields {
			r.Words = append(r.Words, word)
		}
	}
}

// value returns that of the nth field with the label, counting from 0.
func (r *Record) value(label string, nth int) ([]byte, bool) {
	for i := range r.Fields {
		if r.Fields[i].Label != label {
			continue
		}
		if nth == 0 {
			return r.Fields[i].Value, true
		}
		nth--
	}
	return nil, false
}

func (r *Record) hasWord(word string) bool {
	return slices.ContainsFunc(r.Words, func(own []byte) bool { return bytes.EqualFold(own, []byte(word)) })
}

// appendKind appends what records of one kind share: their labels, and the words of their message.
func (r *Record) appendKind(kind []byte) []byte {
	for _, field := range r.Fields {
		kind = append(kind, field.Label...)
		kind = append(kind, '\n')
	}
	for word := range bytes.FieldsSeq(r.Message) {
		if !bytes.ContainsAny(word, "0123456789") {
			kind = append(kind, word...)
		}
	}
	return kind
}

var messageKeys = []string{"msg", "message", "event", "type"}

func isMessageKey(key string) bool {
	return slices.ContainsFunc(messageKeys, func(known string) bool { return strings.EqualFold(key, known) })
}

// labels remembers what each phrase or key was made into, which spares an allocation for each field.
type labels map[string]string

func (l labels) get(text []byte, makeLabel func(string) string) string {
	const mostLabels = 4096
	label, ok := l[string(text)]
	if !ok {
		if len(l) == mostLabels {
			clear(l)
		}
		label = makeLabel(string(text))
		l[string(text)] = label
	}
	return label
}
