package workspace

import (
	"iter"
	"os"
	"runtime"
	"runtime/debug"

	"github.com/aego-tools/aego/aegofile"
)

// ForEach runs work on every file that the paths name, in parallel. It yields the failures
// to find files, and then each file's result or failure, in order.
//
// It works only a little ahead of its caller, so memory does not grow with the number of files.
// A tree takes far more memory than its text, so the files in progress add up to at most [aegofile.MaxSize].
func ForEach[R any](paths []string, work func(file string) (R, error)) iter.Seq2[R, error] {
	files, failures := Expand(paths)
	return forEachFile(files, failures, work)
}

// forEachFile is [ForEach] for paths that have been expanded. Its result can be read once.
func forEachFile[R any](files []string, failures []error, work func(file string) (R, error)) iter.Seq2[R, error] {
	const (
		filesPerCore = 8 // enough that no core waits for the caller
		manyFiles    = 20
	)
	if len(files) > manyFiles {
		// Little is in use at a time, so the collector would run after every few files. LimitHeap still holds.
		debug.SetGCPercent(400)
	}
	return func(yield func(R, error) bool) {
		for _, err := range failures {
			if !yield(*new(R), err) {
				return
			}
		}
		if len(files) == 1 { // waking another thread would take longer than a project does
			yield(work(files[0]))
			return
		}
		var started []*job[R]
		var bytes int64
		for len(files)+len(started) > 0 {
			for len(files) > 0 && len(started) < filesPerCore*runtime.GOMAXPROCS(0) {
				size := sizeOf(files[0])
				if bytes+size > aegofile.MaxSize {
					break
				}
				started = append(started, startJob(files[0], size, work))
				bytes += size
				files = files[1:]
			}
			first := started[0]
			started[0] = nil // so that its result can be freed
			started = started[1:]
			<-first.done
			bytes -= first.size
			if !yield(first.result, first.err) {
				return
			}
		}
	}
}

// A job is the work on one file.
type job[R any] struct {
	size   int64
	done   chan struct{}
	result R
	err    error
}

func startJob[R any](file string, size int64, work func(file string) (R, error)) *job[R] {
	j := &job[R]{size: size, done: make(chan struct{})}
	go func() {
		defer close(j.done)
		j.result, j.err = work(file)
	}()
	return j
}

// sizeOf returns how much of a file will be parsed, or 0 if that is not known.
func sizeOf(path string) int64 {
	info, err := os.Stat(path)
	if err != nil {
		return 0
	}
	return min(info.Size(), aegofile.MaxSize)
}
