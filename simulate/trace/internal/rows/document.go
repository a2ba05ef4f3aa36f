package rows

import (
	"bufio"
	"cmp"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/aego-tools/aego/simulate/trace/internal/cell"
)

// A document is the [Table] of a JSON object that holds the frames in an array, perhaps
// with a clock or a counter in arrays beside it. Those can be read side by side only once
// all are found, so the file is kept until the table is closed.
type document struct {
	*itemTable
	file   Spill
	frames array
	arrays []array // those to read: that of the frames, and any beside it
}

// An array is one that is reached through objects alone.
type array struct {
	path   string
	offset int64 // of the end of its key
	line   int64
	length int
	// label is the best name for frames that it has: its key, or one of its first item's.
	label   string
	ofItems bool // its items are objects or arrays
}

// readDocument is [JSONTable] for one object, which it reads to its end.
func readDocument(r io.Reader, asked string) (Table, bool, error) {
	d := &document{}
	isUsedUp, err := d.read(r, asked)
	if err != nil {
		return nil, false, errors.Join(cmp.Or(d.file.Err(), err), d.Close())
	}
	return d, isUsedUp, nil
}

func (d *document) read(r io.Reader, asked string) (isUsedUp bool, err error) {
	all, err := findArrays(io.TeeReader(r, &d.file), asked)
	if err != nil {
		return false, err
	}
	if err := d.chooseArrays(all, asked); err != nil {
		return false, err
	}
	isUsedUp = d.frames.ofItems && (d.frames.path == asked || lastKey(d.frames.path) == asked)
	if isUsedUp {
		asked = ""
	}
	d.itemTable, err = newItemTable(d.items(), d.items(), asked, true)
	return isUsedUp, err
}

type arrayFinder struct {
	j     *JSON
	asked string
	found []array
}

func findArrays(r io.Reader, asked string) ([]array, error) {
	j := NewJSON(r)
	f := arrayFinder{j: j, asked: asked}
	if err := f.readObject("", 0); err != nil {
		return nil, j.Explain(err)
	}
	if !j.AtEnd() {
		return nil, ErrorAt(j.Line(), "more follows the JSON object that ends here; save each capture in a file of its own")
	}
	return f.found, nil
}

func (f *arrayFinder) readObject(prefix string, depth int) error {
	return f.j.Members(func(key []byte) error {
		a := array{path: prefix + cell.Text(key), label: cell.Text(key), offset: f.j.Offset()}
		switch kind := f.j.Peek(); {
		case a.path == "traceEvents":
			return ErrorAt(f.j.Line(), "this is a file of trace events; read it with --trace-format chrome")
		case kind == '{' && depth < mostDepth:
			return f.readObject(a.path+".", depth+1)
		case kind == '[' && len(f.found) < mostFields:
			a.line = f.j.Line()
			return f.readArray(a)
		}
		return f.j.Skip()
	})
}

func (f *arrayFinder) readArray(a array) error {
	holdsNumbers := false
	err := f.j.Items(func() error {
		a.length++
		kind := f.j.Peek()
		holdsNumbers = holdsNumbers || kind == '0'
		if a.length > 1 {
			return f.j.Skip()
		}
		var first record
		_, err := f.j.readRecord(&first)
		a.ofItems = kind == '{' || kind == '['
		for _, field := range first.fields {
			holdsNumbers = holdsNumbers || len(field.value) > 0 && !isLetter(field.value[0])
			if label := lastKey(cell.Text(field.key)); a.ofItems && rankOf(label, f.asked) < rankOf(a.label, f.asked) {
				a.label = label
			}
		}
		return err
	})
	if holdsNumbers {
		f.found = append(f.found, a)
	}
	return err
}

// rankOf is that of a label's name, with the name that was asked for above all.
func rankOf(label, asked string) int {
	if asked != "" && cell.Fold(label) == cell.Fold(asked) {
		return -1
	}
	return cell.ParseName(label, cell.NoUnit).Rank
}

// chooseArrays takes the frames' array: alone if it holds objects, and otherwise
// with the other arrays of numbers that are as long.
func (d *document) chooseArrays(all []array, asked string) error {
	if len(all) == 0 {
		return Errorf("the JSON holds no frame times; expected an array of numbers or of objects, or an object on each line")
	}
	const minor = 10 // times shorter than the longest, such as a resolution
	longest := slices.MaxFunc(all, func(a, b array) int { return cmp.Compare(a.length, b.length) }).length
	rank := func(a array) int {
		switch {
		case a.path == asked:
			return -2
		case rankOf(a.label, asked) < 0:
			return -1
		case minor*a.length < longest:
			return cell.Unranked + 1
		}
		return rankOf(a.label, "")
	}
	best := slices.MinFunc(all, func(a, b array) int { return cmp.Compare(rank(a), rank(b)) })
	isBeside := func(a array) bool { // a clock has one more entry than its frames
		return a == best || !a.ofItems && !best.ofItems && max(a.length-best.length, best.length-a.length) <= 1
	}
	var rivals []string
	isClear := true
	for _, a := range all {
		if rank(a) == rank(best) {
			rivals = append(rivals, a.path)
			isClear = isClear && (a == best || isBeside(a) && !cell.IsKnown(a.label))
		}
	}
	if !isClear {
		return Errorf("cannot tell which array holds the frame times; choose one with --column: %s", ListNames(rivals))
	}
	d.frames = best
	d.arrays = slices.DeleteFunc(all, func(a array) bool { return !isBeside(a) })
	return nil
}

// items returns the records from their start. Each call gives a reader of its own.
func (d *document) items() itemReader {
	z := &zip{}
	for _, a := range d.arrays {
		r := bufio.NewReader(d.file.From(a.offset))
		_, _ = r.ReadBytes('[') // past the colon; a failure will come again
		j := NewJSON(io.MultiReader(strings.NewReader("["), r))
		items := &jsonItems{j: j, linesBefore: a.line - 1, onlyFirst: true}
		if a.ofItems {
			return items
		}
		z.columns = append(z.columns, zipped{path: []byte(a.path), items: items, endsAll: a == d.frames && cell.IsKnown(a.label)})
	}
	return z
}

// Close frees the temporary file, if there is one.
func (d *document) Close() error { return d.file.Close() }

// A zip makes a record of the items at one index of several arrays.
type zip struct{ columns []zipped }

type zipped struct {
	path  []byte
	items *jsonItems
	item  record
	// endsAll is set for the frames' array, past whose end a clock has one more entry.
	endsAll bool
}

func (z *zip) next(r *record) (int64, error) {
	var firstLine int64
	for i := range z.columns {
		c := &z.columns[i]
		c.item.reset()
		line, err := c.items.next(&c.item)
		if errors.Is(err, io.EOF) && !c.endsAll {
			continue
		}
		if err != nil {
			return 0, err
		}
		firstLine = cmp.Or(firstLine, line)
		if len(c.item.fields) == 1 {
			r.fields = append(r.fields, field{key: c.path, value: c.item.fields[0].value})
		}
	}
	if firstLine == 0 {
		return 0, io.EOF
	}
	return firstLine, nil
}
