package rows

import (
	"bytes"

	"github.com/aego-tools/aego/simulate/trace/internal/cell"
)

// An opening is the first word of the frames' lines. Where a line end was lost, a line has it more often than they do.
type opening struct {
	word     []byte // nil if they have none, or are JSON
	count    int    // how often a line has the word, at least
	initials int    // and its first letter, which is far quicker to count
}

func (s *shape) opening(words []byte) opening {
	if !s.sample.IsLog {
		return opening{}
	}
	if s.anyWords {
		words = s.group.best.key
	}
	word, _, _ := bytes.Cut(bytes.TrimLeft(words, " #"), []byte(" "))
	if len(word) == 0 {
		return opening{}
	}
	o := opening{word: word, count: mostFields, initials: mostFields}
	for _, r := range s.group.records { // any of them may be glued itself
		o.count = min(o.count, bytes.Count(r.words, word))
		o.initials = min(o.initials, bytes.Count(r.words, word[:1]))
	}
	return o
}

// again returns where the next line's opening would be, after the one that starts there, or -1.
func (o opening) again(text []byte, at int) int {
	for range o.count {
		at += len(o.word)
		next := bytes.Index(text[at:], o.word)
		if next < 0 {
			return -1
		}
		at += next
	}
	return at
}

// firstLineEnd returns where a line end was lost between two frames' lines, or else the length of the text.
func (m *matcher) firstLineEnd(p *lineParser, text []byte) int {
	word := m.opening.word
	if word == nil || bytes.Count(text, word[:1]) <= m.opening.initials {
		return len(text)
	}
	first := bytes.Index(text, word)
	if first < 0 {
		return len(text)
	}
	second := m.opening.again(text, first)
	if second < 0 {
		return len(text)
	}
	secondEnd := len(text)
	if third := m.opening.again(text, second); third >= 0 {
		secondEnd = max(third-first, second)
	}
	// A stamp and a level may lead each line, and those of the second may be longer than the first's.
	const longestLead = 128
	for lead := range min(2*first+1, longestLead, second-first) {
		end := second - lead
		if m.areFramesAlike(p, text[:end], text[end:secondEnd]) {
			return end
		}
	}
	return len(text)
}

// areFramesAlike reports whether one text is a frame's line, and the next starts with another in the same words.
// That does not hold for `dt=16ms fixed_` and `dt=20ms`.
func (m *matcher) areFramesAlike(p *lineParser, first, next []byte) bool {
	if !m.isFrame(p, first) {
		return false
	}
	words := bytes.Clone(p.record.words)
	return m.isFrame(p, next) && bytes.HasPrefix(p.record.words, words)
}

func (m *matcher) isFrame(p *lineParser, line []byte) bool {
	return p.parse(cell.Trim(line)) == nil && p.record.find(m.keys[m.columns[0].Index]) != nil && m.hasWords(&p.record, m.words)
}
