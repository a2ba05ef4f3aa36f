package htmlreport

import (
	"github.com/aego-tools/aego/simulate"
	"github.com/aego-tools/aego/simulate/clock"
)

// maxStretches is about one for each pixel of a chart's width.
const maxStretches = 800

// A series is what the charts are drawn from.
type series struct {
	*simulate.Downsampler[stretch]
	highestPace float64
}

func newSeries() *series {
	return &series{Downsampler: simulate.NewDownsampler(maxStretches, (*stretch).extend)}
}

func (s *series) add(row *clock.Row) {
	s.highestPace = max(s.highestPace, row.Pace)
	s.Add(stretch{
		First:       row.Frame,
		Last:        row.Frame,
		Peak:        row.WallDt,
		PeakAt:      row.Frame,
		start:       row.Start,
		peakStart:   row.Start,
		MostSteps:   row.Steps,
		FewestSteps: row.Steps,
		Dropped:     row.Dropped,
		WallTime:    row.WallTime,
		GameLag:     row.WallTime - row.GameTime,
		FixedLag:    row.WallTime - row.FixedTime,
		Troubled:    row.Troubled(),
		frames:      1,
		mostDue:     row.Steps + row.Dropped,
		length:      row.WallDt,
	})
}

// A stretch sums up consecutive frames. It keeps their extremes, so that no
// spike is lost. The JSON names are those that assets/hover.js reads.
type stretch struct {
	First       int64   `json:"a"`
	Last        int64   `json:"b"`
	Peak        float64 `json:"peak"` // the length of the longest frame
	PeakAt      int64   `json:"at"`
	MostSteps   int64   `json:"steps"` // in one frame
	FewestSteps int64   `json:"fewest"`
	Dropped     int64   `json:"dropped"`

	// At the end of the stretch: the wall time, and how far the clocks are behind it.
	WallTime float64 `json:"wall"`
	GameLag  float64 `json:"game"`
	FixedLag float64 `json:"fixed"`

	Troubled bool `json:"hit"`

	// Where the stretch and its longest frame begin, in words; empty unless the trace is timed.
	Place     string `json:"place,omitempty"`
	PeakPlace string `json:"peakPlace,omitempty"`

	start, peakStart float64 // the same in seconds

	frames  int64   // fewer than First to Last, where the trace leaves some out
	mostDue int64   // the most steps run and dropped in one frame
	length  float64 // of all its frames together
}

func (s *stretch) meanFrame() float64 { return s.length / float64(s.frames) }

// extend takes in the stretch that follows s.
func (s *stretch) extend(next stretch) {
	if next.Peak > s.Peak {
		s.Peak = next.Peak
		s.PeakAt = next.PeakAt
		s.peakStart = next.peakStart
	}
	s.MostSteps = max(s.MostSteps, next.MostSteps)
	s.FewestSteps = min(s.FewestSteps, next.FewestSteps)
	s.mostDue = max(s.mostDue, next.mostDue)
	s.Dropped += next.Dropped
	s.frames += next.frames
	s.length += next.length
	s.Troubled = s.Troubled || next.Troubled

	s.Last = next.Last
	s.WallTime = next.WallTime
	s.GameLag = next.GameLag
	s.FixedLag = next.FixedLag
}

// namePlaces gives each stretch the words for its place in the trace.
func namePlaces(stretches []stretch) {
	for i := range stretches {
		stretches[i].Place = clock.FormatTime(stretches[i].start)
		stretches[i].PeakPlace = clock.FormatTime(stretches[i].peakStart)
	}
}
