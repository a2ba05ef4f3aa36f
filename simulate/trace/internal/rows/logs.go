package rows

import (
	"bytes"

	"github.com/aego-tools/aego/simulate/trace/internal/cell"
)

// logTable is the [Table] of a file that has a record on each line: a log's text,
// or JSON. The two may be mixed, as where a game prints beside its logger.
type logTable struct {
	*lineReader
	shape  *shape
	prober lineParser
	others otherRun
}

// A LogGuess says how well the start of a file reads as a log.
type LogGuess struct {
	Frames   int // lines of the likeliest shape
	Numbered int // lines that hold any number, other than those of fixed steps
	// NamesFrames is set if a label of that shape could hardly mean anything but frames.
	NamesFrames bool
}

// GuessLog reads a file's head as a log. A label that the user asked for counts as the frames'.
func GuessLog(f *File, asked string) LogGuess {
	s := learnLog(f, asked)
	if s == nil {
		return LogGuess{}
	}
	return LogGuess{Frames: len(s.sample.Rows), Numbered: s.numbered, NamesFrames: s.namesFrames}
}

// Log returns the table of the lines that have the frames' shape.
func Log(f *File, asked string) (Table, error) {
	s := learnLog(f, asked)
	if err := s.check(); err != nil {
		return nil, err
	}
	return &logTable{lineReader: newLineReader(f, 0), shape: s}, nil
}

// learnLog takes one sample of the head after another until one shows
// the frames, since an engine may print thousands of lines as it starts.
func learnLog(f *File, asked string) *shape {
	records, rest := nextRecords(f.Head, f.Whole)
	best := learn(records, asked, f.Whole)
	for len(rest) > 0 && best.sureFrames() < FewRows {
		records, rest = nextRecords(rest, f.Whole)
		if later := learn(records, asked, false); later.sureFrames() > best.sureFrames() {
			best = later
		}
	}
	return best
}

// nextRecords returns a sample's worth of records, and the text after them.
func nextRecords(text []byte, isWhole bool) (records []*record, rest []byte) {
	var parser lineParser
	for len(text) > 0 && len(records) < SampleRows {
		line, after, hasEnd := bytes.Cut(text, []byte("\n"))
		text = after
		line = cell.Trim(line)
		if (hasEnd || isWhole) && !isSkippedLine(line) && parser.parse(line) == nil {
			records = append(records, parser.record.clone())
		}
	}
	return records, text
}

// isSkippedLine holds for a blank line or a comment, but not for a frame's number, as in `#12 dt=16ms`.
func isSkippedLine(line []byte) bool {
	return len(line) == 0 || IsComment(line) && (len(line) == 1 || !cell.IsDigit(line[1]))
}

func (t *logTable) Sample() *Sample { return t.shape.sample }

func (t *logTable) Select(columns []Column) { t.cutter = &logCutter{t.shape.matcher(columns)} }

func (t *logTable) Next() (*Block, error) {
	b, err := t.next()
	if err != nil {
		return nil, err
	}
	for i := range b.Rows {
		row := &b.Rows[i]
		if t.others.wantsLook(row) {
			line, _, _ := bytes.Cut(b.text[b.starts[i]:], []byte("\n"))
			_ = t.prober.parse(cell.Trim(line)) // broken JSON gives what precedes the break
			t.others.look(row, &t.prober.record)
		}
	}
	return b, nil
}

// A logCutter is the [cutter] of a log.
type logCutter struct{ *matcher }

func (c *logCutter) cut(b *Block) {
	b.reset()
	for ; b.end < len(b.text); b.lines++ {
		length := bytes.IndexByte(b.text[b.end:], '\n') + 1
		line := cell.Trim(b.text[b.end : b.end+length])
		if !isSkippedLine(line) {
			for end := c.firstLineEnd(&b.parser, line); end < len(line); end = c.firstLineEnd(&b.parser, line) {
				c.cutLine(b, line[:end], false)
				line = line[end:]
			}
			c.cutLine(b, line, b.isOpen && b.end+length == len(b.text))
		}
		if b.fault != "" {
			return
		}
		b.end += length
	}
}

func (c *logCutter) cutLine(b *Block, line []byte, isOpen bool) {
	row, cells := b.addRow(len(c.columns))
	b.starts = append(b.starts, int32(b.end))
	row.IsOpen = isOpen
	row.Kind = OtherLine
	if !c.mayConcern(line) {
		return
	}
	err := b.parser.parse(line)
	switch {
	case err == nil:
		c.fill(b, row, cells, &b.parser.record)
	case isOpen: // the game was stopped as it wrote the line
		row.Kind = Broken
	default:
		b.Rows = b.Rows[:len(b.Rows)-1]
		b.fault = "this line is not one whole JSON object; mend or remove it: " + Quote(cell.Text(line))
	}
}

// A lineParser makes a record of a line of either kind.
type lineParser struct {
	record record
	text   textParser
}

func (p *lineParser) parse(line []byte) error {
	p.record.reset()
	if isObject(line) {
		return p.record.readJSON(bytes.TrimSuffix(line, []byte(",")))
	}
	p.text.parse(&p.record, line)
	return nil
}

func isObject(line []byte) bool {
	inside, isBraced := bytes.CutPrefix(line, []byte("{"))
	return isBraced && bytes.HasPrefix(cell.Trim(inside), []byte(`"`))
}
