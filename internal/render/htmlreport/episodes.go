package htmlreport

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/aego-tools/aego/internal/render/timing"
	"github.com/aego-tools/aego/internal/term"
	"github.com/aego-tools/aego/internal/words"
	"github.com/aego-tools/aego/simulate"
	"github.com/aego-tools/aego/simulate/clock"
)

// An episodeList holds the episodes of every lane, the costliest first.
type episodeList struct {
	Episodes  []listedEpisode
	HasCauses bool
	HasLanes  bool   // there are several replays
	Note      string // says which are left out
}

type listedEpisode struct {
	timing.EpisodeWords
	// ID is its address in the page. It comes from its first frame, so a link outlives a change of settings.
	ID   string
	Lane int // from 1
	Lost string

	episode simulate.Episode
}

func listEpisodes(takes []take) episodeList {
	list := episodeList{HasLanes: len(takes) > 1}
	var found int64
	isCut := false
	for lane, t := range takes {
		ranked := t.RankedEpisodes(t.result)
		listed := ranked[:min(len(ranked), mostEpisodes/len(takes))]
		found += t.result.Summary.Episodes
		isCut = isCut || len(listed) < len(ranked) || int64(len(t.result.Episodes)) < t.result.Summary.Episodes
		for _, e := range listed {
			list.add(t, lane, e)
		}
	}
	if list.HasLanes {
		slices.SortStableFunc(list.Episodes, func(a, b listedEpisode) int { return cmp.Compare(b.episode.Cost, a.episode.Cost) })
	}
	if isCut {
		list.Note = fmt.Sprintf("These are the costliest %s of %s. To list others, replay a part with --skip and --until.",
			words.Grouped(len(list.Episodes)), words.Grouped(found))
	}
	return list
}

func (l *episodeList) add(t take, lane int, e simulate.Episode) {
	listed := listedEpisode{
		EpisodeWords: t.DescribeEpisode(e, true),
		ID:           fmt.Sprintf("episode-%d", e.FirstFrame),
		Lane:         lane + 1,
		episode:      e,
	}
	if l.HasLanes {
		listed.ID = fmt.Sprintf("episode-%d-%d", listed.Lane, e.FirstFrame)
	}
	if e.LostTime > 0 {
		listed.Lost = clock.FormatDuration(e.LostTime)
	}
	l.HasCauses = l.HasCauses || listed.Cause != ""
	l.Episodes = append(l.Episodes, listed)
}

// ofLane returns the episodes of the take with that index.
func (l episodeList) ofLane(index int) []listedEpisode {
	return slices.DeleteFunc(slices.Clone(l.Episodes), func(e listedEpisode) bool { return e.Lane != index+1 })
}

// account sums an episode up in a sentence or two.
func (e listedEpisode) account() string {
	text := fmt.Sprintf("Frame %s took %s.", e.Frames, e.Worst)
	if e.episode.Frames > 1 {
		text = fmt.Sprintf("It has %s long frames, in %s. The worst took %s.", words.Grouped(e.episode.Frames), e.Frames, e.Worst)
	}
	if e.episode.Period > 0 {
		text += " The spikes come every " + clock.FormatDuration(e.episode.Period) + "."
	}
	if e.Lost == "" {
		return text + " It cost the player " + e.Cost + ", and lost no simulation time."
	}
	return text + " It cost the player " + e.Cost + ", and lost " + e.Lost + " of simulation time."
}

// hasCast reports whether a scenario adds columns for its systems, scripts or machines.
func hasCast(run *simulate.Run) bool {
	return slices.ContainsFunc(run.Columns(), func(c clock.Column) bool { return c.Owner != "" })
}

// castAround shows what the cast did in an episode's worst frame and its neighbours, if their rows were kept.
func castAround(t take, e simulate.Episode) timing.List {
	const mostColumns = 24
	var list timing.List
	columns := timing.ScenarioColumns(t.Run.Columns())
	columns = columns[:min(len(columns), mostColumns)]
	for _, column := range columns {
		list.Titles = append(list.Titles, strings.TrimSpace(column.Group.Name+" "+column.Title))
	}
	for i := range e.Rows {
		var cells []string
		for _, column := range columns {
			cells = append(cells, term.Clean(column.Cell(&e.Rows[i])))
		}
		list.Rows = append(list.Rows, cells)
	}
	return list
}
