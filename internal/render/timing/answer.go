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
)

// listedEpisodes is how many episodes people are shown.
const listedEpisodes = 5

const (
	problemSeverity = "problem"
	framesTitle     = "frames"
	worstTitle      = "worst frame"
	causeTitle      = "cause"
	maxZoneWidth    = 40
)

// An Answer says whether anything is wrong with a run, and where. The table,
// Markdown and HTML all open their results with it.
type Answer struct {
	Verdict  string
	Tone     term.Tone          // Bad for a problem, Good if plainly clean, and else Doubtful
	Findings []simulate.Finding // those that are not muted
	Worst    List               // the costliest episodes
	Cause    Cause              // of the costliest
}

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

// Answer judges a result, leaving out what is muted.
func (s Setup) Answer(result simulate.Result) Answer {
	var problems, muted []string
	for _, finding := range result.Findings {
		switch {
		case s.mutes(finding.Kind):
			muted = append(muted, finding.Kind)
		case IsProblem(finding):
			problems = append(problems, finding.Kind)
		}
	}
	answer := Answer{Findings: s.Findings(result), Worst: s.listEpisodes(result)}
	if ranked := s.RankedEpisodes(result); len(ranked) > 0 {
		answer.Cause = s.CauseOf(ranked[0], result.Summary.Timed)
	}
	answer.Verdict, answer.Tone = s.verdictOn(result, problems, muted)
	return answer
}

// IsProblem tells a problem, which the player felt, from a note.
func IsProblem(f simulate.Finding) bool { return f.Severity == problemSeverity }

func (s Setup) mutes(kind string) bool { return slices.Contains(s.Ignored, kind) }

// Findings returns the result's findings that are not muted.
func (s Setup) Findings(result simulate.Result) []simulate.Finding {
	return slices.DeleteFunc(slices.Clone(result.Findings), func(f simulate.Finding) bool { return s.mutes(f.Kind) })
}

// verdictOn takes the kinds of the problems that are shown, and of the findings that are not.
func (s Setup) verdictOn(result simulate.Result, problems, muted []string) (string, term.Tone) {
	var caveats []string
	if len(result.Doubts) > 0 {
		caveats = append(caveats, "the trace is in doubt")
	}
	if len(muted) > 0 {
		caveats = append(caveats, "--ignore mutes what was found of "+listOf(muted))
	}
	if haste := s.describeHaste(result.Summary); haste != "" {
		caveats = append(caveats, haste)
	}
	found := words.Plural(int64(len(problems)), "problem") + ": " + listOf(problems)
	switch {
	case len(problems) > 0 && len(caveats) > 0:
		return found + "; " + listOf(caveats) + ".", term.Bad
	case len(problems) > 0:
		return found + ".", term.Bad
	case len(caveats) > 0:
		return "No problem to show, but " + listOf(caveats) + ".", term.Doubtful
	case result.Summary.Stalls > 0:
		return "No problems, apart from " + words.Plural(result.Summary.Stalls, "stall") + " left out.", term.Good
	}
	return "No problems: no spike, no slow stretch and no lost time.", term.Good
}

// listOf joins words as in "a, b and c".
func listOf(words []string) string {
	last := len(words) - 1
	if last < 1 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:last], ", ") + " and " + words[last]
}

// RankedEpisodes returns the episodes that are not muted, the costliest first.
func (s Setup) RankedEpisodes(result simulate.Result) []simulate.Episode {
	episodes := slices.DeleteFunc(slices.Clone(result.Episodes), func(e simulate.Episode) bool { return s.mutes(e.Kind) })
	// Costs are compared in whole microseconds, so that of equals the first leads, and not a rounding error.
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
		list.More = fmt.Sprintf("and up to %s; --format json lists the worst %s", more, term.Grouped(kept))
	case unkept > 0:
		list.More = fmt.Sprintf("and %s; --format json lists the worst %s", more, term.Grouped(kept))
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

// DescribeEpisode puts an episode into words. If timed, places are as on a stopwatch.
func (s Setup) DescribeEpisode(e simulate.Episode, timed bool) EpisodeWords {
	when := Place(e.Start, timed)
	frames := strconv.FormatInt(e.FirstFrame, 10)
	worst := duration(e.WorstDt)
	var names []string // of the worst frame, beside those in other cells
	if e.LastFrame > e.FirstFrame {
		when += " to " + Place(e.End, timed)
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

// zoneCell makes a name from the trace fit for a list.
func zoneCell(name string) string { return term.Shorten(term.Clean(name), maxZoneWidth) }

// CauseOf explains an episode's worst frame. If timed, it gives the frame's place in the trace.
func (s Setup) CauseOf(e simulate.Episode, timed bool) Cause {
	if e.Cause == nil {
		return Cause{}
	}
	frame := fmt.Sprintf("Frame %d", e.WorstFrame)
	if timed {
		frame += " at " + clock.FormatTime(e.WorstStart)
	}
	if s.Trace.Profiled {
		frame += fmt.Sprintf(" (engine frame %d)", e.WorstEngineFrame)
	}
	took := frame + " took " + duration(e.WorstDt) + ". "
	zones := e.Cause.Zones
	switch {
	case e.Cause.Name == "" || len(zones) == 0:
		return Cause{Text: took + term.Clean(e.Cause.Detail)}
	case !zones[0].HasUsual:
		return Cause{Text: took + "Its longest zones, with too few shorter frames to compare:", Zones: listZones(zones)}
	}
	return Cause{Text: took + "The zones furthest over their usual time:", Zones: listZones(zones)}
}

func listZones(zones []simulate.Zone) List {
	list := List{Titles: []string{"zone", "took", "usually"}}
	for _, zone := range zones {
		list.Rows = append(list.Rows, []string{zoneCell(zone.Name), duration(zone.Time), usualCell(zone)})
	}
	return list
}

func usualCell(zone simulate.Zone) string {
	const negligible = 1e-5 // seconds
	switch {
	case !zone.HasUsual:
		return "unknown"
	case zone.Usual < negligible:
		return "under " + duration(negligible)
	}
	return duration(zone.Usual)
}
