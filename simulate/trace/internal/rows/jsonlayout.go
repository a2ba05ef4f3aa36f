package rows

import (
	"bytes"
	"io"
)

// HoldsJSON reports whether a file is JSON of any layout.
func HoldsJSON(f *File) bool { return findJSON(f) != notJSON }

// JSONTable returns the table of a JSON file. A key or a path that the user asked for is
// taken for the frames'. If that has only chosen an array of rows, isUsedUp is set.
func JSONTable(f *File, asked string) (t Table, isUsedUp bool, err error) {
	layout := findJSON(f)
	switch layout {
	case inLines:
		t, err = Log(f, asked)
		return t, false, err
	case inDocument:
		return readDocument(f.Reader(), asked)
	}
	items := func(r io.Reader) itemReader {
		return &jsonItems{j: NewJSON(r), arraysAreRows: layout == inRows}
	}
	t, err = newItemTable(items(bytes.NewReader(f.Head)), items(f.Reader()), asked, f.Whole)
	return t, false, err
}

// A jsonLayout is how a JSON file holds its records.
type jsonLayout int

const (
	notJSON jsonLayout = iota
	// inLines is an object on each line.
	inLines
	// inValues is arrays of records, or objects one after another.
	inValues
	// inRows is a short array on each line.
	inRows
	// inDocument is one object that holds arrays.
	inDocument
)

// findJSON tells from a file's head how it holds its records.
func findJSON(f *File) jsonLayout {
	j := NewJSON(bytes.NewReader(f.Head))
	kind := j.Peek()
	var first record
	_, err := j.readRecord(&first)
	isOnlyValue := err == nil && j.AtEnd()
	holdsArrays := first.longestList > 0 && (isOnlyValue || len(first.fields) == 0)
	switch {
	case kind == '{' && !isObject(bytes.TrimSpace(f.Head)): // such as a struct that Go has printed
		return notJSON
	case kind == '{' && (j.IsCutShort(err) || holdsArrays):
		return inDocument
	case hasObjectLines(f.Lines) && kind != '[':
		return inLines
	case kind == '{' && err != nil:
		return inDocument // which says what is wrong with it
	case kind == '{':
		return inValues
	case kind != '[':
		return notJSON
	case err != nil: // a log's `[12:00:01]` fails within its first items
		return layoutIf(j.IsCutShort(err) || itemsIn(f.Head) >= 3, inValues)
	case isOnlyValue:
		return inValues
	case j.Peek() != '[': // a log's `[12] frame`
		return layoutIf(hasObjectLines(f.Lines), inLines)
	case len(first.fields) <= fewItems && len(first.fields) > 1 && len(first.fields[0].key) == 0:
		return inRows
	}
	return layoutIf(j.Skip() == nil || len(first.fields) > 1, inValues)
}

func layoutIf(holds bool, layout jsonLayout) jsonLayout {
	if holds {
		return layout
	}
	return notJSON
}

// hasObjectLines reports whether a third or more of the lines are an object each.
// A game may print other text between them.
func hasObjectLines(lines []Line) bool {
	objects := 0
	for _, line := range lines {
		text := bytes.TrimRight([]byte(line.Text), ", \t")
		if isObject(text) && bytes.HasSuffix(text, []byte("}")) {
			objects++
		}
	}
	return objects > 0 && 3*objects >= len(lines)
}

// itemsIn counts the items of the array that text opens with, up to any fault in it.
func itemsIn(text []byte) int {
	j := NewJSON(bytes.NewReader(text))
	count := 0
	_ = j.Items(func() error {
		count++
		return j.Skip()
	})
	return count - 1
}
