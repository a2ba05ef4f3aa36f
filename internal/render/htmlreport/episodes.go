package htmlreport

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/aego-tools/aego/internal/render/timing"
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
	// ID is its anchor in the page. It comes from its first frame, so a link still works after a change of settings.
	ID    string
	Lane  int // from 1
	Lost  string
	Where string // as in "frame 4", since a bare number reads as a count

	episode simulate.Episode
}

func listEpisodes(replays []replay) episodeList {
	list := episodeList{HasLanes: len(replays) > 1}
	var found int64
	isPartial := false
	isTimed := slices.ContainsFunc(replays, func(r replay) bool { return r.result.Summary.Timed })
	for lane, r := range replays {
		ranked := r.RankedEpisodes(r.result)
		listed := ranked[:min(len(ranked), maxEpisodes/len(replays))]
		found += r.result.Summary.Episodes
		isPartial = isPartial || len(listed) < len(ranked) || int64(len(r.result.Episodes)) < r.result.Summary.Episodes
		for _, e := range listed {
			list.add(lane, e, r.DescribeEpisode(e, isTimed))
		}
	}
	if list.HasLanes {
		slices.SortStableFunc(list.Episodes, func(a, b listedEpisode) int { return cmp.Compare(b.episode.Cost, a.episode.Cost) })
	}
	if isPartial {
		list.Note = fmt.Sprintf("These are the costliest %s of %s. To list others, replay a part with --skip and --until.",
			words.Grouped(len(list.Episodes)), words.Grouped(found))
	}
	return list
}

func (l *episodeList) add(lane int, e simulate.Episode, text timing.EpisodeWords) {
	listed := listedEpisode{
		EpisodeWords: text,
		Where:        "frame " + text.Frames,
		ID:           fmt.Sprintf("episode-%d", e.FirstFrame),
		Lane:         lane + 1,
		episode:      e,
	}
	if e.LastFrame > e.FirstFrame {
		listed.Where = "frames " + text.Frames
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

// ofLane returns the episodes of the replay with that index.
func (l episodeList) ofLane(index int) []listedEpisode {
	return slices.DeleteFunc(slices.Clone(l.Episodes), func(e listedEpisode) bool { return e.Lane != index+1 })
}

// summary sums an episode up in a sentence or two.
func (e listedEpisode) summary() string {
	pace := fmt.Sprintf("%s fps and %s%% speed", timing.Significant(e.episode.FPS, 3), timing.Significant(100*e.episode.Speed, 3))
	text := fmt.Sprintf("Frame %s took %s: %s.", e.Frames, e.Worst, pace)
	if e.episode.Frames > 1 {
		text = fmt.Sprintf("It lasts %s, over %s. Its %s long frames run at %s, and the worst took %s.",
			clock.FormatDuration(e.episode.End-e.episode.Start), e.Where, words.Grouped(e.episode.Frames), pace, e.Worst)
	}
	if e.episode.Period > 0 {
		text += " The spikes come every " + clock.FormatDuration(e.episode.Period) + "."
	}
	if e.Lost == "" {
		return text + " It cost the player " + e.Cost + ", and lost no simulation time."
	}
	return text + " It cost the player " + e.Cost + ", and lost " + e.Lost + " of simulation time."
}

// hasMembers reports whether a scenario adds columns for its systems, scripts or machines.
func hasMembers(run *simulate.Run) bool {
	return slices.ContainsFunc(run.Columns(), func(c clock.Column) bool { return c.Owner != "" })
}
