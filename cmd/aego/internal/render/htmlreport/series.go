package htmlreport

import (
	"github.com/aego-tools/aego/simulate/clock"
)

// A series sums a stream of rows up into a bounded number of stretches. Each keeps
// its extremes, so no spike is lost however long the stream.
type series struct {
	stretches []stretch
	length    int64   // frames in each
	pace      float64 // the highest
}

// The JSON names are those that the report's script reads.
type stretch struct {
	First    int64   `json:"a"`
	Last     int64   `json:"b"`
	Peak     float64 `json:"peak"` // the longest frame
	PeakAt   int64   `json:"at"`
	Steps    int64   `json:"steps"` // the most in a frame
	Fewest   int64   `json:"fewest"`
	Owed     int64   `json:"-"` // the most steps run and dropped in a frame
	Dropped  int64   `json:"dropped"`
	Wall     float64 `json:"wall"` // at its end
	GameLag  float64 `json:"game"`
	FixedLag float64 `json:"fixed"`
	Troubled bool    `json:"hit"`
	sum      float64
}

const maxStretches = 800

func (s *series) add(r *clock.Row) {
	next := stretch{
		First: r.Frame, Last: r.Frame, Peak: r.WallDt, PeakAt: r.Frame, Steps: r.Steps, Fewest: r.Steps, Owed: r.Steps + r.Dropped, Dropped: r.Dropped,
		Wall: r.WallTime, GameLag: r.WallTime - r.GameTime, FixedLag: r.WallTime - r.FixedTime, Troubled: r.Troubled(), sum: r.WallDt,
	}
	s.pace = max(s.pace, r.Pace)
	if n := len(s.stretches); n > 0 && s.stretches[n-1].frames() < s.length {
		s.stretches[n-1].absorb(&next)
		return
	}
	if len(s.stretches) == maxStretches {
		for i := range maxStretches / 2 {
			s.stretches[i] = s.stretches[2*i]
			s.stretches[i].absorb(&s.stretches[2*i+1])
		}
		s.stretches, s.length = s.stretches[:maxStretches/2], s.stretches[0].frames()
	}
	s.stretches = append(s.stretches, next)
}

func (s *stretch) frames() int64 { return s.Last - s.First + 1 }

func (s *stretch) absorb(next *stretch) {
	if next.Peak > s.Peak {
		s.Peak, s.PeakAt = next.Peak, next.PeakAt
	}
	s.Steps, s.Fewest, s.Owed = max(s.Steps, next.Steps), min(s.Fewest, next.Fewest), max(s.Owed, next.Owed)
	s.Dropped, s.sum, s.Troubled = s.Dropped+next.Dropped, s.sum+next.sum, s.Troubled || next.Troubled
	s.Last, s.Wall, s.GameLag, s.FixedLag = next.Last, next.Wall, next.GameLag, next.FixedLag
}
