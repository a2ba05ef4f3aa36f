package simulate

import (
	"slices"
	"strings"

	"github.com/aego-tools/aego/simulate/clock"
	"github.com/aego-tools/aego/simulate/internal/cause"
	"github.com/aego-tools/aego/simulate/internal/episode"
	"github.com/aego-tools/aego/simulate/internal/finding"
)

// A Finding sums up the episodes of one kind, or says how steps line up with frames.
type Finding struct {
	Kind   string  // one of [FindingKinds]
	Frames []int64 // the first 20
	// Severity is "problem" for what the player felt, and otherwise "note".
	Severity string
	// Account says what happened, and Advice, which may be empty, what to do.
	Account, Advice string
	// Set holds the settings that it advises. At most one finding of a run has any.
	Set map[string]float64
}

// String returns the account and then the advice.
func (f Finding) String() string { return strings.TrimSpace(f.Account + " " + f.Advice) }

// A FindingKind documents one kind of [Finding].
type FindingKind struct {
	Name, Severity  string
	Summary, Detail string
	Example         []string // arguments of the simulate command that give it
}

// FindingKinds lists every kind, the problems first. The problems are the kinds of [Episode] too.
func FindingKinds() []FindingKind {
	var kinds []FindingKind
	for _, k := range finding.Kinds() {
		kinds = append(kinds, FindingKind{Name: k.Name, Severity: k.Severity, Summary: k.Summary, Detail: k.Detail, Example: slices.Clone(k.Example)})
	}
	return kinds
}

// An Episode is frames of one kind that a player would notice, each starting less
// than 2 s after the last one ended. Times are seconds, from the trace's start.
type Episode struct {
	Kind                  string // slow, spiral, hitch, stutter or low-fps
	FirstFrame, LastFrame int64
	Frames                int64 // how many of those between belong to it
	Start, End            float64

	// The longest frame.
	WorstFrame          int64
	WorstStart, WorstDt float64
	// ShortestDt is the length of the shortest frame that belongs to it.
	ShortestDt float64

	LostTime float64
	// Period is the time between its spikes, if five or more recur evenly; else 0.
	Period float64
	// Cost is the time that it cost the player, by which episodes are ranked. A frame
	// costs its length beyond a typical one or one at 25 fps, or its lost time if that is more.
	Cost float64
	// Rows are the worst frame with two neighbours on each side. They are kept only
	// with [Run.KeepRows], and only for the costliest 20 episodes.
	Rows []clock.Row

	// The engine's numbers for FirstFrame, LastFrame and WorstFrame, if the trace is Profiled.
	FirstEngineFrame, LastEngineFrame, WorstEngineFrame int64
	// Cause is nil if the capture knows nothing of the worst frame.
	Cause *Cause
}

// A Cause is what a capture knows about a long frame.
type Cause struct {
	// Name is a zone of the engine's, "outside any zone", "cpu", "gpu", "game thread" or
	// "render thread". It is empty if nothing stands out.
	Name   string
	Time   float64 // Name's seconds in the frame
	Detail string  // the figures, in sentences
	// Zones are the few that were furthest over their usual time, furthest first.
	Zones []Zone
}

// A Zone is the seconds that the engine spent in one zone of a frame, and not in a zone inside it.
type Zone struct {
	Name string
	Time float64
	// Usual is its median in shorter frames. HasUsual is false if the trace has too few of those.
	Usual    float64
	HasUsual bool
}

// A Stretch is an equal share of a replay's time.
type Stretch struct {
	Start, End float64
	Peak       float64 // the longest frame that overlaps it; 0 if there is none
	HasSpike   bool
}

func findingsOf(evidence *finding.Evidence) []Finding {
	var findings []Finding
	for _, f := range finding.All(evidence) {
		findings = append(findings, Finding{
			Kind:     f.Kind,
			Frames:   f.Frames,
			Severity: f.Severity,
			Account:  f.Account,
			Advice:   f.Advice,
			Set:      f.Set,
		})
	}
	return findings
}

func episodesOf(found []episode.Episode, evidence *finding.Evidence) []Episode {
	var episodes []Episode
	for _, e := range found {
		made := Episode{
			Kind:       e.Kind,
			FirstFrame: e.First.Number,
			LastFrame:  e.Last.Number,
			Frames:     e.Frames,
			Start:      e.First.Start,
			End:        e.Last.End(),
			WorstFrame: e.Worst.Number,
			WorstStart: e.Worst.Start,
			WorstDt:    e.Worst.Wall,
			ShortestDt: e.Shortest,
			LostTime:   e.Lost,
			Period:     e.Period,
			Cost:       e.Cost,
			Rows:       e.Rows,
			Cause:      causeOf(evidence.CauseOf(&e)),
		}
		if numberOf := evidence.EngineFrame; numberOf != nil {
			made.FirstEngineFrame = numberOf(made.FirstFrame)
			made.LastEngineFrame = numberOf(made.LastFrame)
			made.WorstEngineFrame = numberOf(made.WorstFrame)
		}
		episodes = append(episodes, made)
	}
	return episodes
}

func causeOf(found *cause.Cause) *Cause {
	if found == nil {
		return nil
	}
	c := &Cause{Name: found.Name, Time: found.Time, Detail: found.Detail}
	for _, z := range found.Zones {
		c.Zones = append(c.Zones, Zone(z))
	}
	return c
}
