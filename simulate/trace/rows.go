package trace

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/aego-tools/aego/simulate/trace/internal/busy"
	"github.com/aego-tools/aego/simulate/trace/internal/column"
	"github.com/aego-tools/aego/simulate/trace/internal/doubt"
	"github.com/aego-tools/aego/simulate/trace/internal/fault"
	"github.com/aego-tools/aego/simulate/trace/internal/input"
	"github.com/aego-tools/aego/simulate/trace/internal/number"
	"github.com/aego-tools/aego/simulate/trace/internal/table"
)

// A toolHeader is how a capture tool heads its table.
type toolHeader struct {
	title    string // of the format
	matches  func(cells []string) bool
	expected string // what it has, to follow "a header with"
	// isComment, if set, tells the lines that are no rows.
	isComment func(line []byte) bool
}

func (h toolHeader) detect(file *input.File, _ Options) bool {
	_, ok := table.FindHeader(file, h.matches)
	return ok
}

// table returns the table under the header.
func (h toolHeader) table(file *input.File) (*table.Table, error) {
	layout, ok := table.FindHeader(file, h.matches)
	if !ok {
		return nil, fault.InFile("this is no %s: expected a header with %s; leave out --trace-format to have the format detected", h.title, h.expected)
	}
	layout.IsComment = h.isComment
	return table.New(file, layout), nil
}

// A chooser picks the frames' column from a table's sample. Under a later header
// it gets the column that was read so far; at first that is nil.
type chooser func(t *table.Table, earlier *column.Column) (c *column.Column, warnings []string, err error)

// inMilliseconds chooses the column that was asked for, or else the first of a tool's folded names.
func inMilliseconds(opts Options, folded ...string) chooser {
	return func(t *table.Table, _ *column.Column) (*column.Column, []string, error) {
		index, err := t.Sample.Choose(opts.column(), folded...)
		if err != nil {
			return nil, nil, err
		}
		return t.Sample.Column(index, opts.column(), number.Milliseconds), nil, nil
	}
}

// A rowFormat is what a format with a row for each frame says of itself.
type rowFormat struct {
	choose chooser
	// everyFrame says how to make the tool record every frame; empty for no special way.
	everyFrame string
	// hasControls is set if events, a scale and a pause may stand beside the frames.
	hasControls bool
	// mayHaveTwin is set if the frames' column was chosen by its name, so that another may hold them more truly.
	mayHaveTwin bool
	// padsWithZeros is set if a frame time of 0 is only filler.
	padsWithZeros bool
	// mayBeRates is [doubt.Evidence.MayBeRates], for a column whose heading says nothing.
	mayBeRates bool
	// busyNames head the columns that give a [Load], if the tool has any.
	busyNames busy.Names
}

// A rowSource is the frames of a table that has a row for each.
type rowSource struct {
	format rowFormat
	file   *input.File
	table  *table.Table
	info   Info
	first  *column.Column // under the first header

	// Under the latest header:
	column    *column.Column
	controls  *table.Controls // nil if there are none
	witnesses *table.Witnesses
	busy      *busy.Columns // nil if there are none
	filter    busy.Filter

	noted      []string      // warnings from the samples
	doubts     []doubt.Doubt // from under the earlier headers
	skipped    table.Skipped
	narrowRows int // since the last frame
}

// open returns the frames of a table of the file.
func (f rowFormat) open(file *input.File, t *table.Table) (*rowSource, error) {
	s := &rowSource{format: f, file: file, table: t}
	if err := s.chooseColumns(); err != nil {
		return nil, err
	}
	c := s.column
	s.first = c
	s.info = Info{Column: c.Name, Unit: c.Unit.String(), Cumulative: c.Cumulative, Unnamed: c.Unnamed, UnitGuessed: c.UnitGuessed}
	return s, nil
}

// openUnder returns the frames of the table under a tool's header.
func (f rowFormat) openUnder(header toolHeader, file *input.File) (source, error) {
	t, err := header.table(file)
	if err != nil {
		return nil, err
	}
	return f.open(file, t)
}

func (s *rowSource) chooseColumns() error {
	c, warnings, err := s.format.choose(s.table, s.column)
	if err != nil {
		return err
	}
	s.column = c
	s.table.Expect(c.Index)
	s.witnesses = s.table.Witnesses(c, s.format.everyFrame)
	if s.format.mayHaveTwin {
		s.witnesses.Compare(c, s.table.Sample.Twins(c))
	}
	s.filter = busy.Filter{}
	s.busy = nil
	if c.IsDirect() { // the gap between two rows of a clock could be the frame of either
		s.busy = busy.Find(s.table.Sample, s.format.busyNames)
	}
	if s.format.hasControls {
		s.controls = s.table.Controls(c)
	}
	if s.controls != nil && s.controls.NumbersFrames() { // its gaps are frames that the replay left out
		s.witnesses.IgnoreCounter()
	}
	if c.Unit == number.PerSecond && !s.witnesses.Any() {
		s.note(fmt.Sprintf("each row of %q is taken as one frame, and nothing in the file can confirm that; "+
			"if a row is an average, such as of a second, hitches are missing: log each frame's time instead", c.Name))
	}
	for _, warning := range warnings {
		s.note(warning)
	}
	return nil
}

// note adds a warning once, however many captures give it.
func (s *rowSource) note(warning string) {
	const most = 20
	if len(s.noted) < most && !slices.Contains(s.noted, warning) {
		s.noted = append(s.noted, warning)
	}
}

func (s *rowSource) about() Info { return s.info }

func (s *rowSource) warnings() []string { return slices.Concat(s.noted, s.skipped.Warnings()) }

func (s *rowSource) evidence() doubt.Evidence {
	e := doubt.Evidence{Seen: s.doubtsSoFar()}
	if s.first.UnitGuessed {
		e.GuessedUnit = s.first.Unit
		e.MayBeRates = s.format.mayBeRates && !column.IsKnown(s.first.Name)
	}
	return e
}

func (s *rowSource) doubtsSoFar() []doubt.Doubt {
	return doubt.Merge(s.doubts, slices.Concat(s.column.Doubts, s.witnesses.Weigh())...)
}

// liveDelay is how long a batch waits for more rows from a live source.
const liveDelay = 100 * time.Millisecond

func (s *rowSource) fill(b *Batch) error {
	deadline := time.Now().Add(liveDelay)
	for len(b.Walls) < batchSize && len(b.Controls) < batchSize/8 {
		if len(b.Walls) > 0 && s.table.Rows.IsDrained() && !s.file.WaitUntil(deadline) {
			b.Waiting = true
			return nil
		}
		if !s.table.Rows.Next() {
			return s.table.End()
		}
		if err := s.readRow(b); err != nil {
			return err
		}
	}
	return nil
}

func (s *rowSource) readRow(b *Batch) error {
	if header := s.table.FollowHeader(s.column.Index); header != table.NoHeader {
		return s.followHeader(header)
	}
	wall, err := s.table.FrameTime(s.column)
	isSkipped := errors.Is(err, table.ErrSkipped)
	if err != nil && !isSkipped && !errors.Is(err, column.ErrNoFrame) {
		return err
	}
	if err := s.readControl(b); err != nil {
		return err
	}
	if err == nil && (wall > 0 || !s.format.padsWithZeros) {
		s.addFrame(b, wall)
		return nil
	}
	if isSkipped {
		s.skipRow()
	}
	s.witnesses.SeeRowWithoutFrame()
	return nil
}

// skipRow counts a row without a frame time. Several in a row that have numbers
// but end before the frames' column are another capture, without a header.
func (s *rowSource) skipRow() {
	const suspectRun = 3
	rows := s.table.Rows
	s.skipped.Add(rows.Line())
	if rows.Count() > s.column.Index || !number.Is(string(rows.Cell(rows.Count()-1))) {
		return
	}
	s.narrowRows++
	if s.narrowRows == suspectRun {
		s.doubts = doubt.Merge(s.doubts, doubt.New(doubt.Partial, "near line %d the rows have numbers but fewer cells, and were left out; "+
			"give that part a header, or split the file there", rows.Line()))
	}
}

// addFrame adds the current row's frame and, where rows hold nothing else to act on, the usual ones after it.
func (s *rowSource) addFrame(b *Batch, wall float64) {
	if s.busy != nil && s.filter.Passes(wall) {
		b.addLoad(len(b.Walls), s.busy.Read(s.table.Rows))
	}
	b.Walls = append(b.Walls, wall)
	s.witnesses.SeeFrame(wall)
	s.narrowRows = 0
	if s.controls == nil && s.column.IsDirect() && !s.format.padsWithZeros && s.witnesses.MayPass() {
		s.addUsualFrames(b)
	}
}

func (s *rowSource) addUsualFrames(b *Batch) {
	seen := len(b.Walls)
	block, rowEnds, first := s.table.Rows.Ahead()
	b.Walls = s.table.AppendUsual(b.Walls, s.column)
	s.witnesses.Pass(b.Walls[seen:])
	if s.busy == nil {
		return
	}
	for i, wall := range b.Walls[seen:] { // each is one row of the block
		end := int(rowEnds[i])
		if s.filter.Passes(wall) {
			b.addLoad(seen+i, s.busy.ReadAt(block, first, end))
		}
		first = end
	}
}

// addLoad gives the frame at that index a load, unless no side has a time.
func (b *Batch) addLoad(index int, times busy.Times) {
	if times == (busy.Times{}) {
		return
	}
	b.Loads = append(b.Loads, Load{
		Index:        index,
		CPU:          times[busy.CPU],
		GPU:          times[busy.GPU],
		GameThread:   times[busy.GameThread],
		RenderThread: times[busy.RenderThread],
	})
}

func (s *rowSource) followHeader(header table.Header) error {
	if header == table.SameHeader {
		s.column.Restart()
		s.witnesses.Restart()
		return nil
	}
	s.doubts = s.doubtsSoFar()
	earlier := s.column
	if err := s.chooseColumns(); err != nil {
		return err
	}
	if c := s.column; c.Name != earlier.Name || c.Unit != earlier.Unit {
		s.note(fmt.Sprintf("from the header on line %d, the frames are read from %q, in %s", s.table.Sample.HeaderLine, c.Name, c.Unit))
	}
	return nil
}

// readControl adds what the current row says beside its frame time, if anything.
func (s *rowSource) readControl(b *Batch) (err error) {
	if s.controls == nil || s.table.IsShort() {
		return nil
	}
	c := Control{Index: len(b.Walls), Line: s.table.Rows.Line(), Events: s.controls.Events(), Frame: s.controls.FrameAfterGap()}
	c.Scale, c.HasScale, err = s.controls.Scale()
	if err != nil {
		return err
	}
	c.Paused, c.HasPaused, err = s.controls.Paused()
	if err != nil {
		return err
	}
	if gameDt, owed, ok := s.controls.Ending(); ok {
		c.Ended = &Ending{GameDt: gameDt, Owed: owed}
	}
	if c.Events != "" || c.HasScale || c.HasPaused || c.Frame > 0 || c.Ended != nil {
		b.Controls = append(b.Controls, c)
	}
	return nil
}
