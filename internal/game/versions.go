package game

import (
	"bytes"
	"errors"
	"hash/maphash"
	"io/fs"
	"slices"
)

// This file finds what each stored number was in an earlier version of the game, the base.

// A Match is a number that the base has too.
type Match struct {
	Use
	// Was holds what the base has there. It has several only if the match is ambiguous.
	Was         []string
	IsAmbiguous bool
}

// A Comparison is what one file has in common with the base.
type Comparison struct {
	Path    string
	Matches []Match // in the order of the text
	// Unread is set if one of the two versions could not be followed. Its range means nothing.
	Unread *Unread

	strays []*number // those that the base's version of the file lacks
	lost   []*number // those that only the base's version has
}

// A number is a use, with hashes in place of its holders, which take far more memory.
type number struct {
	Use
	path string
	// place tells it from the others in its file. inNode counts only from the nearest node, and is 0 outside any.
	place, inNode uint64
}

func placeOf(n *number) uint64 { return n.place }
func nodeOf(n *number) uint64  { return n.inNode }

// Compare matches the layers and masks of each [Scene], or the yields of each [Script], with those in base.
// It leaves out new numbers, and masks that are now -1. Each core holds one pair of texts.
func (f *Folder) Compare(base fs.FS, format Format) []Comparison {
	var paths []string
	for _, file := range f.Files() {
		if file.Format == format && file.Unread == nil {
			paths = append(paths, file.Path)
		}
	}
	compared := onEveryCore(paths, func(path string, buffer *bytes.Buffer) Comparison { return f.compareFile(base, path, buffer) })
	if format == Scene && slices.ContainsFunc(compared, func(c Comparison) bool { return len(c.strays) > 0 }) {
		followNodes(compared, f.numbersOfGoneScenes(base))
	}
	return compared
}

func (f *Folder) compareFile(base fs.FS, path string, buffer *bytes.Buffer) Comparison {
	c := Comparison{Path: path}
	text, err := f.Source(path)
	if err != nil {
		c.Unread = unreadable(path, err).Unread
		return c
	}
	now, unread := numbersIn(path, text)
	if unread != nil { // with the masks that the index leaves out, it may have too many uses
		c.Unread = unread
		return c
	}
	old, unread := numbersOfBase(base, path, buffer)
	if unread != nil && len(now) > 0 {
		c.Unread = &Unread{Why: "has a version in the base that " + unread.Why, Help: "compare the two by hand, or use another base"}
		return c
	}
	oldAt := groupBy(old, placeOf)
	nowAt := groupBy(now, placeOf)
	for _, n := range now {
		switch {
		case n.Kind == LayerMask && n.Name == "-1": // it holds every layer, in any order
		case oldAt[n.place] != nil:
			c.add(n, oldAt[n.place], len(nowAt[n.place]) > 1)
		case n.inNode != 0:
			c.strays = append(c.strays, n)
		}
	}
	for _, n := range old {
		if nowAt[n.place] == nil {
			c.lost = append(c.lost, n)
		}
	}
	return c
}

func (c *Comparison) add(n *number, old []*number, isRepeated bool) {
	const mostCandidates = 64 // so that a file of one repeated id takes linear time
	match := Match{Use: n.Use, IsAmbiguous: isRepeated || len(old) > 1}
	for _, candidate := range old[:min(len(old), mostCandidates)] {
		match.Was = append(match.Was, candidate.Name)
	}
	c.Matches = append(c.Matches, match)
}

// followNodes matches the numbers of nodes that have another parent, or are in another file.
// A node that is still where it was has been copied, and the copy is new.
func followNodes(compared []Comparison, ofGoneFiles []*number) {
	lost := ofGoneFiles
	for i := range compared {
		c := &compared[i]
		lostHere := newLosses(c.lost)
		strays := groupBy(c.strays, nodeOf)
		lost = append(lost, slices.DeleteFunc(c.lost, func(n *number) bool { return strays[n.inNode] != nil })...)
		c.strays = c.follow(lostHere)
	}
	lostAnywhere := newLosses(lost)
	for i := range compared {
		c := &compared[i]
		c.follow(lostAnywhere)
		c.strays = nil
		c.lost = nil
		slices.SortStableFunc(c.Matches, func(a, b Match) int { return a.Range.Start - b.Range.Start })
	}
}

// losses are lost numbers, in the order of their files.
type losses struct{ byNode, byPlace map[uint64][]*number }

func newLosses(lost []*number) losses { return losses{groupBy(lost, nodeOf), groupBy(lost, placeOf)} }

// follow matches the strays with lost numbers, and returns the other strays.
func (c *Comparison) follow(lost losses) (unmatched []*number) {
	for _, n := range c.strays {
		old := lost.byNode[n.inNode]
		if old == nil {
			unmatched = append(unmatched, n)
			continue
		}
		if isOfOneFile := old[0].path == old[len(old)-1].path; isOfOneFile && lost.byPlace[n.place] != nil {
			old = lost.byPlace[n.place]
		}
		c.add(n, old, false)
	}
	return unmatched
}

func (f *Folder) numbersOfGoneScenes(base fs.FS) []*number {
	var gone []string
	for _, folder := range assetFolders {
		walkFiles(base, folder, func(path string) {
			if FormatOf(path) == Scene && f.File(path) == nil {
				gone = append(gone, path)
			}
		})
	}
	return slices.Concat(onEveryCore(gone, func(path string, buffer *bytes.Buffer) []*number {
		numbers, _ := numbersOfBase(base, path, buffer) // no node can be followed out of a broken file
		return numbers
	})...)
}

// numbersOfBase finds none in a file that is not there.
func numbersOfBase(base fs.FS, path string, buffer *bytes.Buffer) ([]*number, *Unread) {
	text, err := readStart(base, path, MaxFileSize+1, buffer)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil
	case err != nil:
		return nil, unreadable(path, err).Unread
	}
	return numbersIn(path, text)
}

func numbersIn(path string, text []byte) ([]*number, *Unread) {
	file := Read(path, text)
	uses := file.Uses
	if file.Format == Script && file.Unread == nil {
		uses = readYields(text)
	}
	hasMask := map[*Holder]bool{}
	for _, use := range uses {
		if use.Kind == LayerMask {
			hasMask[use.Holder] = true
		}
	}
	var numbers []*number
	for _, use := range uses {
		if use.Holder == nil {
			continue
		}
		numbers = append(numbers, numberOf(path, use))
		if use.Kind == LayerIndex && use.Holder.Block == "component" && !hasMask[use.Holder] {
			numbers = append(numbers, numberOf(path, Use{Kind: LayerMask, Name: "-1", Range: use.Range, Holder: use.Holder, IsImplied: true}))
		}
	}
	return numbers, file.Unread
}

var placeSeed = maphash.MakeSeed()

func numberOf(path string, use Use) *number {
	type link struct {
		inner              uint64
		block, label, prop string
	}
	n := &number{Use: use, path: path, place: maphash.String(placeSeed, string(use.Kind))}
	n.Holder = nil
	for h := use.Holder; h != nil; h = h.Parent {
		n.place = maphash.Comparable(placeSeed, link{n.place, h.Block, h.Label, h.Prop})
		if h.Block == "node" && n.inNode == 0 {
			n.inNode = n.place
		}
	}
	return n
}

func groupBy(numbers []*number, key func(*number) uint64) map[uint64][]*number {
	groups := make(map[uint64][]*number, len(numbers))
	for _, n := range numbers {
		groups[key(n)] = append(groups[key(n)], n)
	}
	return groups
}
