package timing

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/aego-tools/aego/internal/term"
	"github.com/aego-tools/aego/internal/words"
	"github.com/aego-tools/aego/simulate"
	"github.com/aego-tools/aego/simulate/clock"
	"github.com/aego-tools/aego/simulate/trace"
)

const (
	listedEpisodes = 5 // how many the table and Markdown list
	maxZoneWidth   = 40
)

// The titles of the columns that may move below their row in a narrow terminal.
const (
	framesTitle = "in frames"
	worstTitle  = "worst frame"
	causeTitle  = "cause"
)

// A Cause is what the capture knows about a frame. Its Text is empty if that is nothing.
type Cause struct {
	Text  string
	Zones List
}

// A List is a small table. Its cells hold no control codes.
type List struct {
	Titles []string
	Rows   [][]string
	More   string // says how many are left out; empty if none is
}

// RankedEpisodes returns the episodes that are not ignored, the costliest first.
func (s Setup) RankedEpisodes(result simulate.Result) []simulate.Episode {
	episodes := slices.DeleteFunc(slices.Clone(result.Episodes), func(e simulate.Episode) bool { return s.ignores(e.Kind) })
	// Costs are compared in whole microseconds, so that a tie goes to the earlier episode, whatever the rounding.
	micros := func(e simulate.Episode) float64 { return math.Round(e.Cost * 1e6) }
	slices.SortStableFunc(episodes, func(a, b simulate.Episode) int { return cmp.Compare(micros(b), micros(a)) })
	return episodes
}

func (s Setup) listEpisodes(result simulate.Result) List {
	list := List{Titles: []string{"episode", "when", framesTitle, worstTitle, "cost"}}
	ranked := s.RankedEpisodes(result)
	listed := ranked[:min(len(ranked), listedEpisodes)]
	namesCauses := slices.ContainsFunc(listed, func(e simulate.Episode) bool { return causeName(e) != "" })
	if namesCauses {
		list.Titles = append(list.Titles, causeTitle)
	}
	for _, episode := range listed {
		text := s.DescribeEpisode(episode, result.Summary.Timed)
		cells := []string{text.Kind, text.When, text.Frames, text.Worst, text.Cost}
		if namesCauses {
			cells = append(cells, text.Cause)
		}
		list.Rows = append(list.Rows, cells)
	}
	kept := int64(len(result.Episodes))
	unkept := result.Summary.Episodes - kept
	more := words.Plural(int64(len(ranked)-len(list.Rows))+unkept, "more episode")
	switch {
	case unkept > 0 && len(s.Ignored) > 0: // the kinds of those that were not kept are unknown
		list.More = fmt.Sprintf("and up to %s; --format json lists the worst %s", more, words.Grouped(kept))
	case unkept > 0:
		list.More = fmt.Sprintf("and %s; --format json lists the worst %s", more, words.Grouped(kept))
	case len(ranked) > len(list.Rows):
		list.More = "and " + more + "; --format json lists them all"
	}
	return list
}

// EpisodeWords are an episode's figures as people read them.
type EpisodeWords struct {
	Kind, When, Frames, Worst, Cost string
	Cause                           string // its name alone; empty for none
}

// DescribeEpisode puts an episode into words. If timed, times are as on a stopwatch.
func (s Setup) DescribeEpisode(e simulate.Episode, timed bool) EpisodeWords {
	when := formatPlace(e.Start, timed)
	frames := strconv.FormatInt(e.FirstFrame, 10)
	worst := duration(e.WorstDt)
	var names []string // further ways to find the worst frame
	if e.LastFrame > e.FirstFrame {
		when += " to " + formatPlace(e.End, timed)
		frames += "-" + strconv.FormatInt(e.LastFrame, 10)
		which := strconv.FormatInt(e.WorstFrame, 10)
		if timed {
			which += " at " + clock.FormatTime(e.WorstStart)
		}
		names = append(names, which)
	}
	if s.Trace.Profiled {
		names = append(names, "engine "+strconv.FormatInt(e.WorstEngineFrame, 10))
	}
	if len(names) > 0 {
		worst += " (" + strings.Join(names, ", ") + ")"
	}
	cost := e.Cost
	if cost >= time.Minute.Seconds() { // its fraction would push the line off the page
		cost = math.Round(cost)
	}
	return EpisodeWords{Kind: e.Kind, When: when, Frames: frames, Worst: worst, Cost: duration(cost), Cause: causeName(e)}
}

func causeName(e simulate.Episode) string {
	if e.Cause == nil {
		return ""
	}
	return zoneCell(e.Cause.Name)
}

// zoneCell cleans and shortens a profiler zone's name.
func zoneCell(name string) string { return term.Shorten(term.Clean(name), maxZoneWidth) }

// CauseOf explains an episode's worst frame. If timed, it says when the frame began.
func (s Setup) CauseOf(e simulate.Episode, timed bool) Cause {
	if e.Cause == nil {
		return Cause{}
	}
	frame := fmt.Sprintf("Frame %d", e.WorstFrame)
	if timed {
		frame += " at " + clock.FormatTime(e.WorstStart)
	}
	took := frame + engineFrameNote(e, s.Trace) + " took " + duration(e.WorstDt) + ". "
	zones := e.Cause.Zones
	switch {
	case e.Cause.Name == "" || len(zones) == 0:
		return Cause{Text: took + term.Clean(e.Cause.Detail)}
	case !zones[0].HasTypical:
		return Cause{Text: took + "Its longest zones, with too few shorter frames to compare:", Zones: ListZones(zones)}
	}
	return Cause{Text: took + "The zones furthest over their usual time:", Zones: ListZones(zones)}
}

// engineFrameNote gives the engine's own number for an episode's worst frame, or "" if the trace has none.
func engineFrameNote(e simulate.Episode, info trace.Info) string {
	if !info.Profiled {
		return ""
	}
	return fmt.Sprintf(" (engine frame %d)", e.WorstEngineFrame)
}

// ListZones gives the time of each zone, beside its usual time.
func ListZones(zones []simulate.Zone) List {
	list := List{Titles: []string{"zone", "took", "usually"}}
	for _, zone := range zones {
		list.Rows = append(list.Rows, []string{zoneCell(zone.Name), duration(zone.Time), typicalCell(zone)})
	}
	return list
}

func typicalCell(zone simulate.Zone) string {
	const negligible = 1e-5 // seconds
	switch {
	case !zone.HasTypical:
		return "unknown"
	case zone.Typical < negligible:
		return "under " + duration(negligible)
	}
	return duration(zone.Typical)
}
