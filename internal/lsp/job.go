package lsp

// A job is work that is done in the background, so that no keystroke waits for it.
// It runs once at a time: starts that come meanwhile add up to one more run.
type job struct {
	// prepare copies what the work needs, under the lock. The work takes the lock to store its result.
	prepare   func() (work func())
	isRunning bool
	isWanted  bool // it must run again, so the running work may be out of date
}

func (s *server) start(j *job) {
	j.isWanted = j.isRunning
	if j.isRunning || s.phase == shutDown {
		return
	}
	j.isRunning = true
	work := j.prepare()
	go func() {
		_, _ = s.catchPanic("checking the game", func() (reply, error) { // it logs a panic
			work()
			return reply{}, nil
		})
		s.lock.Lock()
		defer s.lock.Unlock()
		j.isRunning = false
		if j.isWanted {
			s.start(j)
		}
	}()
}
