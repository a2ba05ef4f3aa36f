package game

import (
	"bytes"
	"cmp"
	"errors"
	"hash/maphash"
	"io/fs"
	"slices"
	"sort"
	"strconv"
	"sync"

	"github.com/aego-tools/aego/aegofile"
)

// This file finds what each stored number was in an earlier version of the game, the base.

// A Stored is a [Use] that is a whole number, in a third of the memory.
type Stored struct {
	Value             int64
	start, end        int32
	IsMask, IsImplied bool
}

// Range is that of the use.
func (s Stored) Range() aegofile.Range { return aegofile.Range{Start: int(s.start), End: int(s.end)} }

// A Match is a number that the base has too.
type Match struct {
	Stored
	// Was holds what the base has there. It has several only if the match is ambiguous.
	Was         []int64
	IsAmbiguous bool
}

// A Comparison is what one file has in common with the base.
type Comparison struct {
	Path    string
	Matches []Match // in the order of the text
	// Unread is set if one of the two versions could not be followed. Its range means nothing.
	Unread *Unread
	// UnreadOrigin is a scene of the base that could not be followed, if this file has nodes that may come from it.
	UnreadOrigin *File

	strays  []*number // those that the base's version of the file lacks
	lost    []*number // those that only the base's version has
	emptied *File     // the base's version, if it could not be followed and no number is left to say so of
}

// A number has hashes in place of its holders, which take far more memory.
type number struct {
	Stored
	// place tells it from the others in its file. inNode counts only from the nearest node, and is 0 outside any.
	file, place, inNode uint64
}

func placeOf(n *number) uint64 { return n.place }
func nodeOf(n *number) uint64  { return n.inNode }

// A comparer holds the state of one call of [Folder.Compare].
type comparer struct {
	*Folder
	base fs.FS
	// A large file takes several times its size, so only one is compared at a time, and all share a buffer.
	large       sync.Mutex
	largeBuffer bytes.Buffer
}

// Compare matches the layers and masks of each [Scene], or the yields of each [Script], with those in base.
// It leaves out new numbers, and masks that are now -1.
func (f *Folder) Compare(base fs.FS, format Format) []Comparison {
	var paths []string
	for _, file := range f.Files() {
		if file.Format == format && file.Unread == nil {
			paths = append(paths, file.Path)
		}
	}
	c := &comparer{Folder: f, base: base}
	compared := onEveryCore(paths, c.compareFile)
	if format == Scene && slices.ContainsFunc(compared, func(c Comparison) bool { return len(c.strays) > 0 }) {
		followNodes(compared, c.goneScenes())
	}
	return compared
}

func (r *comparer) compareFile(path string, buffer *bytes.Buffer) Comparison {
	if info, err := fs.Stat(r.dir, path); err == nil && info.Size() > smallFile {
		r.large.Lock()
		defer r.large.Unlock()
		buffer = &r.largeBuffer
	}
	c := Comparison{Path: path}
	text, err := r.sourceIn(buffer, path)
	if err != nil {
		c.Unread = unreadable(path, err).Unread
		return c
	}
	now, unread := numbersIn(path, text)
	if unread != nil { // with the masks that the index leaves out, it may have too many uses
		c.Unread = unread
		return c
	}
	old, unread := r.numbersOfBase(path, buffer)
	switch {
	case unread != nil && len(now) > 0:
		c.Unread = &Unread{Why: "has a version in the base that " + unread.Why, Help: CompareByHand}
		return c
	case unread != nil:
		c.emptied = &File{Path: path, Unread: unread}
	}
	oldAt := groupBy(old, placeOf)
	nowAt := groupBy(now, placeOf)
	for _, n := range now {
		switch was := oldAt.of(n); {
		case n.IsMask && n.Value == -1: // it holds every layer, in any order
		case len(was) > 0:
			c.add(n, was, len(nowAt.of(n)) > 1)
		case n.inNode != 0:
			c.strays = append(c.strays, n)
		}
	}
	for _, n := range old {
		if len(nowAt.of(n)) == 0 {
			c.lost = append(c.lost, n)
		}
	}
	return c
}

// CompareByHand is the help for a file of the base that cannot be followed.
const CompareByHand = "compare the two by hand, or use another base"

func (c *Comparison) add(n *number, old []*number, isRepeated bool) {
	const mostCandidates = 64 // so that a file of one repeated id takes linear time
	match := Match{Stored: n.Stored, IsAmbiguous: isRepeated || len(old) > 1}
	for _, candidate := range old[:min(len(old), mostCandidates)] {
		match.Was = append(match.Was, candidate.Value)
	}
	c.Matches = append(c.Matches, match)
}

// followNodes matches the numbers of nodes that have another parent, or are in another file.
// A node that is still where it was has been copied, and the copy is new.
func followNodes(compared, gone []Comparison) {
	var lost []*number
	var unread *File
	for _, files := range [][]Comparison{gone, compared} {
		for i := range files {
			c := &files[i]
			lostHere := newLosses(c.lost)
			strays := groupBy(c.strays, nodeOf)
			lost = append(lost, slices.DeleteFunc(c.lost, func(n *number) bool { return len(strays.of(n)) > 0 })...)
			c.strays = c.follow(lostHere)
			unread = cmp.Or(unread, c.emptied)
		}
	}
	lostAnywhere := newLosses(lost)
	for i := range compared {
		c := &compared[i]
		if unmatched := c.follow(lostAnywhere); len(unmatched) > 0 {
			c.UnreadOrigin = unread
		}
		c.strays = nil
		c.lost = nil
		slices.SortStableFunc(c.Matches, func(a, b Match) int { return int(a.start - b.start) })
	}
}

type losses struct{ byNode, byPlace groups }

func newLosses(lost []*number) losses { return losses{groupBy(lost, nodeOf), groupBy(lost, placeOf)} }

// follow matches the strays with lost numbers, and returns the other strays.
func (c *Comparison) follow(lost losses) (unmatched []*number) {
	for _, n := range c.strays {
		old := lost.byNode.of(n)
		if len(old) == 0 {
			unmatched = append(unmatched, n)
			continue
		}
		if inPlace := lost.byPlace.of(n); old[0].file == old[len(old)-1].file && len(inPlace) > 0 {
			old = inPlace
		}
		c.add(n, old, false)
	}
	return unmatched
}

// goneScenes returns the scenes that only the base has. Each has lost all its numbers.
func (r *comparer) goneScenes() []Comparison {
	var gone []Comparison
	for _, folder := range assetFolders {
		walkFiles(r.base, folder, func(path string) {
			if FormatOf(path) != Scene || r.File(path) != nil {
				return
			}
			lost, unread := r.numbersOfBase(path, &r.largeBuffer) // one at a time, as a base tells no size before it is read
			c := Comparison{Path: path, lost: lost}
			if unread != nil {
				c.emptied = &File{Path: path, Unread: unread}
			}
			gone = append(gone, c)
		})
	}
	return gone
}

// numbersOfBase finds none in a file that is not there.
func (r *comparer) numbersOfBase(path string, buffer *bytes.Buffer) ([]*number, *Unread) {
	text, err := readStart(r.base, path, MaxFileSize+1, buffer)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil
	case err != nil:
		return nil, unreadable(path, err).Unread
	}
	return numbersIn(path, text)
}

// numbersIn returns them in the order of the text.
func numbersIn(path string, text []byte) ([]*number, *Unread) {
	var numbers []*number
	var body *Holder // that of the last number, if that is the mask of a body that may not give one
	add := func(use Use) {
		switch {
		case use.Holder == nil:
			return
		case use.Kind == LayerMask && use.Holder == body:
			numbers = numbers[:len(numbers)-1]
		}
		body = nil
		numbers = append(numbers, numberOf(path, use))
		if use.Kind == LayerIndex && use.Holder.Block == "component" {
			body = use.Holder
			numbers = append(numbers, numberOf(path, Use{Kind: LayerMask, Name: "-1", Range: use.Range, Holder: body, IsImplied: true}))
		}
	}
	file := &File{Path: path}
	file.index(text, add)
	if file.Unread != nil {
		return nil, file.Unread
	}
	if file.Format == Script {
		for _, use := range readYields(text) {
			add(use)
		}
	}
	slices.SortStableFunc(numbers, func(a, b *number) int { return int(a.start - b.start) })
	return numbers, nil
}

var placeSeed = maphash.MakeSeed()

func numberOf(path string, use Use) *number {
	type link struct {
		inner              uint64
		block, label, prop string
	}
	value, _ := strconv.ParseInt(use.Name, 10, 64) // it was written from one
	n := &number{
		Stored: Stored{Value: value, start: int32(use.Range.Start), end: int32(use.Range.End), IsMask: use.Kind == LayerMask, IsImplied: use.IsImplied},
		file:   maphash.String(placeSeed, path),
		place:  maphash.String(placeSeed, string(use.Kind)),
	}
	for h := use.Holder; h != nil; h = h.Parent {
		n.place = maphash.Comparable(placeSeed, link{n.place, h.Block, h.Label, h.Prop})
		if h.Block == "node" && n.inNode == 0 {
			n.inNode = n.place
		}
	}
	return n
}

// groups finds numbers by a key. A map of slices would take several times the memory.
type groups struct {
	key     func(*number) uint64
	keys    []uint64  // sorted
	numbers []*number // one for each of keys
}

func groupBy(numbers []*number, key func(*number) uint64) groups {
	g := groups{key: key, keys: make([]uint64, len(numbers)), numbers: make([]*number, len(numbers))}
	for i, n := range numbers {
		g.keys[i] = key(n)
	}
	slices.Sort(g.keys)
	taken := make([]int32, len(numbers)) // of each group, at its start
	for _, n := range numbers {
		start, _ := slices.BinarySearch(g.keys, key(n))
		g.numbers[start+int(taken[start])] = n
		taken[start]++
	}
	return g
}

// of returns the numbers that have the key of n, in their first order.
func (g groups) of(n *number) []*number {
	key := g.key(n)
	start, _ := slices.BinarySearch(g.keys, key)
	end := sort.Search(len(g.keys), func(i int) bool { return g.keys[i] > key })
	return g.numbers[start:end]
}
