package records

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"github.com/aego-tools/aego/simulate/trace/internal/column"
	"github.com/aego-tools/aego/simulate/trace/internal/number"
	"github.com/aego-tools/aego/simulate/trace/internal/scan"
)

// stampLabel heads the time of day in a line.
const stampLabel = "timestamp"

// A textParser finds the labelled numbers in a line such as
// `[12:00:01.2] INFO frame 12 took 16.7 ms`.
type textParser struct {
	labels labels
	record *Record
	line   []byte
	at     int
	plain  []byte // holds a line without its colours
	phrase []byte // the words since the last number or separator, with spaces between them
}

func (p *textParser) parse(r *Record, line []byte) {
	r.IsText = true
	line = p.withoutColours(line)
	p.record = r
	p.line = line
	p.at = 0
	p.phrase = p.phrase[:0]
	for p.at < len(line) && len(r.Fields) < mostFields {
		c := line[p.at]
		switch {
		case p.atNumber(p.at):
			p.readNumber()
		case isLetter(c):
			p.readWord()
		case c == ',' || c == ';' || c == '|':
			p.phrase = p.phrase[:0]
			p.at++
		default:
			p.at++
		}
	}
}

func isLetter(c byte) bool { return c|0x20-'a' < 26 || c == '_' || c >= 0x80 } // 0x20 makes a letter lower case

func (p *textParser) peek(at int) byte {
	if at < 0 || at >= len(p.line) {
		return 0
	}
	return p.line[at]
}

// atNumber reports whether a number starts there. A dash is a sign only where a value is due.
func (p *textParser) atNumber(at int) bool {
	c := p.peek(at)
	isSign := c == '-' && strings.IndexByte("=: ", p.peek(at-1)) >= 0
	return number.IsDigit(c) || (isSign || c == '.' && p.peek(at-1) != '.') && number.IsDigit(p.peek(at+1))
}

// withoutColours returns the line without a terminal's escape codes, whose numbers mean nothing.
func (p *textParser) withoutColours(line []byte) []byte {
	const escape = '\x1b'
	if bytes.IndexByte(line, escape) < 0 {
		return line
	}
	p.plain = p.plain[:0]
	inCode := false
	for _, c := range line {
		if !inCode && c != escape {
			p.plain = append(p.plain, c)
		}
		inCode = c == escape || inCode && !isLetter(c) // a letter ends a code
	}
	return p.plain
}

// wordEnd returns where the word or path that starts there ends.
func (p *textParser) wordEnd(at int) int {
	for {
		c := p.peek(at)
		joinsWords := (c == '.' || c == '/') && isLetter(p.peek(at+1))
		if !isLetter(c) && !number.IsDigit(c) && !joinsWords {
			return at
		}
		at++
	}
}

var levels = []string{"trace", "debug", "dbg", "info", "inf", "warn", "warning", "wrn", "error", "err"}

func isLevel(word []byte) bool {
	return slices.ContainsFunc(levels, func(level string) bool { return bytes.EqualFold(word, []byte(level)) })
}

func (p *textParser) readWord() {
	word := p.line[p.at:p.wordEnd(p.at)]
	p.at += len(word)
	if bytes.HasSuffix(word, []byte(".go")) && p.peek(p.at) == ':' { // where the line was logged
		p.at = p.wordEnd(p.at + 1)
		return
	}
	if p.peek(p.at) == '=' && !p.atValue(p.at+1) {
		p.readTextValue(word)
		return
	}
	if isLevel(word) || len(p.record.Words) == mostFields {
		return
	}
	p.record.Words = append(p.record.Words, word)
	p.phrase = append(p.phrase, ' ')
	p.phrase = append(p.phrase, word...)
}

// atValue reports whether a number follows, after any padding or a quote.
func (p *textParser) atValue(at int) bool {
	for p.peek(at) == ' ' || p.peek(at) == '"' {
		at++
	}
	return p.atNumber(at)
}

// readTextValue reads what follows `key=`, which is no number.
func (p *textParser) readTextValue(key []byte) {
	rest := p.line[p.at+1:]
	end := " ,;"
	if bytes.HasPrefix(rest, []byte(`"`)) {
		rest = rest[1:]
		end = `"`
	}
	value := rest
	if n := bytes.IndexAny(rest, end); n >= 0 {
		value = rest[:n]
	}
	label := p.labels.get(key, labelOf)
	if isMessageKey(label) && bytes.ContainsAny(value, "0123456789") { // its numbers may be the frame's
		p.at++
		return
	}
	p.at = len(p.line) - len(rest) + len(value)
	p.phrase = p.phrase[:0]
	switch {
	case isMessageKey(label):
		p.record.setMessage(value)
	case strings.EqualFold(label, "paused"), isNotFinite(value):
		p.record.add(label, value)
	}
}

func isNotFinite(value []byte) bool {
	value = bytes.TrimLeft(value, "+-")
	return bytes.EqualFold(value, []byte("NaN")) || bytes.EqualFold(value, []byte("Inf"))
}

func (p *textParser) readNumber() {
	start := p.at
	if _, length := number.ScanStamp(p.line[start:]); length > 0 {
		p.at += length
		p.addField(stampLabel, start)
		return
	}
	p.at = p.digitsEnd(start + 1)
	label := p.labels.get(p.phrase, labelOf)
	p.readSpacedThousands(start, label)
	unitStart, word := p.wordAfter(p.at)
	unit := number.UnitNamed(word)
	switch {
	case unit != number.NoUnit && !p.labelsNext(label, unit, unitStart+len(word)):
		p.at = unitStart + len(word)
	case unitStart > p.at && isLongUnit(word, p.line[unitStart+len(word):]): // as in `1 min 3 s`; with its word, the number cannot pass for milliseconds
		p.at = unitStart + len(word)
	case isLetter(p.peek(p.at)):
		p.at = p.tokenEnd(p.at)
		if !number.Is(string(p.line[start:p.at])) { // such as 0x1F or 1080p
			return
		}
	}
	if isPerFrame(word) {
		label = "frame time"
	} else if label == "" && isLetter(p.line[p.at-1]) { // it has only its unit to go by
		label = unitLabel(unit)
	}
	p.addField(label, start)
}

// readSpacedThousands reads on through a length such as `1 005,0 ms`, whose first group starts there and has been read.
func (p *textParser) readSpacedThousands(start int, label string) {
	const groupDigits = 3
	for _, space := range []string{" ", "\u00A0", "\u202F", "\xA0"} {
		rest, isSpaced := bytes.CutPrefix(p.line[p.at:], []byte(space))
		if !isSpaced || len(rest) < groupDigits || !number.AllDigits(rest[:groupDigits]) {
			continue
		}
		end := p.digitsEnd(p.at + len(space))
		if number.Is(string(p.line[start:end])) && column.NamesLength(label) {
			p.at = end
		}
		return
	}
}

// isLongUnit takes `min` for minutes only before seconds, since it labels a minimum too.
func isLongUnit(word, rest []byte) bool {
	if string(word) == "min" {
		return secondsFollow.Match(rest)
	}
	return slices.Contains([]string{"minute", "minutes", "hour", "hours"}, string(word))
}

var secondsFollow = regexp.MustCompile(`^ [\d.,]+ ?s(ec)?\b`)

func isPerFrame(unit []byte) bool {
	return bytes.EqualFold(unit, []byte("ms/frame")) || bytes.EqualFold(unit, []byte("mspf"))
}

// unitLabel is the same for every unit of time, since Go prints each duration in the one that suits it.
func unitLabel(unit number.Unit) string {
	if unit == number.PerSecond {
		return "fps"
	}
	return "duration"
}

func (p *textParser) addField(label string, start int) {
	p.record.add(label, p.line[start:p.at])
	p.phrase = p.phrase[:0]
}

// digitsEnd returns where a number's digits, marks and exponent end.
func (p *textParser) digitsEnd(at int) int {
	for {
		c := p.peek(at)
		next := p.peek(at + 1)
		switch {
		case number.IsDigit(c):
			at++
		case (c == '.' || c == ',' || c == 'e') && number.IsDigit(next):
			at += 2
		case (c == 'e' || c == 'E') && (next == '-' || next == '+') && number.IsDigit(p.peek(at+2)):
			at += 3
		default:
			return at
		}
	}
}

// tokenEnd returns where letters and digits end, as in 1m2.5s.
func (p *textParser) tokenEnd(at int) int {
	for isLetter(p.peek(at)) || number.IsDigit(p.peek(at)) {
		at = p.digitsEnd(at + 1)
	}
	return at
}

// labelsNext reports whether a unit's word, which ends there, is rather the label
// of the next number, as in `dt=16 fps=60` and `frame 12 fps 60`.
func (p *textParser) labelsNext(label string, unit number.Unit, end int) bool {
	if p.peek(p.at) != ' ' {
		return false
	}
	if p.peek(end) == '=' {
		return true
	}
	if p.peek(end) == ':' {
		return p.atValue(end + 1)
	}
	if label == "" || p.peek(end) != ' ' || !p.atValue(end) {
		return false
	}
	if unit == number.PerSecond && column.IsCounterName(label) {
		return true
	}
	_, nextWord := p.wordAfter(p.digitsEnd(end + 1))
	nextHasUnit := number.UnitNamed(nextWord) != number.NoUnit
	return !nextHasUnit && (unit == number.PerSecond || column.IsCounterName(label) || len(nextWord) == 0 && label == "fps")
}

// wordAfter returns the word that follows a number that ends there, with or without a space.
func (p *textParser) wordAfter(at int) (start int, word []byte) {
	if p.peek(at) == ' ' {
		at++
	}
	return at, p.line[at:p.wordEnd(at)]
}

// qualifiers make a known name that of something else, as in `avg frame time`.
var qualifiers = []string{
	"avg", "average", "mean", "median", "min", "max", "worst", "best", "peak", "total", "smooth", "smoothed", "target", "fixed",
	"cpu", "gpu", "gc", "render", "draw", "update", "physics", "step", "load", "loading",
}

// labelOf picks a number's label from the words before it: the longest known name that they end in, or else the last.
func labelOf(phrase string) string {
	const mostWords = 3
	words := strings.Fields(scan.Text([]byte(phrase)))
	from := max(len(words)-1, 0)
	for i := max(len(words)-mostWords, 0); i < len(words); i++ {
		if name := strings.Join(words[i:], " "); column.IsKnown(name) || column.IsCounterName(name) {
			from = i
			break
		}
	}
	if from > 0 && (slices.Contains(qualifiers, strings.ToLower(words[from-1])) || column.NamesFixedStep(words[from-1])) {
		from--
	}
	return strings.Join(words[from:], " ")
}
