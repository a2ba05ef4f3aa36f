package simulate

import (
	"cmp"
	"math"
	"slices"

	"github.com/aego-tools/aego/simulate/clock"
)

const (
	// maxEpisodes is how many episodes a result holds.
	maxEpisodes = 1000
	// maxWithRows is how many of them keep their rows, which a large scenario makes wide.
	maxWithRows = 20
)

// An episodeList keeps the costliest episodes, and the totals of all.
type episodeList struct {
	episodes []*Episode
	withRows []*Episode
	count    int64                    // of all, kept or not
	totals   map[string]*episodeTotal // by kind
}

// add takes a group that has ended.
func (l *episodeList) add(g *group) {
	e := g.Episode
	if l.totals == nil {
		l.totals = map[string]*episodeTotal{}
	}
	if l.totals[e.Kind] == nil {
		l.totals[e.Kind] = &episodeTotal{}
	}
	l.totals[e.Kind].add(g)
	l.count++

	l.episodes = append(l.episodes, &e)
	if len(l.episodes) == 2*maxEpisodes { // so that sorting is rare
		l.episodes = costliest(l.episodes, maxEpisodes)
	}
	if e.Rows == nil {
		return
	}
	l.withRows = append(l.withRows, &e)
	if len(l.withRows) > maxWithRows {
		slices.SortFunc(l.withRows, byCost)
		l.withRows[maxWithRows].Rows = nil
		l.withRows = l.withRows[:maxWithRows]
	}
}

// spikesOf returns the recurrence of the spikes in all episodes of a kind.
func (l *episodeList) spikesOf(kind string) recurrence {
	if total := l.totals[kind]; total != nil {
		return total.spikes
	}
	return recurrence{}
}

// byCost puts the costlier first, and of equals the earlier.
func byCost(a, b *Episode) int {
	return cmp.Or(cmp.Compare(math.Round(b.Cost/costSlack), math.Round(a.Cost/costSlack)), byTime(a, b))
}

func byTime(a, b *Episode) int { return cmp.Compare(a.FirstFrame, b.FirstFrame) }

func costliest(episodes []*Episode, n int) []*Episode {
	slices.SortFunc(episodes, byCost)
	return episodes[:min(len(episodes), n)]
}

func (l *episodeList) inOrder() []Episode {
	var episodes []Episode
	for _, e := range slices.SortedFunc(slices.Values(costliest(l.episodes, maxEpisodes)), byTime) {
		episodes = append(episodes, *e)
	}
	return episodes
}

// recentRows keeps copies of the last rows, for [Episode.Rows]. Its zero value is empty.
type recentRows struct {
	ring []clock.Row
	seen int
}

// ringSize is enough for a block of the tracker, and for the frames that wait to be grouped.
const ringSize = 1024

func (r *recentRows) add(row *clock.Row) {
	if r.ring == nil {
		r.ring = make([]clock.Row, ringSize)
	}
	row.CopyTo(&r.ring[r.seen%ringSize])
	r.seen++
}

// around returns copies of a frame's row and its neighbours, or nil if they are not kept.
func (r *recentRows) around(frame int64) []clock.Row {
	const neighbours = 2
	oldest := max(r.seen-ringSize, 0)
	centre := r.seen - 1
	for centre >= oldest && r.ring[centre%ringSize].Frame > frame {
		centre--
	}
	if centre < oldest {
		return nil
	}
	from := max(centre-neighbours, oldest)
	rows := make([]clock.Row, min(centre+neighbours+1, r.seen)-from)
	for i := range rows {
		r.ring[(from+i)%ringSize].CopyTo(&rows[i])
	}
	return rows
}
