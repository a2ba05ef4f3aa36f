package stream

import (
	"cmp"
	"slices"

	"github.com/aego-tools/aego/simulate/trace/internal/doubt"
)

// JoinSuccessors returns the streams with each swap chain joined to the one of the
// same process that it took over from. A game makes a new one when it changes its
// resolution, say. The streams must be in the order of their first rows.
func JoinSuccessors(all []*Stream) []*Stream {
	var joined []*Stream
	byProcess := map[string][]*Stream{}
	for _, s := range all {
		process := cmp.Or(s.PID, s.Process)
		ended := Where(byProcess[process], func(earlier *Stream) bool { return earlier.Lines.Last < s.Lines.First })
		if len(ended) == 0 {
			first := *s
			joined = append(joined, &first)
			byProcess[process] = append(byProcess[process], &first)
			continue
		}
		busiest := slices.MaxFunc(ended, func(a, b *Stream) int { return cmp.Compare(a.Frames, b.Frames) })
		busiest.Successors = append(busiest.Successors, s)
		busiest.Frames += s.Frames
		busiest.Lines.Last = s.Lines.Last
		busiest.Captures.Last = s.Captures.Last
	}
	return joined
}

// IDs returns the ID of the stream, and those of its successors.
func (s *Stream) IDs() []uint32 {
	ids := []uint32{s.ID}
	for _, successor := range s.Successors {
		ids = append(ids, successor.ID)
	}
	return ids
}

// LeftOut doubts the choice of a stream if another carries the game on where the
// chosen one has no frames. What the user has asked for is never in doubt.
func LeftOut(all []*Stream, chosen *Stream, r Request) []doubt.Doubt {
	for _, s := range all {
		if s == chosen || s.Frames == 0 || r.Swapchain != "" || !s.Matches(r) || s.isCompositor() {
			continue
		}
		isSameProgram := s.PID == chosen.PID || s.Process != "" && programName(s.Process) == programName(chosen.Process)
		isOtherCapture := s.Captures.First > chosen.Captures.Last || s.Captures.Last < chosen.Captures.First
		if isOtherCapture || isSameProgram && s.outlasts(chosen) {
			return []doubt.Doubt{doubt.New(doubt.Partial,
				"%s has frames on lines %d to %d, beyond those that were read, and they were left out; replay each part by itself, with %s and with %s",
				s, s.Lines.First, s.Lines.Last, chosen.flags(all), s.flags(all))}
		}
	}
	return nil
}

// outlasts reports whether more than a few of the stream's frames lie before or
// after all of other's, taking them as evenly spread over its lines. A second
// window may well close a few frames after the first.
func (s *Stream) outlasts(other *Stream) bool {
	const few = 10
	lines := s.Lines.Last - s.Lines.First + 1
	shared := max(min(s.Lines.Last, other.Lines.Last)-max(s.Lines.First, other.Lines.First)+1, 0)
	outside := float64(s.Frames) * float64(lines-shared) / float64(lines)
	return outside > few || 2*shared < lines
}
