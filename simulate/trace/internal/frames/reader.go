package frames

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/aego-tools/aego/internal/words"
	"github.com/aego-tools/aego/simulate/trace/internal/cell"
	"github.com/aego-tools/aego/simulate/trace/internal/rows"
)

// A Reader makes frames of a table that has a row for each.
type Reader struct {
	table   rows.Table
	format  Format
	request Request
	first   *lengthColumn // under the first header
	plan    *plan         // under the latest
	capture int64         // headers so far

	stream  *stream      // whose row is being read
	streams *streamTable // nil unless the table mixes several
	block   *rows.Block
	batch   *Batch
	held    heldLine

	warnings   []string
	skipped    lineCount // rows without a length that belong to no stream
	otherLines lineCount
	newControl lineCount
}

// A stream is the frames of one game in a table. Most tables have only one.
type stream struct {
	Stream
	account *account
	capture int64
	skipped lineCount
	filter  loadFilter
	present lastPresent
	fault   error // its first bad cell

	// From its accounts that have been closed:
	doubts     []Doubt
	unitIsOpen bool // no clock bore it out
}

// A lineCount counts lines of some kind.
type lineCount struct{ count, first int64 }

func (c *lineCount) add(other lineCount) {
	if c.count == 0 || other.count > 0 && other.first < c.first {
		c.first = other.first
	}
	c.count += other.count
}

// A Reading says which column is read, and how.
type Reading struct {
	Column                           string
	Unit                             cell.Unit
	Cumulative, Unnamed, UnitGuessed bool
}

// NewReader chooses the columns of a table.
func NewReader(t rows.Table, format Format, request Request) (*Reader, error) {
	r := &Reader{table: t, format: format, request: request}
	if err := r.followHeader(); err != nil {
		return nil, err
	}
	r.first = r.plan.length
	if !format.hasStreams {
		r.enter(&stream{})
	}
	return r, nil
}

// Reading returns how the rows under the first header are read.
func (r *Reader) Reading() Reading {
	l := r.first
	return Reading{Column: l.title(), Unit: l.unit, Cumulative: l.cumulative, Unnamed: l.heading == "", UnitGuessed: l.unitGuessed}
}

// followHeader chooses the columns from the table's latest sample.
func (r *Reader) followHeader() error {
	var earlier *lengthColumn
	if r.plan != nil {
		earlier = r.plan.length
	}
	p, err := newPlan(r.table.Sample(), r.format, r.request, earlier)
	if err != nil {
		return err
	}
	if l := p.length; earlier != nil && p.presents == nil && (l.title() != earlier.title() || l.unit != earlier.unit) {
		r.warn(fmt.Sprintf("from the header on line %d, the frames are read from %q, in %s", p.sample.HeaderLine, l.title(), l.unit))
	}
	for _, warning := range p.warnings {
		r.warn(warning)
	}
	r.plan = p
	r.table.Select(p.selected)
	return nil
}

// warn adds a warning once, however many captures give it.
func (r *Reader) warn(warning string) {
	const most = 20
	if len(r.warnings) < most && !slices.Contains(r.warnings, warning) {
		r.warnings = append(r.warnings, warning)
	}
}

// endCapture is called at each header among the rows, from which pause, scale, clock and counter start afresh.
func (r *Reader) endCapture(line int64) {
	r.capture++
	r.plan.length.hasPrevious = false
	if c := r.plan.controls; c != nil && c.haveActed {
		c.haveActed = false
		r.batch.Controls = append(r.batch.Controls, Control{Index: len(r.batch.Walls), Line: line, Scale: 1, HasScale: true, HasPaused: true})
	}
	if r.streams != nil {
		r.streams.endCapture()
	}
}

// enter makes a stream the current one, and brings it up to the latest header.
func (r *Reader) enter(s *stream) {
	r.stream = s
	switch {
	case s.account == nil || s.account.plan != r.plan:
		s.closeAccount(r.format.EveryFrame)
		s.account = newAccount(r.plan)
	case s.capture != r.capture:
		s.account.restartClocks()
		s.account.counter.seeHeader()
	default:
		return
	}
	s.capture = r.capture
	s.filter = loadFilter{}
	s.present = lastPresent{}
}

func (s *stream) closeAccount(everyFrame string) {
	if s.account == nil || s.account.frames == 0 {
		return
	}
	doubts, confirmsUnit := s.account.close(everyFrame)
	s.doubts = Merge(s.doubts, doubts...)
	s.unitIsOpen = s.unitIsOpen || !confirmsUnit
}

// LiveDelay is how long a batch waits for more rows from a live source.
const LiveDelay = 100 * time.Millisecond

// Fill appends frames to an empty batch. With or after the last it returns io.EOF.
func (r *Reader) Fill(b *Batch) error {
	r.batch = b
	deadline := time.Now().Add(LiveDelay)
	for len(b.Walls) < BatchSize && len(b.Controls) < BatchSize/2 {
		if len(b.Walls) > 0 && !r.table.WaitUntil(deadline) {
			b.Waiting = true
			return nil
		}
		if err := r.readBlock(); err != nil {
			return err
		}
	}
	return nil
}

func (r *Reader) readBlock() error {
	block, err := r.table.Next()
	switch {
	case errors.Is(err, rows.ErrNewHeader):
		r.endCapture(r.table.Sample().HeaderLine)
		if err := r.followHeader(); err != nil {
			return err
		}
		r.reenter()
		return nil
	case errors.Is(err, io.EOF):
		return cmp.Or(r.releaseHeld(), io.EOF)
	case err != nil:
		return err
	}
	r.block = block
	return r.readRows(block.Run(len(r.plan.selected)))
}

// readRows is the loop that every row of every table takes. It takes them in runs that
// have nothing but frames between them, and reads the length, the counter and the clocks of each.
func (r *Reader) readRows(all rows.Run) error {
	for len(all.Rows) > 0 {
		count := 1
		more := 0.0
		if all.Rows[0].Kind == rows.Data && r.plan.presents == nil && r.plan.controls == nil && !r.held.isSet {
			count = all.CountData()
		} else {
			seconds, isFrame, err := r.prepare(&all.Rows[0], all.CellsOf(0))
			if err != nil {
				return err
			}
			if !isFrame {
				all.Drop(1)
				continue
			}
			more = seconds
			if r.plan.presents != nil {
				count = r.countLikePresents(&all)
			}
		}
		run := all
		run.Rows = all.Rows[:count]
		if err := r.readFrames(run, more); err != nil {
			return err
		}
		all.Drop(count)
	}
	return nil
}

// readFrames adds the frames of some rows. The first lasts that many seconds beyond its cell.
func (r *Reader) readFrames(run rows.Run, more float64) error {
	for len(run.Rows) > 0 {
		first := len(r.batch.Walls)
		r.batch.Walls = r.plan.length.appendPlain(r.batch.Walls, &run)
		if len(r.batch.Walls) == first {
			wall, isFrame, err := r.readOddLength(&run.Rows[0], run.CellsOf(0))
			if err != nil {
				return err
			}
			if !isFrame {
				run.Drop(1)
				continue
			}
			r.batch.Walls = append(r.batch.Walls, wall)
		}
		walls := r.batch.Walls[first:]
		walls[0] += more
		more = 0
		r.stream.account.seeFrames(run, walls)
		if r.plan.sides != nil {
			r.addLoads(&run, first)
		}
		run.Drop(len(walls))
	}
	return nil
}

func (r *Reader) reenter() {
	if r.streams == nil {
		r.enter(r.stream)
	}
}

// prepare acts on what a row says beside its frame, and reports whether it has one.
// It returns the seconds that the frame lasts beyond its length's cell.
func (r *Reader) prepare(row *rows.Row, cells []rows.Cell) (more float64, isFrame bool, err error) {
	line := r.block.Line(row)
	switch {
	case row.Kind == rows.RepeatedHeader:
		r.endCapture(line)
		r.reenter()
		return 0, false, nil
	case row.Kind >= rows.OtherLine:
		return 0, false, r.readOtherLine(row, cells, line)
	case r.streams != nil:
		return r.preparePresent(row, cells, line)
	case row.Kind == rows.Broken:
		r.skip(row, cells, line)
		return 0, false, nil
	case row.Kind == rows.NewLength:
		r.stream.account.doubtLine(line, "line %d gives a much longer frame beside the one that was read, which may be clamped; "+
			"log each frame's true length under one label, on a line of its own")
	case row.Kind == rows.NewControl:
		r.newControl.add(lineCount{1, line})
	}
	if r.held.isSet {
		err = r.settleHeld(cells)
	}
	if err == nil && r.plan.controls != nil {
		err = r.readControls(cells, line)
	}
	return 0, true, err
}

// readOddLength reads a length that is not just a number of seconds, or of their fractions, above 0.
func (r *Reader) readOddLength(row *rows.Row, cells []rows.Cell) (wall float64, isFrame bool, err error) {
	wall, err = r.plan.length.read(cells[0])
	if err != nil {
		return 0, false, r.readNoFrame(row, cells, r.block.Line(row), err)
	}
	if cells[0].State == rows.Ambiguous {
		r.stream.account.seeAmbiguous(r.block, row, cells[0])
	}
	return wall, wall > 0 || !r.format.PadsWithZeros, nil
}

// readNoFrame takes a row whose length could not be read, for that reason.
func (r *Reader) readNoFrame(row *rows.Row, cells []rows.Cell, line int64, reason error) error {
	a := r.stream.account
	switch {
	case errors.Is(reason, errNoFrame):
		a.seeNumber(row, cells)
	case cells[0].State == rows.Missing, errors.Is(reason, errZeroRate) && a.frames == 0: // a smoothed rate starts at 0
		r.skip(row, cells, line)
	default:
		return r.failStream(r.badCell(line, r.plan.length.column, cells[0], reason.Error()))
	}
	return nil
}

// failStream returns a bad cell's fault, unless the table has several streams. There it matters only if that one is chosen.
func (r *Reader) failStream(fault error) error {
	if r.streams == nil {
		return fault
	}
	r.stream.Frames++ // so that a stream of nothing but bad cells can be chosen, and refused
	r.stream.fault = cmp.Or(r.stream.fault, fault)
	return nil
}

func (r *Reader) skip(row *rows.Row, cells []rows.Cell, line int64) {
	r.stream.skipped.add(lineCount{1, line})
	r.stream.account.seeSkipped(row, cells, line)
}

func (r *Reader) badCell(line int64, c *column, bad rows.Cell, expected string) error {
	return rows.ErrorAt(line, "%s is %s; expected %s", c.title(), r.block.Quote(bad), expected)
}

// Warnings returns those that are known so far.
func (r *Reader) Warnings() []string {
	warnings := slices.Clone(r.warnings)
	skipped := r.skipped
	if r.stream != nil {
		skipped.add(r.stream.skipped)
	}
	switch {
	case skipped.count == 1:
		warnings = append(warnings, fmt.Sprintf("skipped 1 row that has no frame time or is cut short, on line %d", skipped.first))
	case skipped.count > 1:
		warnings = append(warnings, fmt.Sprintf("skipped %d rows that have no frame time or are cut short, the first on line %d", skipped.count, skipped.first))
	}
	if other := r.otherLines; other.count > 0 {
		warnings = append(warnings, fmt.Sprintf("skipped %s of another shape than the frames, the first on line %d", words.Plural(other.count, "line"), other.first))
	}
	if r.newControl.count > 0 {
		warnings = append(warnings, fmt.Sprintf("the event, scale or pause on line %d was not applied, as the first frames have none; write it with every frame", r.newControl.first))
	}
	if c := r.plan.controls; c != nil && c.scale != nil && r.plan.length.isScaledDelta() && !r.stream.account.isScaled {
		warnings = append(warnings, r.plan.length.scaledMessage())
	}
	return warnings
}

// Evidence returns what the table says beside its frames. It is called once, after the last row.
func (r *Reader) Evidence() Evidence {
	r.stream.closeAccount(r.format.EveryFrame)
	return r.evidenceOf(r.stream)
}

func (r *Reader) evidenceOf(s *stream) Evidence {
	e := Evidence{Doubts: s.doubts}
	if s.unitIsOpen && !r.first.unitForced {
		e.Unit = r.first.unit
		e.UnitGuessed = r.first.unitGuessed
		e.MayBeRates = r.first.unitGuessed && r.first.name.Meaning == cell.Unknown
	}
	return e
}
