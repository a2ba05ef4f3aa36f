package records

import (
	"bytes"

	"github.com/aego-tools/aego/simulate/trace/internal/input"
	"github.com/aego-tools/aego/simulate/trace/internal/jsonwalk"
)

// A JSONLayout is how a JSON file holds its records.
type JSONLayout int

// The layouts.
const (
	NotJSON JSONLayout = iota
	// InLines is an object on each line.
	InLines
	// InValues is arrays of records, or objects one after another.
	InValues
	// InRows is a short array on each line.
	InRows
	// InDocument is one object that holds arrays.
	InDocument
)

// FindJSON tells from a file's head how it holds its records.
func FindJSON(f *input.File) JSONLayout {
	j := jsonwalk.New(bytes.NewReader(f.Head))
	kind := j.Peek()
	var first Record
	parser := newObjectParser(j)
	err := parser.parse(&first)
	switch isOnlyValue := err == nil && j.AtEnd(); {
	case kind == '{' && !isObject(bytes.TrimSpace(f.Head)): // such as a struct that Go has printed
		return NotJSON
	case kind == '{' && (j.IsCutShort(err) || first.LongestList > 0 && (isOnlyValue || len(first.Fields) == 0)):
		return InDocument
	case hasObjectLines(f.Lines) && kind != '[':
		return InLines
	case kind == '{' && err != nil:
		return InDocument // which says what is wrong with it
	case kind == '{':
		return InValues
	case kind != '[':
		return NotJSON
	case err != nil: // a log's `[12:00:01]` fails within its first items
		return layoutIf(len(first.Fields) >= 3 || j.IsCutShort(err), InValues)
	case isOnlyValue:
		return InValues
	case j.Peek() != '[': // a log's `[12] frame`
		return layoutIf(hasObjectLines(f.Lines), InLines)
	case len(first.Fields) <= fewItems && len(first.Fields) > 1 && first.Fields[0].Label == "":
		return InRows
	}
	return layoutIf(j.Skip() == nil || len(first.Fields) > 1, InValues)
}

func layoutIf(holds bool, layout JSONLayout) JSONLayout {
	if holds {
		return layout
	}
	return NotJSON
}

// hasObjectLines reports whether a third or more of the lines are an object each.
// A game may print other text between them.
func hasObjectLines(lines []input.Line) bool {
	objects := 0
	for _, line := range lines {
		text := bytes.TrimRight([]byte(line.Text), ", \t")
		if isObject(text) && bytes.HasSuffix(text, []byte("}")) {
			objects++
		}
	}
	return objects > 0 && 3*objects >= len(lines)
}
