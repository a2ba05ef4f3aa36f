package cell

import (
	"strings"
	"time"
)

const secondsPerDay = 24 * 60 * 60

// A stampScanner reads the parts of a date and a time of day from left to right.
type stampScanner struct {
	text []byte
	at   int
}

// digits reads a number of fewest to most digits. It moves on only if there is one.
func (s *stampScanner) digits(fewest, most int) (n, count int, ok bool) {
	for s.at+count < len(s.text) && IsDigit(s.text[s.at+count]) && count <= most {
		n = n*10 + int(s.text[s.at+count]-'0')
		count++
	}
	if count < fewest || count > most {
		return 0, 0, false
	}
	s.at += count
	return n, count, true
}

// after reads one of the marks and then a number. It moves on only if both are there.
func (s *stampScanner) after(marks string, fewest, most int) (n, count int, ok bool) {
	for i := range len(marks) {
		if s.at < len(s.text) && s.text[s.at] == marks[i] {
			rest := stampScanner{text: s.text, at: s.at + 1}
			n, count, ok = rest.digits(fewest, most)
			if ok {
				*s = rest
			}
			return n, count, ok
		}
	}
	return 0, 0, false
}

// date reads a date and the mark after it. Only one that opens with its year has
// a sure order, so any other counts as day 0: midnight is then a clock's restart.
func (s *stampScanner) date() (days int64, ok bool) {
	const marks = "-/."
	rest := *s
	year, yearDigits, hasFirst := rest.digits(1, 4)
	month, _, hasSecond := rest.after(marks, 1, 2)
	day, _, hasThird := rest.after(marks, 1, 4)
	hasMark := rest.at < len(s.text) && strings.IndexByte(" T_-", s.text[rest.at]) >= 0
	if !hasFirst || !hasSecond || !hasThird || !hasMark {
		return 0, false
	}
	s.at = rest.at + 1
	if yearDigits < 4 || year < 1970 || year > 2500 {
		return 0, true
	}
	return time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC).Unix() / secondsPerDay, true
}

// zone reads `Z` or an offset such as `+01:00`, and returns how many seconds it is ahead of UTC.
func (s *stampScanner) zone() int {
	if s.at == len(s.text) {
		return 0
	}
	sign := s.text[s.at]
	if sign == 'Z' {
		s.at++
	}
	hours, digits, _ := s.after("+-", 2, 4)
	minutes, _, _ := s.after(":", 2, 2)
	if digits == 4 {
		minutes = hours % 100
		hours /= 100
	}
	if sign == '-' {
		return -(hours*60 + minutes) * 60
	}
	return (hours*60 + minutes) * 60
}

// compact reads a date and a time without marks, as in 20260131_120001. It moves on only if there is one.
func (s *stampScanner) compact() (Decimal, bool) {
	const layout = "20060102_150405"
	const mark = len("20060102")
	if len(s.text) < len(layout) || !AllDigits(s.text[:mark]) || strings.IndexByte("_T-", s.text[mark]) < 0 {
		return Decimal{}, false
	}
	moment, err := time.Parse(layout, string(s.text[:mark])+"_"+string(s.text[mark+1:len(layout)]))
	if err != nil || moment.Unix() < 0 {
		return Decimal{}, false
	}
	s.at = len(layout)
	return Decimal{Digits: uint64(moment.Unix())}, true
}

// halfOfDay reads AM or PM, which makes 12:30 hours and minutes. It moves on only if there is one.
func (s *stampScanner) halfOfDay() bool {
	rest := strings.ToUpper(string(s.text[s.at:min(s.at+len(" PM"), len(s.text))]))
	for _, half := range []string{"AM", "PM", " AM", " PM"} {
		if strings.HasPrefix(rest, half) {
			s.at += len(half)
			return true
		}
	}
	return false
}

// ScanStamp reads the time of day that text opens with, such as 12:00:01.2 or
// 2026-01-31T12:00:01Z, as seconds. Its length is 0 if there is none.
func ScanStamp(text []byte) (seconds Decimal, length int) {
	s := stampScanner{text: text}
	if seconds, isCompact := s.compact(); isCompact {
		return seconds, s.at
	}
	days, hasDate := s.date()
	first, _, hasFirst := s.digits(1, 2)
	mark := ":"
	if hasDate && s.at < len(text) && (text[s.at] == '.' || text[s.at] == '-') { // as in Unreal's 12.00.01:016, or a file's name
		mark = string(text[s.at])
	}
	second, secondDigits, hasSecond := s.after(mark, 1, 2) // a hand-written stamp may not pad, as in 13:0:5
	third, _, hasThird := s.after(mark, 1, 2)
	const nanosecondDigits = 9
	fraction, decimals, hasFraction := s.after(".,:", 1, nanosecondDigits)
	var whole int
	switch {
	case !hasFirst || !hasSecond, secondDigits < 2 && !hasThird:
		return Decimal{}, 0
	case hasThird, !hasFraction && (hasDate || s.halfOfDay()):
		whole = (first*60+second)*60 + third
	case hasFraction: // minutes and seconds, as a spreadsheet leaves them
		whole = first*60 + second
	default: // 12:30 could be either
		return Decimal{}, 0
	}
	if hasDate {
		whole -= s.zone()
	}
	seconds = Decimal{Digits: uint64(max(days*secondsPerDay+int64(whole), 0))}.toward(-decimals)
	seconds.Digits += uint64(fraction)
	return seconds, s.at
}

// ParseStamp reads a cell that holds a time of day, as [ScanStamp] does. What
// stands around it, such as a weekday or PM, is ignored.
func ParseStamp(text []byte) (Decimal, bool) {
	for i := range text {
		if IsDigit(text[i]) && (i == 0 || text[i-1] == ' ' || text[i-1] == '[') {
			if seconds, length := ScanStamp(text[i:]); length > 0 {
				return seconds, true
			}
		}
	}
	return Decimal{}, false
}
