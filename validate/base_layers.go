package validate

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/internal/game"
	"github.com/aego-tools/aego/internal/words"
	"github.com/aego-tools/aego/schema"
)

// This file judges the indices and masks of scenes after an edit of `physics.layers`.

var ruleMovedLayer = aegofile.Rule{
	Name: "moved-layer", Severity: aegofile.Warning,
	Summary: "A layer has moved or gone since the base, so a stored index or mask means something else.",
	Detail: onlyAgainst + "The fix renumbers it, so that it names the same layers as in the base. " +
		"In the example, `layers` was `[Default, Player]` and is now `[Default, Water, Player]`.",
	Wrong:       sceneExample("physics.Body2D", "layer=1"),
	Right:       sceneExample("physics.Body2D", "layer=2"),
	ExampleFile: exampleScene,
}

const (
	maskBits = 32
	noLayer  = -1
)

// A layerList has "" for a slot with no name.
type layerList [maskBits]string

// layersOf reports whether the list is one that the engine takes.
func layersOf(project *schema.Values) (list layerList, isValid bool) {
	for i := range list {
		name := game.LayerAt(project, float64(i))
		if list.index(name) != noLayer {
			return list, false
		}
		list[i] = name
	}
	entry := project.Child("physics").Entry("layers")
	return list, !entry.Unread && !hasUnreadItems(entry)
}

func (l *layerList) index(name string) int {
	if name == "" {
		return noLayer
	}
	return slices.Index(l[:], name)
}

func (l *layerList) at(index int64) string {
	if index < 0 || index >= maskBits {
		return ""
	}
	return l[index]
}

func (l *layerList) describe(index int64) string {
	if l.at(index) == "" {
		return fmt.Sprintf("the unnamed layer %d", index)
	}
	return words.Excerpt(l[index])
}

// namesIn returns the names of a mask's bits, in quotes.
func (l *layerList) namesIn(mask uint32) []string {
	var names []string
	for i, name := range l {
		if name != "" && mask>>i&1 == 1 {
			names = append(names, words.Excerpt(name))
		}
	}
	return names
}

// A layerEdit is a change of `physics.layers` in which a layer has moved or gone.
type layerEdit struct {
	old, now layerList
	entry    *schema.Entry
	// target is the new index of each old layer, or noLayer.
	target [maskBits]int
	// gone has the bits of the old layers with no target, and added those of the new names.
	gone, added uint32
	// isUnclear is set if a rename cannot be told from a removal.
	isUnclear bool
}

// newLayerEdit returns nil if the edit is harmless, or if a list is a mistake that has a diagnostic of its own.
func newLayerEdit(base, project *schema.Values) *layerEdit {
	old, isOldValid := layersOf(base)
	now, isValid := layersOf(project)
	e := &layerEdit{old: old, now: now, entry: project.Child("physics").Entry("layers")}
	hasMoved := false
	for i := range maskBits {
		e.target[i] = now.index(old[i])
		hasMoved = hasMoved || e.target[i] != noLayer && e.target[i] != i
		if old[i] != "" && e.target[i] == noLayer {
			e.gone |= 1 << i
		}
		if now[i] != "" && old.index(now[i]) == noLayer {
			e.added |= 1 << i
		}
	}
	e.isUnclear = hasMoved && e.gone != 0 && e.added != 0
	for i := range maskBits {
		if isRenamed := (e.gone&e.added)>>i&1 == 1; isRenamed && !e.isUnclear {
			e.target[i] = i
			e.gone &^= 1 << i
		}
	}
	if !isOldValid || !isValid || !hasMoved && e.gone == 0 {
		return nil
	}
	return e
}

// renumbered returns the mask that means now what mask meant in the base.
func (e *layerEdit) renumbered(mask uint32) uint32 {
	if mask == math.MaxUint32 { // it means every layer, even if all had names
		return mask
	}
	var unnamed, others uint32
	for i := range maskBits {
		if e.old[i] == "" {
			others = mask >> i & 1 // the highest such bit tells "all but these" from "only these"
		}
		if e.old[i] == "" && e.now[i] == "" {
			unnamed |= 1 << i
		}
	}
	result := mask&unnamed | others*^unnamed
	for i, target := range e.target {
		if target != noLayer {
			result = result&^(1<<target) | mask>>i&1<<target
		}
	}
	return result
}

func (e *layerEdit) isRight(c change) bool {
	switch mask := uint32(c.now); {
	case c.isMask: // all layers and none are the same in any order
		return mask == math.MaxUint32 || mask == 0 || mask == e.renumbered(uint32(c.was))
	case e.old.at(c.was) == "":
		return c.now != c.was || e.old.index(e.now.at(c.now)) == noLayer
	}
	return e.target[c.was] != noLayer && int64(e.target[c.was]) == c.now
}

func (e *layerEdit) fault(c change, count int) *fault {
	f := &fault{rule: ruleMovedLayer, related: relatedEntry(e.entry)}
	hasChanged := c.was != c.now
	if c.isMask {
		hasChanged = uint32(c.was) != uint32(c.now)
		e.describeMask(f, c, count)
	} else {
		e.describeIndex(f, c, count)
	}
	if hasChanged {
		f.message += fmt.Sprintf("; the number has changed too, from %d", c.was)
	}
	switch {
	case e.isUnclear:
		f.help = fmt.Sprintf("layers have moved, with %s gone and %s new, so nobody can tell a rename from a removal; "+
			"make the two edits one after the other, and commit the first",
			words.And(e.old.namesIn(e.gone)), words.And(e.now.namesIn(e.added)))
	case hasChanged && f.fixedName != "":
		f.help = "it may have been renumbered for an earlier edit; if so, " + f.help + ". If the change is meant, commit it apart from that of `layers`"
	case f.fixedName != "" && !c.isImplied:
		f.fixTitle = "Change to " + f.fixedName
	}
	return f
}

func (e *layerEdit) describeIndex(f *fault, c change, count int) {
	f.message = fmt.Sprintf("this body was on %s, and is now on %s", e.old.describe(c.was), e.now.describe(c.now))
	if count > 1 {
		f.message = fmt.Sprintf("%s bodies were on %s, and are now on %s", words.Grouped(count), e.old.describe(c.was), e.now.describe(c.now))
	}
	switch {
	case e.old.at(c.was) == "":
		f.help = "write the index of the layer that is meant"
	case e.target[c.was] == noLayer:
		f.help = fmt.Sprintf("put %s back in `layers`, at the end if other numbers have been fixed; "+ // its old place would hide those
			"to remove it, first move its bodies to another layer, and commit that", e.old.describe(c.was))
	default:
		f.fixedName = strconv.Itoa(e.target[c.was])
		f.help = fmt.Sprintf("write `%s`, which is now the index of %s", f.fixedName, e.now.describe(int64(e.target[c.was])))
		if c.isImplied {
			f.help = fmt.Sprintf("add `layer=%s`, since a body with no `layer` is on index 0", f.fixedName)
		}
	}
}

func (e *layerEdit) describeMask(f *fault, c change, count int) {
	mask := uint32(c.now)
	wanted := e.renumbered(uint32(c.was))
	subject := "this mask has "
	if count > 1 {
		subject = words.Grouped(count) + " masks have "
	}
	var effects []string
	if lost := append(e.now.namesIn(wanted&^mask), e.old.namesIn(uint32(c.was)&e.gone)...); len(lost) > 0 {
		effects = append(effects, "lost "+words.And(lost))
	}
	if gained := e.now.namesIn(mask &^ wanted); len(gained) > 0 {
		effects = append(effects, "gained "+words.And(gained))
	}
	if effects == nil {
		effects = []string{"a stale bit in a slot with no name"}
	}
	f.message = subject + strings.Join(effects, ", and ")
	f.fixedName = strconv.FormatUint(uint64(wanted), 10)
	if wanted == math.MaxUint32 { // as the editor writes it
		f.fixedName = "-1"
	}
	f.help = fmt.Sprintf("write `%s` to keep the same layers", f.fixedName)
}
