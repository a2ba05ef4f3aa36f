package simulate

import (
	"cmp"
	"math"
	"slices"

	"github.com/aego-tools/aego/simulate/clock"
)

// A stepSample is the game time that a frame gave the accumulator, and the steps that
// the engine then ran; those are negative if they are not known.
type stepSample struct {
	gameDt float64
	steps  int64
}

// An arcEdge is a start at which one more sample, or one fewer, agrees. Starts are fractions of a step.
type arcEdge struct {
	at     float64
	change int
}

// bestStart returns the seconds in the Aego clock's accumulator from which most of
// the samples, taken in a row, run their recorded steps.
//
// A frame runs the whole steps in its game time, and one more if the accumulator
// is full enough. The possible starts wrap around at one step, like a circle, and each
// sample agrees over one arc of it.
func bestStart(samples []stepSample, l clock.Limits) float64 {
	var edges []arcEdge
	gained := 0.0 // by the accumulator so far, modulo a step
	for _, s := range samples {
		whole, part := math.Modf(s.gameDt / l.Step)
		agreesWithout := s.steps == min(int64(whole), l.MaxSteps)
		agreesWith := s.steps == min(int64(whole)+1, l.MaxSteps)
		switch {
		case agreesWith && !agreesWithout:
			edges = appendArc(edges, 1-part-gained, part)
		case agreesWithout && !agreesWith:
			edges = appendArc(edges, -gained, 1-part)
		}
		gained = math.Mod(gained+part, 1)
	}
	if len(edges) == 0 {
		return 0
	}
	return float64(middleOfBest(edges) * l.Step)
}

func appendArc(edges []arcEdge, from, length float64) []arcEdge {
	from -= math.Floor(from)
	to := from + length
	if to > 1 {
		return append(edges, arcEdge{from, +1}, arcEdge{1, -1}, arcEdge{0, +1}, arcEdge{to - 1, -1})
	}
	return append(edges, arcEdge{from, +1}, arcEdge{to, -1})
}

// middleOfBest returns the middle of the widest range that most arcs cover, which is safest from rounding.
func middleOfBest(edges []arcEdge) float64 {
	slices.SortFunc(edges, func(a, b arcEdge) int { return cmp.Compare(a.at, b.at) })
	const sliver = 1e-7 // of a step: where arcs only meet, rounding makes them overlap by less
	var covering, most int
	var middle, widest float64
	for i, e := range edges[:len(edges)-1] {
		covering += e.change
		width := edges[i+1].at - e.at
		if width > sliver && (covering > most || covering == most && width > widest) {
			most = covering
			widest = width
			middle = e.at + float64(width/2)
		}
	}
	return middle
}
