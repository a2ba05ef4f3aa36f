package records

import (
	"cmp"
	"io"
	"iter"

	"github.com/aego-tools/aego/simulate/trace/internal/jsonwalk"
)

// Values reads JSON whose records are the items of its arrays, or its objects one after another.
type Values struct {
	next func() (struct{}, bool)
	err  error // why the walk ended
	stop func()
	into *Record // what Next is filling
}

// ValuesOptions say how much of a file is read, and how.
type ValuesOptions struct {
	// FirstLine is the line of the file on which the reader starts; 0 stands for 1.
	FirstLine int64
	// OnlyFirst leaves out all that follows the first value.
	OnlyFirst bool
	// ArraysAreRows makes each outermost array a record, and not its items.
	ArraysAreRows bool
}

// NewValues returns the records of r. The caller must call [Values.Close].
func NewValues(r io.Reader, opts ValuesOptions) *Values {
	v := &Values{}
	// The walk of JSON pushes its values, and a table pulls its rows.
	v.next, v.stop = iter.Pull(func(yield func(struct{}) bool) {
		j := jsonwalk.New(r)
		v.err = j.Explain(v.walk(j, opts, yield))
	})
	return v
}

func (v *Values) walk(j *jsonwalk.Reader, opts ValuesOptions, yield func(struct{}) bool) error {
	parser := newObjectParser(j)
	isStopped := false
	readRecord := func() error {
		j.Peek() // so that Line is where the value begins
		v.into.reset(j.Line() + max(opts.FirstLine-1, 0))
		if err := parser.parse(v.into); err != nil {
			return err
		}
		isStopped = !yield(struct{}{})
		if isStopped {
			return io.EOF
		}
		return nil
	}
	for !j.AtEnd() {
		var err error
		if j.Peek() == '[' && !opts.ArraysAreRows {
			err = j.Items(readRecord)
		} else {
			err = readRecord()
		}
		if isStopped {
			return nil
		}
		if err != nil || opts.OnlyFirst {
			return err
		}
	}
	return nil
}

// Next implements [Reader].
func (v *Values) Next(r *Record) error {
	v.into = r
	if _, ok := v.next(); !ok {
		return cmp.Or(v.err, io.EOF)
	}
	return nil
}

// HasRecord implements [Reader]. A document is not written live, so it never waits.
func (v *Values) HasRecord() bool { return true }

// Close frees the walk.
func (v *Values) Close() error {
	v.stop()
	return nil
}
