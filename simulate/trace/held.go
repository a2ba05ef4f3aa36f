package trace

import (
	"errors"

	"github.com/aego-tools/aego/simulate/trace/internal/doubt"
	"github.com/aego-tools/aego/simulate/trace/internal/events"
	"github.com/aego-tools/aego/simulate/trace/internal/number"
	"github.com/aego-tools/aego/simulate/trace/internal/stream"
)

// The sources of the formats that must be read to their end before the first frame is known.

// A spooledSource is one stream's frames, from a spool.
type spooledSource struct {
	info   Info
	spool  *stream.Spool
	frames *stream.Frames
	noted  []string
	beside doubt.Evidence
}

// newSpooledSource takes over the spool, even if it fails.
func newSpooledSource(info Info, spool *stream.Spool, streams ...uint32) (*spooledSource, error) {
	frames, err := spool.Frames(streams...)
	if err != nil {
		return nil, errors.Join(err, spool.Close())
	}
	return &spooledSource{info: info, spool: spool, frames: frames}, nil
}

func (s *spooledSource) about() Info              { return s.info }
func (s *spooledSource) warnings() []string       { return s.noted }
func (s *spooledSource) evidence() doubt.Evidence { return s.beside }
func (s *spooledSource) Close() error             { return s.spool.Close() }

func (s *spooledSource) fill(b *Batch) (err error) {
	b.Walls, err = s.frames.Append(b.Walls, b.addLoad)
	return err
}

// A gapSource is the frames between trace events.
type gapSource struct {
	info   Info
	gaps   events.Gaps
	noted  []string
	beside doubt.Evidence
}

// newGapSource returns a source that has no frames yet.
func newGapSource() *gapSource {
	return &gapSource{info: Info{Unit: number.Microseconds.String(), Cumulative: true}}
}

func (s *gapSource) about() Info              { return s.info }
func (s *gapSource) warnings() []string       { return s.noted }
func (s *gapSource) evidence() doubt.Evidence { return s.beside }

func (s *gapSource) fill(b *Batch) (err error) {
	b.Walls, err = s.gaps.Append(b.Walls, batchSize)
	return err
}
