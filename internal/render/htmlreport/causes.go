package htmlreport

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/aego-tools/aego/internal/render/timing"
	"github.com/aego-tools/aego/internal/term"
	"github.com/aego-tools/aego/simulate"
)

// maxCauses is how many frames are explained beside each episode's worst, of all replays together.
const maxCauses = 2000

// addLongFrame keeps a frame for its cause. Memory stays flat, since the shortest are let go.
func (r *Recording) addLongFrame(f simulate.LongFrame) {
	r.longFrames = append(r.longFrames, f)
	if len(r.longFrames) == 2*maxCauses {
		r.keepLongest(maxCauses)
	}
}

func (r *Recording) keepLongest(count int) {
	slices.SortStableFunc(r.longFrames, func(a, b simulate.LongFrame) int { return cmp.Compare(b.Length, a.Length) })
	r.longFrames = r.longFrames[:min(len(r.longFrames), count)]
}

// causes returns what the capture knows of the long frames that were kept, and of each episode's worst, by frame.
func (r replay) causes(episodes []listedEpisode) map[int64]causeOutline {
	causes := map[int64]causeOutline{}
	add := func(frame int64, cause *simulate.Cause) {
		if cause != nil {
			name := term.Shorten(term.Clean(cause.Name), maxNameWidth)
			text := fmt.Sprintf("Cause of frame %d: %s", frame, term.Clean(cause.Detail))
			causes[frame] = causeOutline{Name: name, Account: account{Text: text, Table: timing.ListZones(cause.Zones)}}
		}
	}
	for _, f := range r.longFrames {
		add(f.Number, r.Run.CauseOf(f))
	}
	for _, e := range episodes { // these know more: in a spiral, the steps are to blame
		add(e.episode.WorstFrame, e.episode.Cause)
	}
	return causes
}
