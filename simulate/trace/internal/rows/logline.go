package rows

import (
	"bytes"
	"slices"
	"strings"

	"github.com/aego-tools/aego/internal/words"
	"github.com/aego-tools/aego/simulate/trace/internal/cell"
)

// The labels of the numbers that have none in their line.
const (
	stampLabel     = "timestamp"
	unlabelledTime = "duration" // the same for every unit, since Go prints each duration in the one that suits it
	unlabelledRate = "fps"
	timePerFrame   = "frame time"
)

// A textParser finds the labelled numbers in a line such as
// `[12:00:01.2] INFO frame 12 took 16.7 ms`.
type textParser struct {
	record *record
	line   []byte
	at     int
	plain  []byte // holds a line without its colours
	// phrase is where, in the record's words, those since the last number or separator start.
	phrase   int
	lastWord []byte // of those
}

func (p *textParser) parse(r *record, line []byte) {
	r.isText = true
	line = p.withoutColours(line)
	p.record = r
	p.line = line
	p.at = 0
	p.endPhrase()
	for p.at < len(line) && len(r.fields) < mostFields {
		c := line[p.at]
		switch {
		case isLetter(c):
			p.readWord()
		case p.atNumber(p.at):
			p.readNumber()
		case c == ',' || c == ';' || c == '|':
			p.endPhrase()
			p.at++
		default:
			p.at++
		}
	}
}

func (p *textParser) endPhrase() {
	p.phrase = len(p.record.words)
	p.lastWord = nil
}

func (p *textParser) addWord(word []byte) {
	p.record.words = append(p.record.words, ' ')
	p.record.words = append(p.record.words, word...)
	p.lastWord = word
}

// addField gives a value the words before it.
func (p *textParser) addField(key, value []byte) {
	r := p.record
	phrase := r.words[p.phrase:]
	p.addPlaceholder()
	r.fields = append(r.fields, field{key: key, value: value, phrase: phrase, wordsEnd: len(r.words)})
}

// addPlaceholder stands for any value, so that `id=1234` and `id=12ab` have one shape.
func (p *textParser) addPlaceholder() {
	p.record.words = append(p.record.words, " #"...)
	p.endPhrase()
}

// addUnlabelled adds a value whose label is not in the line.
func (p *textParser) addUnlabelled(label string, value []byte) {
	p.endPhrase()
	p.record.copies = append(p.record.copies, label...)
	p.addField(p.record.copies[len(p.record.copies)-len(label):], value)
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
	if c != '-' && c != '.' {
		return cell.IsDigit(c)
	}
	isSign := c == '-' && strings.IndexByte("=: ", p.peek(at-1)) >= 0
	return (isSign || c == '.' && p.peek(at-1) != '.') && cell.IsDigit(p.peek(at+1))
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
	for ; at < len(p.line); at++ {
		c := p.line[at]
		if !isLetter(c) && !cell.IsDigit(c) && (c != '.' && c != '/' || !isLetter(p.peek(at+1))) {
			break
		}
	}
	return at
}

func isLevel(word []byte) bool {
	var buf [16]byte
	switch string(cell.Lower(buf[:0], word)) {
	case "trace", "trc", "verbose", "vrb", "veryverbose", "finest", "finer", "fine", "debug", "dbg", "info", "inf", "information",
		"notice", "warn", "warning", "wrn", "error", "err", "severe", "fatal", "ftl", "critical", "crit":
		return true
	}
	return false
}

// withoutStampOrLevel returns what a word that has just been read adds to the line's shape. Dates and levels
// add nothing, since they change from one frame to the next. It reads on past the day of a month.
func (p *textParser) withoutStampOrLevel(word []byte) []byte {
	if isLevel(word) {
		return nil
	}
	switch string(word) {
	case "Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun",
		"Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec":
		p.at += len(dayOfMonth().Find(p.line[p.at:]))
		return nil
	}
	// Other levels could be labels too: Unreal's `Display`, logcat's `W` and `W/Tag`, and glog's `W0131`.
	hasLevelLetter := strings.IndexByte("VDIWEF", word[0]) >= 0
	switch {
	case !hasLevelLetter:
	case len(word) > 2 && word[1] == '/':
		return word[2:]
	case len(word) >= len("W0131") && cell.AllDigits(word[1:]):
		return nil
	case len(word) == 1, string(word) == "Display":
		if !p.atValue(p.at) && !p.atValue(p.at+1) {
			return nil
		}
	}
	return word
}

var dayOfMonth = words.Pattern(`^ +\d\d?[ ,]`)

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
	word = p.withoutStampOrLevel(word)
	if len(word) > 0 && len(p.record.words) < widestLine {
		p.addWord(word)
	}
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
	isMessage := isMessageKey(key)
	if isMessage && bytes.ContainsAny(value, "0123456789") { // its numbers may be the frame's
		p.at++
		return
	}
	p.at = len(p.line) - len(rest) + len(value)
	switch {
	case isMessage:
		p.record.addMessage(value)
	case bytes.EqualFold(key, []byte("paused")), isNotNumber(value):
		p.addWord(key)
		p.addField(key, value)
	case !isLevel(value):
		p.addWord(key)
		p.addPlaceholder()
	}
	p.endPhrase()
}

// isNotNumber reports whether a value is what a logger writes for a number that it lacks.
func isNotNumber(value []byte) bool {
	var buf [8]byte
	switch string(cell.Lower(buf[:0], bytes.TrimLeft(value, "+-"))) {
	case "nan", "inf", "infinity", "na", "n/a":
		return true
	}
	return false
}

func (p *textParser) readNumber() {
	start := p.at
	p.at = p.digitsEnd(start + 1)
	if p.readStamp(start) {
		return
	}
	p.readSpacedThousands(start)
	unitStart, word := p.wordAfter(p.at)
	wordEnd := unitStart + len(word)
	unit := cell.UnitNamed(word)
	switch {
	case unit != cell.NoUnit && !p.labelsNext(unit, wordEnd):
		p.at = wordEnd
	case unitStart > p.at && isLongUnit(word, p.line[wordEnd:]): // as in `1 min 3 s`; with its word, the number cannot pass for milliseconds
		p.at = wordEnd
	case isLetter(p.peek(p.at)):
		p.at = p.tokenEnd(p.at)
		if !cell.Is(string(p.line[start:p.at])) { // such as 0x1F or 1080p
			if p.peek(start-1) == '=' {
				p.addPlaceholder()
			}
			return
		}
	}
	value := p.line[start:p.at]
	hasUnit := isLetter(value[len(value)-1])
	switch {
	case hasUnit && isPerFrame(word):
		p.addUnlabelled(timePerFrame, value)
	case p.lastWord != nil || !hasUnit:
		p.addField(p.lastWord, value)
	case unit == cell.PerSecond:
		p.addUnlabelled(unlabelledRate, value)
	default:
		p.addUnlabelled(unlabelledTime, value)
	}
}

// readStamp reads a time of day, if the digits that start there and have been read open one.
// It is no part of the line's words, since a frame's line may lack it.
func (p *textParser) readStamp(start int) bool {
	if strings.IndexByte(":-/_T", p.peek(p.at)) < 0 && p.at-start < len("1.2.26") {
		return false
	}
	_, length := cell.ScanStamp(p.line[start:])
	if length == 0 {
		return false
	}
	p.at = start + length
	words := len(p.record.words)
	p.addUnlabelled(stampLabel, p.line[start:p.at])
	p.record.words = p.record.words[:words]
	p.record.fields[len(p.record.fields)-1].wordsEnd = words
	p.endPhrase()
	return true
}

// readSpacedThousands reads on through a length such as `1 005,0 ms`, whose first group starts there and has been read.
func (p *textParser) readSpacedThousands(start int) {
	const groupDigits = 3
	if p.at-start > groupDigits {
		return
	}
	for _, space := range []string{" ", "\u00A0", "\u202F", "\xA0"} {
		rest, isSpaced := bytes.CutPrefix(p.line[p.at:], []byte(space))
		if !isSpaced || len(rest) < groupDigits || !cell.AllDigits(rest[:groupDigits]) {
			continue
		}
		end := p.digitsEnd(p.at + len(space))
		if cell.Is(string(p.line[start:end])) && p.namesLength() {
			p.at = end
		}
		return
	}
}

// namesLength reports whether the words since the last number are a name for a frame's length.
func (p *textParser) namesLength() bool {
	next := field{key: p.lastWord, phrase: p.record.words[p.phrase:]}
	return cell.ParseName(next.label(), cell.NoUnit).Meaning == cell.Length
}

// isLongUnit takes `min` for minutes only before seconds, since it labels a minimum too.
func isLongUnit(word, rest []byte) bool {
	if string(word) == "min" {
		return secondsFollow().Match(rest)
	}
	return slices.Contains([]string{"minute", "minutes", "hour", "hours"}, string(word))
}

var secondsFollow = words.Pattern(`^ [\d.,]+ ?s(ec)?\b`)

func isPerFrame(unit []byte) bool {
	return bytes.EqualFold(unit, []byte("ms/frame")) || bytes.EqualFold(unit, []byte("mspf"))
}

// digitsEnd returns where a number's digits, marks and exponent end.
func (p *textParser) digitsEnd(at int) int {
	for {
		c := p.peek(at)
		next := p.peek(at + 1)
		switch {
		case cell.IsDigit(c):
			at++
		case (c == '.' || c == ',' || c == 'e') && cell.IsDigit(next):
			at += 2
		case (c == 'e' || c == 'E') && (next == '-' || next == '+') && cell.IsDigit(p.peek(at+2)):
			at += 3
		default:
			return at
		}
	}
}

// tokenEnd returns where letters and digits end, as in 1m2.5s.
func (p *textParser) tokenEnd(at int) int {
	for isLetter(p.peek(at)) || cell.IsDigit(p.peek(at)) {
		at = p.digitsEnd(at + 1)
	}
	return at
}

// labelsNext reports whether a unit's word, which ends there, is rather the label
// of the next number, as in `dt=16 fps=60` and `frame 12 fps 60`.
func (p *textParser) labelsNext(unit cell.Unit, end int) bool {
	if p.peek(p.at) != ' ' {
		return false
	}
	if p.peek(end) == '=' {
		return true
	}
	if p.peek(end) == ':' {
		return p.atValue(end + 1)
	}
	if p.lastWord == nil || p.peek(end) != ' ' || !p.atValue(end) {
		return false
	}
	followsCounter := cell.IsCounterName(string(p.lastWord))
	if unit == cell.PerSecond && followsCounter {
		return true
	}
	_, nextWord := p.wordAfter(p.digitsEnd(end + 1))
	nextHasUnit := cell.UnitNamed(nextWord) != cell.NoUnit
	return !nextHasUnit && (unit == cell.PerSecond || followsCounter || len(nextWord) == 0 && string(p.lastWord) == "fps")
}

// wordAfter returns the word that follows a number that ends there, with or without a space.
func (p *textParser) wordAfter(at int) (start int, word []byte) {
	if p.peek(at) == ' ' {
		at++
	}
	return at, p.line[at:p.wordEnd(at)]
}
