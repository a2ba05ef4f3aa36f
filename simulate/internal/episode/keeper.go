package episode

import (
	"cmp"
	"math"
	"slices"
)

const (
	// MostKept is how many episodes a result holds.
	MostKept = 1000
	// mostWithRows is how many of them keep their rows, which a large scenario makes wide.
	mostWithRows = 20
)

// A keeper keeps the costliest episodes, and the totals of all.
type keeper struct {
	episodes []*Episode
	withRows []*Episode
	count    int64
	totals   map[string]*Total
}

func (k *keeper) add(e Episode, listed []int64) {
	if k.totals == nil {
		k.totals = map[string]*Total{}
	}
	if k.totals[e.Kind] == nil {
		k.totals[e.Kind] = &Total{}
	}
	k.totals[e.Kind].add(&e, listed)
	k.count++

	k.episodes = append(k.episodes, &e)
	if len(k.episodes) == 2*MostKept { // sorting seldom keeps its cost small
		k.episodes = costliest(k.episodes, MostKept)
	}
	if e.Rows == nil {
		return
	}
	k.withRows = append(k.withRows, &e)
	if len(k.withRows) > mostWithRows {
		slices.SortFunc(k.withRows, byCost)
		k.withRows[mostWithRows].Rows = nil
		k.withRows = k.withRows[:mostWithRows]
	}
}

// byCost puts the costlier first, and of equals the earlier.
func byCost(a, b *Episode) int {
	return cmp.Or(cmp.Compare(math.Round(b.Cost/costSlack), math.Round(a.Cost/costSlack)), byTime(a, b))
}

func byTime(a, b *Episode) int { return cmp.Compare(a.First.Number, b.First.Number) }

func costliest(episodes []*Episode, n int) []*Episode {
	slices.SortFunc(episodes, byCost)
	return episodes[:min(len(episodes), n)]
}

func (k *keeper) inOrder() []Episode {
	var episodes []Episode
	for _, e := range slices.SortedFunc(slices.Values(costliest(k.episodes, MostKept)), byTime) {
		episodes = append(episodes, *e)
	}
	return episodes
}
