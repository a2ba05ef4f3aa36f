package verify

import (
	"cmp"
	"errors"
	"os"

	"github.com/aego-tools/aego/simulate/trace"
)

var errNoOpen = errors.New("the input has no Open; make it with verify.File or verify.Pattern")

// File returns the input that reads the trace file at path. It is called options.Name, or else path.
func File(path string, options trace.Options) Input {
	options.Name = cmp.Or(options.Name, path)
	open := func() (*trace.Trace, func(), error) {
		file, err := os.Open(path)
		if err != nil {
			return nil, nil, err
		}
		t, err := trace.Open(file, options)
		if err != nil {
			_ = file.Close() // it was only read
			return nil, nil, err
		}
		return t, func() {
			_ = t.Close()
			_ = file.Close()
		}, nil
	}
	return Input{File: options.Name, Path: path, Open: open}
}

// Pattern returns the input that makes frames as [trace.Pattern] does. It is called by its text.
func Pattern(text string) Input {
	open := func() (*trace.Trace, func(), error) {
		t, err := trace.Pattern(text, 0, 0)
		return t, func() {}, err
	}
	return Input{File: text, Open: open}
}

// Missing returns an input that cannot be read, so that a report has a place for the reason.
func Missing(name string, reason error) Input {
	return Input{File: name, Open: func() (*trace.Trace, func(), error) { return nil, nil, reason }}
}
