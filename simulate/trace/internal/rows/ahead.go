package rows

import (
	"errors"
	"sync"
	"time"
)

// errStopped is what a stopped [Queue] gives in place of a buffer.
var errStopped = errors.New("reading was stopped")

// depth is how many buffers circulate. It evens out a stage's slow moments.
const depth = 4

// A Queue fills buffers on another goroutine while the last one is in use, and hands them out in order.
type Queue[T any] struct {
	filled  chan result[T]
	empty   chan *T
	current *T // with the caller, until its next call
	stopped chan struct{}
	stop    func()
	done    chan struct{}
}

type result[T any] struct {
	buffer *T
	err    error
}

// ReadAhead calls fill on one buffer after another, until it fails or the queue is
// stopped. A buffer starts as the zero value, and comes back with its old content.
func ReadAhead[T any](fill func(*T) error) *Queue[T] {
	q := &Queue[T]{
		filled:  make(chan result[T], depth),
		empty:   make(chan *T, depth),
		stopped: make(chan struct{}),
		done:    make(chan struct{}),
	}
	q.stop = sync.OnceFunc(func() { close(q.stopped) })
	for range depth {
		q.empty <- new(T)
	}
	go q.run(fill)
	return q
}

func (q *Queue[T]) run(fill func(*T) error) {
	defer close(q.done)
	for {
		select {
		case <-q.stopped:
			return
		case buffer := <-q.empty:
			if q.isStopped() { // select picks at random when both are ready
				return
			}
			err := fill(buffer)
			q.filled <- result[T]{buffer, err}
			if err != nil {
				return
			}
		}
	}
}

func (q *Queue[T]) isStopped() bool {
	select {
	case <-q.stopped:
		return true
	default:
		return false
	}
}

// errNotYet is what [Queue.nextBefore] gives when its time runs out.
var errNotYet = errors.New("no buffer has been filled yet")

// Next takes back the last buffer, and returns the next with the error of its
// filling. It must not be called again after an error.
func (q *Queue[T]) Next() (*T, error) { return q.next(nil) }

// nextBefore is Next, but gives up at the deadline, and may then be called again.
// A buffer that is ready is returned even if the deadline has passed.
func (q *Queue[T]) nextBefore(deadline time.Time) (*T, error) {
	if len(q.filled) > 0 {
		return q.Next()
	}
	if time.Until(deadline) <= 0 {
		return new(T), errNotYet
	}
	return q.next(time.After(time.Until(deadline)))
}

func (q *Queue[T]) next(timeout <-chan time.Time) (*T, error) {
	if q.current != nil {
		q.empty <- q.current
		q.current = nil
	}
	select {
	case <-q.stopped:
		return new(T), errStopped
	case <-timeout:
		return new(T), errNotYet
	case next := <-q.filled:
		q.current = next.buffer
		return next.buffer, next.err
	}
}

// Stop lets no further filling start, and wakes a caller of Next. The channel
// is closed once a filling that is under way has ended. Any goroutine may call it.
func (q *Queue[T]) Stop() (done <-chan struct{}) {
	q.stop()
	return q.done
}
