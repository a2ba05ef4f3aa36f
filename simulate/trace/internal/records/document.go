package records

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/aego-tools/aego/simulate/trace/internal/column"
	"github.com/aego-tools/aego/simulate/trace/internal/fault"
	"github.com/aego-tools/aego/simulate/trace/internal/jsonwalk"
	"github.com/aego-tools/aego/simulate/trace/internal/scan"
	"github.com/aego-tools/aego/simulate/trace/internal/spill"
)

// A Document is a JSON object that holds the frames in an array, perhaps with a
// clock or a counter in arrays beside it. Those can be read side by side only once
// all are found, so the file is kept in a buffer.
type Document struct {
	file   spill.Buffer
	frames array
	arrays []array // those to read: that of the frames, and any beside it
	open   []*Values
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

// ReadDocument reads r to its end, and chooses the arrays. The caller must call [Document.Close].
func ReadDocument(r io.Reader, request column.Request) (*Document, error) {
	d := &Document{}
	all, err := findArrays(io.TeeReader(r, &d.file), request)
	if err == nil {
		err = d.chooseArrays(all, request)
	}
	if err != nil {
		return nil, errors.Join(cmp.Or(d.file.Err(), err), d.Close())
	}
	return d, nil
}

type arrayFinder struct {
	j       *jsonwalk.Reader
	parser  objectParser
	request column.Request
	found   []array
}

func findArrays(r io.Reader, request column.Request) ([]array, error) {
	j := jsonwalk.New(r)
	f := arrayFinder{j: j, parser: newObjectParser(j), request: request}
	if err := f.readObject("", 0); err != nil {
		return nil, j.Explain(err)
	}
	if !j.AtEnd() {
		return nil, fault.At(j.Line(), "more follows the JSON object that ends here; save each capture in a file of its own")
	}
	return f.found, nil
}

func (f *arrayFinder) readObject(prefix string, depth int) error {
	return f.j.Members(func(key []byte) error {
		a := array{path: prefix + scan.Text(key), label: scan.Text(key), offset: f.j.Offset()}
		switch kind := f.j.Peek(); {
		case a.path == "traceEvents":
			return fault.At(f.j.Line(), "this is a file of trace events; read it with --trace-format chrome")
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
		var first Record
		err := f.parser.parse(&first)
		a.ofItems = kind == '{' || kind == '['
		for _, field := range first.Fields {
			holdsNumbers = holdsNumbers || len(field.Value) > 0 && !isLetter(field.Value[0])
			if label := lastKey(field.Label); a.ofItems && rankOf(label, f.request) < rankOf(a.label, f.request) {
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

// rankOf is [column.Rank], with the name that was asked for above all.
func rankOf(label string, request column.Request) int {
	if request.Name != "" && column.Fold(label) == column.Fold(request.Name) {
		return -1
	}
	return column.Rank(label)
}

// chooseArrays takes the frames' array: alone if it holds objects, and otherwise
// with the other arrays of numbers that are as long.
func (d *Document) chooseArrays(all []array, request column.Request) error {
	if len(all) == 0 {
		return fault.InFile("the JSON holds no frame times; expected an array of numbers or of objects, or an object on each line")
	}
	const minor = 10 // times shorter than the longest, such as a resolution
	longest := slices.MaxFunc(all, func(a, b array) int { return cmp.Compare(a.length, b.length) }).length
	rank := func(a array) int {
		switch {
		case a.path == request.Name:
			return -2
		case rankOf(a.label, request) < 0:
			return -1
		case minor*a.length < longest:
			return column.Rank("") + 1
		}
		return column.Rank(a.label)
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
			isClear = isClear && (a == best || isBeside(a) && !column.IsKnown(a.label))
		}
	}
	if !isClear {
		return fault.InFile("cannot tell which array holds the frame times; choose one with --column: %s", strings.Join(rivals[:min(len(rivals), 40)], ", "))
	}
	d.frames = best
	d.arrays = slices.DeleteFunc(all, func(a array) bool { return !isBeside(a) })
	return nil
}

// Request returns what is left to choose among the records' fields. A path that names an array of objects has been used up.
func (d *Document) Request(request column.Request) column.Request {
	if d.frames.ofItems && d.frames.path == request.Name {
		request.Name = ""
	}
	return request
}

// Records returns the records from their start. Each call gives a reader of its own.
func (d *Document) Records() Reader {
	z := &zip{}
	for _, a := range d.arrays {
		r := bufio.NewReader(d.file.From(a.offset))
		_, _ = r.ReadBytes('[') // past the colon; a failure will come again
		values := NewValues(io.MultiReader(bytes.NewReader([]byte("[")), r), ValuesOptions{FirstLine: a.line, OnlyFirst: true})
		d.open = append(d.open, values)
		if a.ofItems {
			return values
		}
		z.columns = append(z.columns, zipped{label: a.path, values: values, endsAll: a == d.frames && column.IsKnown(a.label)})
	}
	return z
}

// Close frees the buffer and its readers.
func (d *Document) Close() error {
	for _, values := range d.open {
		_ = values.Close() // which cannot fail
	}
	return d.file.Close()
}

// A zip makes a record of the items at one index of several arrays.
type zip struct{ columns []zipped }

type zipped struct {
	label  string
	values *Values
	item   Record
	// endsAll is set for the frames' array, past whose end a clock has one more entry.
	endsAll bool
}

func (z *zip) HasRecord() bool { return true }

func (z *zip) Next(r *Record) error {
	r.reset(0)
	for i := range z.columns {
		c := &z.columns[i]
		err := c.values.Next(&c.item)
		if errors.Is(err, io.EOF) && !c.endsAll {
			continue
		}
		if err != nil {
			return err
		}
		r.Line = cmp.Or(r.Line, c.item.Line)
		if len(c.item.Fields) == 1 {
			r.add(c.label, c.item.Fields[0].Value)
		}
	}
	if r.Line == 0 {
		return io.EOF
	}
	return nil
}
