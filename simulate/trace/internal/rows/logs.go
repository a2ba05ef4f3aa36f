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
	s := learn(headRecords(f), asked, f.Whole)
	if s == nil {
		return LogGuess{}
	}
	return LogGuess{Frames: len(s.sample.Rows), Numbered: s.numbered, NamesFrames: s.namesFrames}
}

// Log returns the table of the lines that have the frames' shape.
func Log(f *File, asked string) (Table, error) {
	s := learn(headRecords(f), asked, f.Whole)
	if err := s.check(); err != nil {
		return nil, err
	}
	return &logTable{lineReader: newLineReader(f, 0), shape: s}, nil
}

func headRecords(f *File) []*record {
	var records []*record
	var parser lineParser
	for line := range bytes.Lines(f.Head) {
		isOpen := !bytes.HasSuffix(line, []byte("\n"))
		if len(records) == SampleRows || isOpen && !f.Whole {
			break
		}
		line = cell.Trim(line)
		if !isSkippedLine(line) && parser.parse(line) == nil {
			records = append(records, parser.record.clone())
		}
	}
	return records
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
