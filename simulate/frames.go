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

const listedFrames = 20

func (f *Frames) add(frame int64) {
	f.Last = frame
	if f.Count++; len(f.First) < listedFrames {
		f.First = append(f.First, frame)
	}
}

// extend adds frames that all come later.
func (f *Frames) extend(later Frames) {
	f.Count, f.Last = f.Count+later.Count, later.Last
	f.First = append(f.First, later.First[:min(len(later.First), listedFrames-len(f.First))]...)
}

// String names the first few, as in "frames 8, 40-43 and 12 more".
func (f Frames) String() string {
	const shown = 5
	var parts []string
	i := 0
	for ; i < len(f.First) && len(parts) < shown; i++ {
		part, from := strconv.FormatInt(f.First[i], 10), i
		for i+1 < len(f.First) && f.First[i+1] == f.First[i]+1 {
			i++
		}
		if i > from {
			part += "-" + strconv.FormatInt(f.First[i], 10)
		}
		parts = append(parts, part)
	}
	switch text := strings.Join(parts, ", "); {
	case f.Count == 1:
		return "frame " + text
	case f.Count > 1 && f.Last-f.First[0] == f.Count-1:
		return fmt.Sprintf("frames %d-%d", f.First[0], f.Last)
	case f.Count > int64(i):
		return fmt.Sprintf("frames %s and %d more", text, f.Count-int64(i))
	default:
		return "frames " + text
	}
}

func plural(n int64, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.FormatInt(n, 10) + " " + noun
}
