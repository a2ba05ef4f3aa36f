package records

import (
	"cmp"
	"slices"

	"github.com/aego-tools/aego/simulate/trace/internal/column"
	"github.com/aego-tools/aego/simulate/trace/internal/input"
	"github.com/aego-tools/aego/simulate/trace/internal/number"
	"github.com/aego-tools/aego/simulate/trace/internal/scan"
)

// A Shape is what the records of a file's frames have in common. A log holds much
// else, and only records of this shape are rows.
type Shape struct {
	// Count is how many records of the head are of the commonest kind of this shape.
	Count int
	// Numbered is how many records of the head hold any value, other than those of fixed steps.
	Numbered int
	// NamesFrames is set if one of its labels could hardly mean anything but frames.
	NamesFrames bool
	// HasLists is set if its records hold lists, which are then more likely the frames.
	HasLists bool

	// rivals are the labels of other kinds that are as likely the frames, with its own first.
	rivals   []string
	frames   key // of the frames' column, if that can be told
	headings []string
	keys     []key // of each column
	// required are the keys that a row cannot do without.
	required []key
	counter  int // the column that numbers the frames, or -1
	paused   int // the column of the pause, or -1
	// words are those that nearly every record of the kind has, and usualWords how many it has in all.
	words      []string
	usualWords int
	hasMessage bool
	// needsSameWords is set if the labels say so little that only the words tell a frame.
	needsSameWords bool
	// seemsFixedSteps is set if the records speak of fixed steps and all have one length, and no column was asked for.
	seemsFixedSteps bool
}

// A key finds a field: the nth with that label.
type key struct {
	label string
	nth   int
}

// Learn finds the shape of the frames in the first records. It returns nil if none holds a value.
func Learn(head Reader, request column.Request) *Shape {
	all := readSample(head)
	kinds := groupByKind(all)
	if len(kinds) == 0 {
		return nil
	}
	kind := likeliestKind(kinds, request)
	s := &Shape{Count: len(kind), keys: keysOf(kind[0]), hasMessage: len(kind[0].Message) > 0, usualWords: len(kind[0].Words)}
	for _, other := range kinds {
		if !speaksOfFixedSteps(other[0]) {
			s.Numbered += len(other)
		}
	}
	s.words = commonWords(kind)
	s.rivals = rivalsOf(kind, kinds, request)
	s.learnRequired(kind, request)
	if !kind[0].IsText {
		s.addOptionalKeys(all)
	}
	s.headings = s.headingsOfKeys()
	s.counter = slices.IndexFunc(s.headings, column.IsCounterName)
	if s.counter >= 0 && !s.sample(kind).IsCounter(s.counter) {
		s.counter = -1
	}
	s.paused = column.Index(s.headings, column.PausedNames...)
	return s
}

// readSample copies the first records. The head may well end inside one, so an error only ends it.
func readSample(head Reader) []*Record {
	var all []*Record
	var r Record
	for len(all) < input.SampleRows && head.Next(&r) == nil {
		kept := &Record{Line: r.Line, IsText: r.IsText, LongestList: r.LongestList, Message: slices.Clone(r.Message)}
		for _, field := range r.Fields {
			kept.add(field.Label, slices.Clone(field.Value))
		}
		for _, word := range r.Words {
			kept.Words = append(kept.Words, slices.Clone(word))
		}
		all = append(all, kept)
	}
	return all
}

// groupByKind leaves out the records that hold nothing but a time of day.
func groupByKind(all []*Record) [][]*Record {
	var kinds [][]*Record
	index := map[string]int{}
	for _, r := range all {
		if !slices.ContainsFunc(r.Fields, func(f Field) bool { return f.Label != stampLabel || !r.IsText }) {
			continue
		}
		kind := string(r.appendKind(nil))
		if _, ok := index[kind]; !ok {
			index[kind] = len(kinds)
			kinds = append(kinds, nil)
		}
		kinds[index[kind]] = append(kinds[index[kind]], r)
	}
	return kinds
}

// A likelihood says how surely a kind of record holds the frames.
type likelihood int

const (
	noNumbers likelihood = iota // or the kind is rare
	someNumbers
	rates
	lengths
	askedFor
)

// A candidate is a kind of record, with what speaks for it.
type candidate struct {
	records    []*Record
	likelihood likelihood
	saysFrame  bool
	isFixed    bool // it speaks of fixed steps
	rank       int  // of its best label
}

// likeliestKind returns the kind that most surely holds the frames. Of equals it
// takes one that speaks of frames, then the commonest, then the best named.
func likeliestKind(kinds [][]*Record, request column.Request) []*Record {
	const rare = 10 // times fewer than the commonest
	most := len(slices.MaxFunc(kinds, func(a, b []*Record) int { return cmp.Compare(len(a), len(b)) }))
	var best candidate
	for i, kind := range kinds {
		c := candidateOf(kind, request, rare*len(kind) < most)
		if i == 0 || c.isBetterThan(best) {
			best = c
		}
	}
	return best.records
}

func candidateOf(kind []*Record, request column.Request, isRare bool) candidate {
	c := candidate{records: kind, saysFrame: !isRare && kind[0].hasWord("frame"), rank: column.Rank("")}
	c.isFixed = speaksOfFixedSteps(kind[0])
	for _, field := range kind[0].Fields {
		label := lastKey(field.Label)
		found := someNumbers
		switch {
		case rankOf(label, request) < 0 || field.Label != "" && field.Label == request.Name:
			found = askedFor
		case isRare || !number.Is(string(field.Value)):
			found = noNumbers
		case column.Rank(label) == column.Rank("fps"):
			found = rates
		case column.NamesFrames(label, field.Value), c.saysFrame && hasUnitOfTime(field.Value):
			found = lengths
		}
		c.likelihood = max(c.likelihood, found)
		c.rank = min(c.rank, column.Rank(label))
	}
	return c
}

// speaksOfFixedSteps holds for a line such as `FixedUpdate deltaTime=0.02`, but not for a frame's that gives the step too.
func speaksOfFixedSteps(r *Record) bool {
	deltas := slices.DeleteFunc(slices.Clone(r.Fields), func(f Field) bool { return !column.NamesDelta(f.Label) })
	return column.NamesFixedStep(string(r.Message)) || len(deltas) == 1 && column.NamesFixedStep(deltas[0].Label)
}

// opensWithFixedStep holds for `FixedUpdate frame 12 dt=20ms`, but not for `dt=16ms fixed=1`.
func opensWithFixedStep(r *Record) bool {
	for _, word := range r.Words {
		if column.NamesLength(string(word)) {
			break
		}
		if column.NamesFixedStep(string(word)) {
			return true
		}
	}
	return false
}

func hasUnitOfTime(value []byte) bool {
	q, _ := number.Points.Parse(value)
	return q.Unit != number.NoUnit && q.Unit != number.PerSecond
}

func (c candidate) isBetterThan(other candidate) bool {
	switch {
	case c.likelihood != other.likelihood:
		return c.likelihood > other.likelihood
	case c.isFixed != other.isFixed:
		return other.isFixed
	case c.saysFrame != other.saysFrame && 2*len(c.records) >= len(other.records) && 2*len(other.records) >= len(c.records):
		return c.saysFrame
	case max(len(c.records)-len(other.records), len(other.records)-len(c.records)) > 1: // the head may end between two
		return len(c.records) > len(other.records)
	}
	return cmp.Or(cmp.Compare(c.rank, other.rank), cmp.Compare(len(other.records), len(c.records))) < 0
}

// rivalsOf returns, for a kind that no label marks as frames, the labels of the
// times in it and in the other kinds that are about as common. If there are no such others, it returns none.
func rivalsOf(kind []*Record, kinds [][]*Record, request column.Request) []string {
	const aboutAsCommon = 4 // times fewer
	if candidateOf(kind, request, false).likelihood >= rates {
		return nil
	}
	var own, others []string
	for _, other := range kinds {
		for _, field := range other[0].Fields {
			switch {
			case aboutAsCommon*len(other) < len(kind) || len(other) < suspectRun || column.NamesFixedStep(field.Label):
			case !hasUnitOfTime(field.Value) && !column.NamesDelta(field.Label):
			case other[0] == kind[0]:
				own = append(own, field.Label)
			default:
				others = append(others, field.Label)
			}
		}
	}
	if len(others) == 0 {
		return nil
	}
	return slices.Concat(own, others)
}

func keysOf(r *Record) []key {
	var keys []key
	seen := map[string]int{}
	for _, field := range r.Fields {
		// A logger's own `event` names the kind of line, and is no event of the clock.
		if isKind := isMessageKey(field.Label) && len(r.Message) > 0; !isKind {
			keys = append(keys, key{label: field.Label, nth: seen[field.Label]})
		}
		seen[field.Label]++
	}
	return keys
}

// commonWords returns those of the first record that nine in ten of the others have too.
func commonWords(kind []*Record) []string {
	var common []string
	for _, word := range kind[0].Words {
		count := 0
		for _, r := range kind {
			if r.hasWord(string(word)) {
				count++
			}
		}
		if 10*count >= 9*len(kind) {
			common = append(common, string(word))
		}
	}
	return common
}

// learnRequired notes what a row must have: in text, every label, and in JSON,
// whose writers leave out zeros, only that of the frames.
func (s *Shape) learnRequired(kind []*Record, request column.Request) {
	first := kind[0]
	s.headings = s.headingsOfKeys()
	sample := s.sample(kind)
	frames, err := sample.Guess(request)
	if err == nil { // otherwise the table will say why not
		s.frames = s.keys[frames]
		s.required = []key{s.frames}
		s.seemsFixedSteps = request.Name == "" && opensWithFixedStep(first) && len(slices.Compact(sample.Cells(frames))) == 1
	}
	s.NamesFrames = candidateOf(kind, request, false).likelihood >= rates
	s.HasLists = first.LongestList > fewItems || first.LongestList > 1 && !s.NamesFrames
	if first.IsText {
		s.required = slices.DeleteFunc(slices.Clone(s.keys), func(k key) bool { return k.label == stampLabel })
		s.needsSameWords = !s.NamesFrames && len(s.required) == 1 && len(s.words) == s.usualWords
	}
}

// addOptionalKeys adds the keys that only some of the frames' records have, such as an event.
func (s *Shape) addOptionalKeys(all []*Record) {
	for _, r := range all {
		if !s.hasRequired(r) || !s.hasWords(r) {
			continue
		}
		for _, field := range r.Fields {
			k := key{label: field.Label}
			isKind := s.hasMessage && isMessageKey(field.Label) && string(field.Value) == string(r.Message)
			if !isKind && !slices.Contains(s.keys, k) && len(s.keys) < mostFields {
				s.keys = append(s.keys, k)
			}
		}
	}
}

func (s *Shape) headingsOfKeys() []string {
	var labels []string
	for _, k := range s.keys {
		labels = append(labels, k.label)
	}
	return shortNames(labels)
}

func (s *Shape) sample(kind []*Record) *column.Sample {
	sample := &column.Sample{Headings: s.headings}
	for _, r := range kind {
		row := column.Row{Line: r.Line}
		for _, k := range s.keys {
			value, _ := r.value(k.label, k.nth)
			row.Cells = append(row.Cells, scan.Text(value))
		}
		sample.Rows = append(sample.Rows, row)
	}
	return sample
}

func (s *Shape) hasRequired(r *Record) bool {
	for _, k := range s.required {
		if _, ok := r.value(k.label, k.nth); !ok {
			return false
		}
	}
	return true
}

func (s *Shape) hasWords(r *Record) bool {
	for _, word := range s.words {
		if !r.hasWord(word) {
			return false
		}
	}
	return true
}
