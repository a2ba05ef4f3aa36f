package simulate

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/aego-tools/aego/simulate/clock"
)

// Frames counts some frames and lists the first of them.
type Frames struct {
	Count int64
	First []int64 // at most 20
	Last  int64

	isTimed   bool
	starts    []float64 // of First
	lastStart float64
}

const (
	listedFrames = 20 // the most that First holds
	shownRanges  = 5  // the most that String names
)

func (f *Frames) add(r *clock.Row) {
	f.Count++
	f.Last = r.Frame
	f.lastStart = r.Start
	if len(f.First) < listedFrames {
		f.First = append(f.First, r.Frame)
		f.starts = append(f.starts, r.Start)
	}
}

// String names the first few, as in "frames 8, 40-43 and 12 more". In a trace of over a
// minute it gives their times too, as in "frames 8 (0:00.1), 40-43 (0:00.7)".
func (f Frames) String() string {
	text, named := f.firstRanges()
	switch {
	case f.Count == 1:
		return "frame " + text
	case named > 0 && f.Last-f.First[0] == f.Count-1: // they have no gap
		text = fmt.Sprintf("frames %d-%d", f.First[0], f.Last)
		if f.isTimed {
			text += fmt.Sprintf(" (%s to %s)", clock.FormatTime(f.starts[0]), clock.FormatTime(f.lastStart))
		}
		return text
	case f.Count > named:
		return fmt.Sprintf("frames %s and %d more", text, f.Count-named)
	default:
		return "frames " + text
	}
}

// firstRanges writes the start of a list as in "8, 40-43", and says how many frames that names.
func (f Frames) firstRanges() (text string, named int64) {
	frames := f.First
	var ranges []string
	for len(frames) > 0 && len(ranges) < shownRanges {
		length := 1
		for length < len(frames) && frames[length] == frames[length-1]+1 {
			length++
		}
		span := strconv.FormatInt(frames[0], 10)
		if length > 1 {
			span += "-" + strconv.FormatInt(frames[length-1], 10)
		}
		if f.isTimed {
			span += " (" + clock.FormatTime(f.starts[named]) + ")"
		}
		ranges = append(ranges, span)
		named += int64(length)
		frames = frames[length:]
	}
	return strings.Join(ranges, ", "), named
}
