package workspace

import (
	"io/fs"
	"os"
	"os/signal"
	"sync"
	"sync/atomic"
	"syscall"
)

// signalExitBase plus a signal's number is the exit code that shells report for it.
const signalExitBase = 128

// tempFiles are the temporary files that this process has on disk.
var tempFiles = tempFileSet{files: map[*os.File]bool{}}

// A tempFileSet removes its files if the process is told to end, as by Ctrl-C.
type tempFileSet struct {
	mutex sync.Mutex
	files map[*os.File]bool
	// Watching for signals starts threads, so it waits for the first file.
	startWatching sync.Once
	beforeExit    atomic.Pointer[func()]
}

// BeforeExit has fn called if the process is told to end, as by Ctrl-C. The process ends once it returns.
func BeforeExit(fn func()) {
	tempFiles.beforeExit.Store(&fn)
	tempFiles.startWatching.Do(tempFiles.watchSignals)
}

func (s *tempFileSet) create(name string, mode fs.FileMode) (*os.File, error) {
	s.startWatching.Do(s.watchSignals)
	s.mutex.Lock()
	defer s.mutex.Unlock()
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return nil, err
	}
	s.files[file] = true
	return file, nil
}

// remove deletes the file, if it is one of the set.
func (s *tempFileSet) remove(file *os.File) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.files[file] {
		delete(s.files, file)
		_ = os.Remove(file.Name()) // gone already if it was renamed
	}
}

func (s *tempFileSet) watchSignals() {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt)
	for _, ending := range []os.Signal{syscall.SIGTERM, syscall.SIGHUP} {
		// Under nohup SIGHUP is ignored, and Notify would undo that.
		if !signal.Ignored(ending) {
			signal.Notify(signals, ending)
		}
	}
	go func() {
		number, _ := (<-signals).(syscall.Signal)
		if fn := s.beforeExit.Load(); fn != nil {
			(*fn)()
		}
		s.mutex.Lock() // never unlocked, so that no new file is created
		for file := range s.files {
			_ = file.Close() // Windows removes no open file
			_ = os.Remove(file.Name())
		}
		os.Exit(signalExitBase + int(number))
	}()
}
