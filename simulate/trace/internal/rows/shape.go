package rows

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/aego-tools/aego/simulate/trace/internal/cell"
)

// A shape is what the records of a file's frames have in common. A log holds much
// else, and only records of this shape are rows.
type shape struct {
	group  *group
	keys   []key // of each column
	sample *Sample
	// anyWords is set if the words before the label differ from line to line, so that only the label tells a frame.
	anyWords bool

	numbered    int  // records that hold any number, other than those of fixed steps
	namesFrames bool // the label could hardly mean anything but frames
	// rivals are the labels of groups that are as likely the frames, with its own first.
	rivals []string
}

// A group is records with the same words up to the field that is likeliest a frame's length.
type group struct {
	records []*record
	// That field, in the first record.
	best       *field
	key        key
	label      string
	name       cell.Name
	likelihood likelihood
	saysFrame  bool
	isFixed    bool // it speaks of fixed steps
}

// A likelihood says how surely a field holds a frame's length.
type likelihood int

const (
	noNumber likelihood = iota
	someNumber
	someTime
	rate
	length
	askedFor
)

// learn finds the shape of the frames in the first records. It returns nil if none holds a value.
func learn(records []*record, asked string, isWhole bool) *shape {
	groups := groupRecords(records, asked)
	if len(groups) == 0 {
		return nil
	}
	g := likeliest(groups)
	s := &shape{group: g, namesFrames: g.likelihood >= rate, rivals: rivalsOf(g, groups)}
	labelled := 0
	for _, other := range groups {
		if !other.isFixed {
			s.numbered += len(other.records)
		}
		if other.label == g.label {
			labelled += len(other.records)
		}
	}
	s.anyWords = s.namesFrames && 10*len(g.records) < labelled

	words := s.wordsUpTo(g.best)
	frames := slices.DeleteFunc(slices.Clone(records), func(r *record) bool { return r.find(g.key) == nil || !s.hasWords(r, words) })
	s.takeSample(frames)
	s.sample.IsWhole = isWhole && len(records) < SampleRows
	return s
}

// sureFrames counts the sampled records, if their label says that they are frames. The shape may be nil.
func (s *shape) sureFrames() int {
	if s == nil || !s.namesFrames {
		return 0
	}
	return len(s.sample.Rows)
}

// check refuses records that cannot be read as frames. The shape may be nil.
func (s *shape) check() error {
	if s == nil {
		return Errorf("the trace has no frames; expected frame times, such as dt=16.7ms or [16.7, 16.9]")
	}
	if list := s.group.records[0].longestList; list > fewItems || list > 1 && !s.namesFrames {
		return Errorf("each of its JSON objects holds a list, so they are runs and not frames; save one list of frame times in a file")
	}
	if len(s.rivals) > 1 {
		return Errorf("cannot tell which lines are the frames; choose them by a label with --column, or leave the others out of the file: %s", ListNames(s.rivals))
	}
	return nil
}

func groupRecords(records []*record, asked string) []*group {
	var groups []*group
	byWords := map[string]*group{}
	names := nameCache{}
	for _, r := range records {
		g := groupOf(r, asked, names)
		if g == nil {
			continue
		}
		words := g.key.text + "\n" + string(r.wordsUpTo(g.best))
		if earlier := byWords[words]; earlier != nil {
			earlier.records = append(earlier.records, r)
			continue
		}
		g.saysFrame = r.saysFrame()
		g.isFixed = speaksOfFixedSteps(r, g.best)
		byWords[words] = g
		groups = append(groups, g)
	}
	return groups
}

// A nameCache spares working out the same label for each record.
type nameCache map[[2]string]labelName

type labelName struct {
	label string
	name  cell.Name
}

func (c nameCache) of(f *field, unit cell.Unit) labelName {
	id := [2]string{string(f.phrase) + "\n" + string(f.key), unit.String()}
	found, ok := c[id]
	if !ok {
		found.label = f.label()
		found.name = cell.ParseName(shortName(found.label), unit)
		c[id] = found
	}
	return found
}

// groupOf returns a group of just that record, or nil if it holds nothing but a time of day.
func groupOf(r *record, asked string, names nameCache) *group {
	var best *group
	for i := range r.fields {
		f := &r.fields[i]
		if f.isMessage || r.isText && string(f.key) == stampLabel {
			continue
		}
		q, isNumber := cell.Points.Parse(f.value)
		named := names.of(f, q.Unit)
		g := group{best: f, label: named.label, name: named.name}
		switch {
		case asked != "" && (g.label == asked || cell.Fold(lastKey(g.label)) == cell.Fold(asked)):
			g.likelihood = askedFor
		case !isNumber:
			g.likelihood = noNumber
		case g.name.IsPlainLength(), q.Unit.IsTime() && len(f.phrase) > 0 && bytes.Contains(r.words[:f.wordsEnd], []byte("rame")):
			g.likelihood = length
		case g.name.Meaning == cell.Rate:
			g.likelihood = rate
		case q.Unit.IsTime() || g.name.IsDelta():
			g.likelihood = someTime
		default:
			g.likelihood = someNumber
		}
		// Of equals the later is taken, since counters and clocks come first. A number with only its unit for a name ranks last.
		if best == nil || g.likelihood > best.likelihood || g.likelihood == best.likelihood && g.rank() <= best.rank() {
			g.key = r.keyOf(i)
			best = new(g)
		}
	}
	if best != nil {
		best.records = []*record{r}
	}
	return best
}

func (g *group) rank() int {
	if g.label == unlabelledTime && len(g.best.phrase) == 0 && g.best.wordsEnd > 0 {
		return cell.Unranked
	}
	return g.name.Rank
}

// speaksOfFixedSteps holds for `FixedUpdate frame 12 dt=20ms`, but not for a frame's line that gives the step too.
func speaksOfFixedSteps(r *record, best *field) bool {
	if !r.isText {
		return cell.NamesFixedStep(string(r.words))
	}
	opening, _, _ := strings.Cut(string(r.wordsUpTo(best)), "#")
	labelsStep := cell.ParseName(opening, cell.NoUnit).IsDelta()
	return cell.NamesFixedStep(string(best.phrase)) || cell.NamesFixedStep(opening) && !labelsStep
}

// likeliest returns the group that most surely holds the frames. One that is ten times rarer than another is not it, unless it was asked for.
func likeliest(groups []*group) *group {
	const rare = 10
	most := len(slices.MaxFunc(groups, func(a, b *group) int { return cmp.Compare(len(a.records), len(b.records)) }).records)
	var best *group
	for _, g := range groups {
		isRare := rare*len(g.records) < most && g.likelihood != askedFor
		if !isRare && (best == nil || g.isBetterThan(best)) {
			best = g
		}
	}
	return best
}

// isBetterThan prefers the surer label, then lines that speak of frames, then the commoner, then the better name.
func (g *group) isBetterThan(other *group) bool {
	count := len(g.records)
	otherCount := len(other.records)
	isDecisive := max(g.likelihood, other.likelihood) >= rate || min(g.likelihood, other.likelihood) == noNumber
	switch {
	case g.likelihood != other.likelihood && isDecisive:
		return g.likelihood > other.likelihood
	case g.isFixed != other.isFixed:
		return other.isFixed
	case g.saysFrame != other.saysFrame && 2*count >= otherCount && 2*otherCount >= count:
		return g.saysFrame
	case max(count-otherCount, otherCount-count) > 1: // the head may end between two
		return count > otherCount
	}
	return cmp.Or(cmp.Compare(g.name.Rank, other.name.Rank), cmp.Compare(otherCount, count)) < 0
}

// rivalsOf returns, for a group that no label marks as frames, its label and those of the times that are about as common.
func rivalsOf(g *group, groups []*group) []string {
	const aboutAsCommon, fewest = 4, 3
	rivals := []string{g.label}
	for _, other := range groups {
		isCommon := aboutAsCommon*len(other.records) >= len(g.records) && len(other.records) >= fewest
		if g.likelihood < rate && other != g && other.likelihood == someTime && isCommon && !other.isFixed {
			rivals = append(rivals, other.label)
		}
	}
	return rivals
}

// wordsUpTo returns the words that a frame's record must have, if its length is that field of the group's first.
func (s *shape) wordsUpTo(f *field) []byte {
	first := s.group.records[0]
	switch {
	case s.anyWords:
		return nil
	case !first.isText, s.needsSameWords():
		return first.words
	}
	return first.words[:max(f.wordsEnd, s.group.best.wordsEnd)]
}

// needsSameWords reports whether the label says so little that a line which goes on after its number is no frame's.
func (s *shape) needsSameWords() bool {
	first := s.group.records[0]
	return s.group.likelihood == someNumber && s.group.name.Meaning == cell.Unknown && len(first.words) == s.group.best.wordsEnd
}

func (s *shape) hasWords(r *record, words []byte) bool {
	switch {
	case r.isText != s.group.records[0].isText:
		return false
	case len(words) == 0:
		return true
	case !r.isText || s.needsSameWords():
		return bytes.Equal(r.words, words)
	}
	return bytes.HasPrefix(r.words, words)
}

// takeSample makes a table of the frames' records. In a log's text, a number that most lines lack is no column.
func (s *shape) takeSample(frames []*record) {
	first := s.group.records[0]
	var labels []string
	counts := map[key]int{}
	for _, r := range frames {
		for i := range r.fields {
			// A logger's own `event` names the kind of line, and is no event of the clock.
			if r.fields[i].isMessage && len(first.words) > 0 || len(s.keys) == mostFields {
				continue
			}
			k := r.keyOf(i)
			if counts[k] == 0 {
				s.keys = append(s.keys, k)
				labels = append(labels, r.fields[i].label())
			}
			counts[k]++
		}
	}
	for i := len(s.keys) - 1; i >= 0; i-- {
		if first.isText && 2*counts[s.keys[i]] < len(frames) && !cell.IsControl(labels[i]) {
			s.keys = slices.Delete(s.keys, i, i+1)
			labels = slices.Delete(labels, i, i+1)
		}
	}
	s.sample = &Sample{Headings: labels, IsLog: first.isText, IsJSON: !first.isText, OfFixedSteps: s.group.isFixed}
	if !first.isText {
		s.sample.Headings = shortNames(labels)
	}
	for _, r := range frames {
		row := make([]string, len(s.keys))
		for i, k := range s.keys {
			if f := r.find(k); f != nil {
				row[i] = cell.Text(f.value)
			}
		}
		s.sample.Rows = append(s.sample.Rows, row)
	}
}
