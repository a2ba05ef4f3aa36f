package game

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"runtime"
	"sync"
	"sync/atomic"
	"time"
)

// This file reads many files at once, in little memory.

const (
	// smallFile is the size up to which each core may hold a file.
	smallFile = 2 << 20
	hugeFile  = MaxFileSize / 4
	// largeFilesAtOnce is how many of the others may be in memory.
	largeFilesAtOnce = 3
	// coarsestFileTime is how far apart two writes may be, and still give a file the same time.
	coarsestFileTime = 2 * time.Second
)

var tooLarge = &Unread{Why: fmt.Sprintf("is over the limit of %d MiB", maxFileMiB), Help: "split it into smaller files", HasNoText: true}

// maxUses bounds the index of one file. A scene as the engine writes it reaches the size limit long before.
const maxUses = 750_000

var tooManyUses = &Unread{Why: "uses the project's names and numbers over 750,000 times", Help: tooLarge.Help, HasNoText: true}

// onEveryCore returns the result of work for each name. A core passes the same buffer each time.
func onEveryCore[R any](names []string, work func(name string, buffer *bytes.Buffer) R) []R {
	results := make([]R, len(names))
	var taken atomic.Int64
	var cores sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), len(names)) {
		cores.Go(func() {
			var buffer bytes.Buffer
			for i := taken.Add(1); i <= int64(len(names)); i = taken.Add(1) {
				results[i-1] = work(names[i-1], &buffer)
			}
		})
	}
	cores.Wait()
	return results
}

// readFiles indexes the files, but takes one from known if it has not changed. A result is nil if its file has gone.
func readFiles(dir fs.FS, names []string, known []*File) []*File {
	settled := time.Now().Add(-coarsestFileTime)
	largeBuffers := make(chan *bytes.Buffer, largeFilesAtOnce)
	for range largeFilesAtOnce {
		largeBuffers <- new(bytes.Buffer)
	}
	return onEveryCore(names, func(name string, buffer *bytes.Buffer) *File {
		info, err := statRegular(dir, name)
		old := fileAt(known, name)
		switch {
		case errors.Is(err, fs.ErrNotExist): // or it is a link to nothing, such as Emacs's lock on a file
			return nil
		case err != nil:
			return unreadable(name, err)
		case old != nil && old.saved != nil && old.saved.Size() == info.Size() && old.saved.ModTime().Equal(info.ModTime()):
			return old
		case info.Size() > MaxFileSize:
			return &File{Path: name, Format: FormatOf(name), Unread: tooLarge}
		case info.Size() > smallFile:
			buffer = <-largeBuffers
			defer func() { largeBuffers <- buffer }()
		}
		text, err := readInto(buffer, dir, name, info.Size(), MaxFileSize+1)
		if err != nil {
			return unreadable(name, err)
		}
		file := &File{Path: name}
		file.index(text, nil)
		if !info.ModTime().IsZero() && info.ModTime().Before(settled) {
			file.saved = info
		}
		return file
	})
}

func unreadable(name string, err error) *File {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err
	}
	why := fmt.Sprintf("cannot be read (%v)", err)
	return &File{Path: name, Format: FormatOf(name), Unread: &Unread{Why: why, Help: "make it readable, or move it out of the project", HasNoText: true}}
}

// statRegular refuses any other kind of file, since opening a pipe could hang.
func statRegular(dir fs.FS, name string) (fs.FileInfo, error) {
	info, err := fs.Stat(dir, name)
	if err == nil && !info.Mode().IsRegular() {
		return nil, errors.New("it is not a regular file")
	}
	return info, err
}

// readStart reads up to limit bytes of a regular file into buffer.
func readStart(dir fs.FS, name string, limit int64, buffer *bytes.Buffer) ([]byte, error) {
	info, err := statRegular(dir, name)
	if err != nil {
		return nil, err
	}
	return readInto(buffer, dir, name, info.Size(), limit)
}

func readInto(buffer *bytes.Buffer, dir fs.FS, name string, size, limit int64) ([]byte, error) {
	f, err := dir.Open(name)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	if size == 0 { // a commit tells a size only once the file is open
		info, err := f.Stat()
		if err != nil {
			return nil, err
		}
		size = info.Size()
	}
	buffer.Reset()
	if room := int(min(size, limit)) + bytes.MinRead; room > buffer.Cap() { // Grow would double it
		if room > hugeFile {
			*buffer = bytes.Buffer{}
			runtime.GC() // so that the last such text makes room for this one
		}
		*buffer = *bytes.NewBuffer(make([]byte, 0, room))
	}
	_, err = buffer.ReadFrom(io.LimitReader(f, limit))
	return buffer.Bytes(), err
}
