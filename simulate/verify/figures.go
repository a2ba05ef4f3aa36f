package verify

import (
	"cmp"
	"math"
	"slices"

	"github.com/aego-tools/aego/simulate"
)

// A Figure is a number by which runs are compared. Its value is its name in JSON.
type Figure string

// The figures. Times are seconds.
const (
	MeanFrame   Figure = "mean_frame"
	MedianFrame Figure = "median_frame"
	Low1FPS     Figure = "low_1_fps"
	StutterRate Figure = "stutter_rate"
	LostShare   Figure = "lost_share" // of the wall time
	StallTime   Figure = "stall_time"
	Stalls      Figure = "stalls"
	Frames      Figure = "frames"
	WallTime    Figure = "wall_time"
	// These stand in for the first two where a stored baseline lacks those.
	AvgFPS Figure = "avg_fps"
	P50Dt  Figure = "p50_dt"
	// EachMeanFrame names a [Change] of MeanFrame in every trace, each against its namesake.
	EachMeanFrame Figure = "each_mean_frame"
)

// Figures are those of one run. One that the run cannot give is missing.
type Figures map[Figure]float64

func figuresOf(s simulate.Summary) Figures {
	f := Figures{
		MeanFrame:   s.MeanFrame,
		Low1FPS:     s.Low1FPS,
		StutterRate: s.StutterRate,
		LostShare:   shareOf(s.LostTime, s.WallTime),
		StallTime:   s.StallTime,
		Stalls:      float64(s.Stalls),
		Frames:      float64(s.Frames),
		WallTime:    s.WallTime,
		AvgFPS:      s.AvgFPS,
	}
	if !s.HasWholeMilliseconds { // such a median moves only in steps far past any tolerance
		f[MedianFrame] = s.MedianFrame
		f[P50Dt] = s.P50Dt
	}
	return f
}

func shareOf(part, whole float64) float64 {
	if whole == 0 {
		return 0
	}
	return part / whole
}

// cost turns a figure into one of which more is worse, and back again. A rate is judged as a frame length.
func (name Figure) cost(x float64) float64 {
	if name == Low1FPS || name == AvgFPS {
		return shareOf(1, x)
	}
	return x
}

// A measurement is one run or trace, on either side of a comparison.
type measurement struct {
	Figures
	file  string
	path  string // of a base's run, if it was kept
	index int    // in the scenario's Traces, on the side of the change
}

// A side is the runs of the base, or those of the change.
type side []measurement

// sample returns the costs of a figure, or nil if any run lacks it.
func (runs side) sample(name Figure) sample {
	var costs sample
	for _, run := range runs {
		x, ok := run.Figures[name]
		if !ok {
			return nil
		}
		costs = append(costs, name.cost(x))
	}
	return costs
}

func (runs side) total(name Figure) float64 {
	total := 0.0
	for _, run := range runs {
		total += run.Figures[name]
	}
	return total
}

func (runs side) named(file string) (measurement, bool) {
	i := slices.IndexFunc(runs, func(run measurement) bool { return run.file == file })
	if i < 0 {
		return measurement{}, false
	}
	return runs[i], true
}

// hasSameFiles reports whether both sides have just the same names.
func (runs side) hasSameFiles(other side) bool {
	isNew := func(run measurement) bool {
		_, isShared := other.named(run.file)
		return !isShared
	}
	return len(runs) == len(other) && !slices.ContainsFunc(runs, isNew)
}

// typical returns the run that has the median of a figure.
func (runs side) typical(name Figure) measurement {
	byFigure := func(a, b measurement) int { return cmp.Compare(a.Figures[name], b.Figures[name]) }
	return slices.SortedFunc(slices.Values(runs), byFigure)[len(runs)/2]
}

// furthestOver returns the run whose figure is furthest over its namesake's, or else over the base's median.
func (runs side) furthestOver(base side, name Figure) measurement {
	usual := base.sample(name).median()
	var worst measurement
	most := math.Inf(-1)
	for _, run := range runs {
		before := usual
		if namesake, ok := base.named(run.file); ok {
			before = name.cost(namesake.Figures[name])
		}
		if over := name.cost(run.Figures[name]) - before; over > most {
			worst = run
			most = over
		}
	}
	return worst
}

// judged returns the traces that have figures and are in no doubt, but that of being short.
func (s *ScenarioResult) judged() side {
	var runs side
	for i, t := range s.Traces {
		if t.Err == nil && (t.Status != Unjudged || t.isOnlyShort()) {
			runs = append(runs, measurement{Figures: figuresOf(t.Summary), file: t.File, index: i})
		}
	}
	return runs
}

// Figure returns the median of a figure over the traces that were judged, and of Stalls their total.
// It reports false if they do not all have the figure, or there are none.
func (s *ScenarioResult) Figure(name Figure) (float64, bool) {
	runs := s.judged()
	costs := runs.sample(name)
	switch {
	case costs == nil:
		return 0, false
	case name == Stalls:
		return runs.total(name), true
	}
	return name.cost(costs.median()), true
}
