package presents

import (
	"bytes"
	"errors"

	"github.com/aego-tools/aego/simulate/trace/internal/column"
	"github.com/aego-tools/aego/simulate/trace/internal/doubt"
	"github.com/aego-tools/aego/simulate/trace/internal/fault"
	"github.com/aego-tools/aego/simulate/trace/internal/number"
	"github.com/aego-tools/aego/simulate/trace/internal/scan"
	"github.com/aego-tools/aego/simulate/trace/internal/stream"
	"github.com/aego-tools/aego/simulate/trace/internal/table"
)

// A sorter sorts the rows of a table into streams.
type sorter struct {
	table   *table.Table
	request column.Request
	columns columns
	capture int64         // headers so far
	doubts  []doubt.Doubt // about the cells of earlier captures

	spool   *stream.Spool
	chains  []*swapchain // by ID
	byKey   map[string]*swapchain
	skipped table.Skipped // rows of no stream

	// Most rows are of the same stream as the last.
	current    *swapchain
	currentKey []byte
	scratch    []byte

	skimmer scan.Skimmer
}

// A swapchain is a stream with what its rows have shown, which matters only if it is chosen.
type swapchain struct {
	stream.Stream
	fault   error
	skipped table.Skipped
	// generated is the time of the generated frames since the game's last.
	generated float64
	total     float64       // the sum of its frames
	doubts    []doubt.Doubt // from the clocks of earlier captures

	// In the current capture:
	inCapture   int64         // its frames
	clockColumn *column.Clock // nil if there is none
	clock       doubt.Clock
	unread      clockCell
	recent      recentFrames
}

// A clockCell is the clock's cell beside a frame, with the sum of the frames up to that one.
type clockCell struct {
	cell        []byte
	wall, total float64
}

func (s *sorter) chooseColumns() (err error) {
	s.doubts = s.cellDoubts()
	s.columns, err = chooseColumns(s.table.Sample, s.request)
	if err == nil {
		s.table.Expect(s.columns.last())
		s.aimSkimmer()
	}
	return err
}

func (s *sorter) cellDoubts() []doubt.Doubt {
	doubts := s.doubts
	for _, c := range s.columns.times {
		doubts = doubt.Merge(doubts, c.Doubts...)
	}
	return doubts
}

// readUsualRow takes the current row if it is as nearly all are: a plain frame of
// the same stream as the last. It is readRow without the cases that cannot apply.
func (s *sorter) readUsualRow() bool {
	rows := s.table.Rows
	if s.current == nil || len(s.columns.times) > 1 || !s.table.IsUsual() || s.current.generated > 0 {
		return false
	}
	time := s.columns.times[0]
	d, isPlain := number.ParseDigits(rows.Cell(time.Index), time.Style.Point)
	wall, isUsual := time.Usual(d)
	if !isPlain || !isUsual || !time.IsDirect() || !bytes.Equal(s.streamKey(), s.currentKey) {
		return false
	}
	if s.columns.frameType >= 0 && isGenerated(rows.Cell(s.columns.frameType)) {
		return false
	}
	s.current.Lines.Last = rows.Line()
	s.addFrame(s.current, wall)
	return true
}

func (s *sorter) readRow() error {
	t := s.table
	if header := t.FollowHeader(s.columns.last()); header != table.NoHeader {
		return s.followHeader(header)
	}
	if err := s.checkProgramName(); err != nil {
		return err
	}
	if !t.IsUsual() && !t.IsEmpty() {
		// A row that does not fit may not even name its stream rightly, so it is everyone's fault.
		if err := t.CheckFit(s.columns.last()); err != nil {
			return err
		}
		if t.IsShort() {
			s.skipped.Add(t.Rows.Line())
			return nil
		}
	}
	key := s.streamKey()
	if s.current == nil || !bytes.Equal(key, s.currentKey) {
		if t.IsEmpty() {
			return nil
		}
		pid := number.Trim(t.Rows.Cell(s.columns.pid))
		if s.columns.pid >= 0 && (len(pid) == 0 || !number.IsDigit(pid[0])) { // units or totals, from a spreadsheet
			s.skipped.Add(t.Rows.Line())
			return nil
		}
		if err := s.switchStream(key); err != nil {
			return err
		}
	}
	s.readPresent(s.current)
	return nil
}

// checkProgramName refuses a row whose name has a comma without quotes, which moves every cell after it.
func (s *sorter) checkProgramName() error {
	rows := s.table.Rows
	if s.columns.pid < 0 || rows.Count() <= len(s.table.Sample.Headings) {
		return nil
	}
	pid := number.Trim(rows.Cell(s.columns.pid))
	if len(pid) == 0 || number.IsDigit(pid[0]) {
		return nil
	}
	return fault.At(rows.Line(), "the process ID is %s, as a comma in the program's name has moved the cells; take the comma out of that name, in every row",
		fault.Quote(scan.Text(pid)))
}

func (s *sorter) followHeader(header table.Header) error {
	s.capture++
	s.current = nil
	if header == table.NewHeader {
		return s.chooseColumns()
	}
	return nil
}

func (s *sorter) readPresent(chain *swapchain) {
	rows := s.table.Rows
	chain.Lines.Last = rows.Line()
	isReal := !isGenerated(rows.Cell(s.columns.frameType))
	if !isReal && !s.columns.countsAnyPresent {
		return
	}
	wall := chain.generated
	for _, c := range s.columns.times {
		part, err := s.table.FrameTime(c)
		if err != nil {
			chain.noteFault(err, rows.Line(), isReal)
			return
		}
		wall += part
	}
	if !isReal {
		chain.generated = wall
		return
	}
	chain.generated = 0
	s.addFrame(chain, wall)
}

func (s *sorter) addFrame(chain *swapchain, wall float64) {
	rows := s.table.Rows
	chain.Frames++
	chain.total += wall
	if s.columns.busy != nil {
		s.addBusy(chain, wall)
	}
	s.spool.Add(chain.ID, wall)
	if chain.clockColumn != nil && !rows.IsOpen() {
		chain.noteClock(rows.Cell(chain.clockColumn.Index), wall)
	}
}

// The clock is read beside each of the first frames of a capture, and then now and then.
const framesInFull, thenEvery = 10_000, 256

// noteClock keeps the clock's cell beside the latest frame. Reading every one
// would slow a long capture by a tenth, and tell no more.
func (c *swapchain) noteClock(cell []byte, wall float64) {
	c.unread.cell = append(c.unread.cell[:0], cell...)
	c.unread.wall = wall
	c.unread.total = c.total
	if c.inCapture < framesInFull || c.inCapture%thenEvery == 0 {
		c.readClock()
	}
	c.inCapture++
}

func (c *swapchain) readClock() {
	if len(c.unread.cell) == 0 {
		return
	}
	if reading, ok := c.clockColumn.Read(c.unread.cell); ok {
		c.clock.See(reading, c.unread.wall, c.unread.total)
	}
	c.unread.cell = c.unread.cell[:0]
}

func (c *swapchain) noteFault(err error, line int64, isReal bool) {
	switch {
	case errors.Is(err, column.ErrNoFrame):
	case errors.Is(err, table.ErrSkipped):
		if isReal {
			c.skipped.Add(line)
		}
	case c.fault == nil:
		c.fault = err
		c.Frames++ // so that a stream of nothing but bad cells can be chosen, and refused
	}
}

// streamKey returns what tells the current row's stream from others.
func (s *sorter) streamKey() []byte {
	rows := s.table.Rows
	c := &s.columns
	if areNeighbours := c.pid >= 0 && c.swapchain == c.pid+1; areNeighbours && c.swapchain < rows.Count() {
		return rows.Cells(c.pid, c.swapchain+1)
	}
	return s.joinedKey()
}

// joinedKey is a stream's key as it is in every capture, whatever its columns and separator.
func (s *sorter) joinedKey() []byte {
	owner := s.columns.pid
	if owner < 0 {
		owner = s.columns.process
	}
	s.scratch = append(s.scratch[:0], number.Trim(s.table.Rows.Cell(owner))...)
	s.scratch = append(s.scratch, '\n')
	s.scratch = append(s.scratch, number.Trim(s.table.Rows.Cell(s.columns.swapchain))...)
	return s.scratch
}

// switchStream makes the stream of the current row, which has that key, the current one.
func (s *sorter) switchStream(key []byte) error {
	s.currentKey = append(s.currentKey[:0], key...)
	s.current = s.byKey[string(s.joinedKey())]
	if s.current == nil {
		if err := s.addStream(); err != nil {
			return err
		}
	}
	if s.current.Captures.Last != s.capture {
		s.enterCapture(s.current)
	}
	return nil
}

func (s *sorter) addStream() error {
	rows := s.table.Rows
	if len(s.chains) == stream.Max {
		return fault.At(rows.Line(), "the file has more than the limit of %d streams; capture one process with --process_name", stream.Max)
	}
	text := func(index int) string { return scan.Text(number.Trim(rows.Cell(index))) }
	s.current = &swapchain{Stream: stream.Stream{
		ID:       uint32(len(s.chains)),
		Process:  text(s.columns.process),
		PID:      text(s.columns.pid),
		Part:     text(s.columns.swapchain),
		Lines:    stream.Range{First: rows.Line()},
		Captures: stream.Range{First: s.capture},
	}}
	s.enterCapture(s.current)
	s.chains = append(s.chains, s.current)
	s.byKey[string(s.joinedKey())] = s.current
	return nil
}

// enterCapture gives a stream the clock of the current capture, in place of the last one's.
func (s *sorter) enterCapture(chain *swapchain) {
	chain.doubts = doubt.Merge(nil, chain.weigh(nil)...)
	chain.Captures.Last = s.capture
	chain.generated = 0
	chain.inCapture = 0
	chain.recent = recentFrames{}
	chain.clockColumn = s.columns.clock
	chain.clock = doubt.Clock{}
	if c := s.columns.clock; c != nil {
		chain.clock = doubt.Clock{Name: c.Name, Unit: c.Unit}
	}
}
