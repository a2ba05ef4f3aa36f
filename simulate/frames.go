package simulate

import (
	"fmt"
	"strconv"
	"strings"
)

// Frames counts some frames and lists the first of them.
type Frames struct {
	Count int64
	First []int64 // at most 20
	Last  int64
}

const (
	listedFrames = 20 // the most that First holds
	shownRanges  = 5  // the most that String names
)

func (f *Frames) add(frame int64) {
	f.Count++
	f.Last = frame
	if len(f.First) < listedFrames {
		f.First = append(f.First, frame)
	}
}

// extend adds frames that all come later.
func (f *Frames) extend(later Frames) {
	f.Count += later.Count
	f.Last = later.Last
	taken := min(len(later.First), listedFrames-len(f.First))
	f.First = append(f.First, later.First[:taken]...)
}

// String names the first few, as in "frames 8, 40-43 and 12 more".
func (f Frames) String() string {
	text, named := firstRanges(f.First)
	switch {
	case f.Count == 1:
		return "frame " + text
	case named > 0 && f.Last-f.First[0] == f.Count-1: // they have no gap
		return fmt.Sprintf("frames %d-%d", f.First[0], f.Last)
	case f.Count > named:
		return fmt.Sprintf("frames %s and %d more", text, f.Count-named)
	default:
		return "frames " + text
	}
}

// firstRanges writes the start of a list as in "8, 40-43", and says how many frames that names.
func firstRanges(frames []int64) (text string, named int64) {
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
		ranges = append(ranges, span)
		named += int64(length)
		frames = frames[length:]
	}
	return strings.Join(ranges, ", "), named
}
