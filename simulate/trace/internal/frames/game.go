package frames

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"math"
	"slices"

	"github.com/aego-tools/aego/simulate/clock"
	"github.com/aego-tools/aego/simulate/trace/internal/cell"
	"github.com/aego-tools/aego/simulate/trace/internal/rows"
)

// A streamTable sorts the rows of a PresentMon table into streams, and holds their frames until one is chosen.
type streamTable struct {
	all   []*stream // by ID
	byKey map[string]*stream
	spool Spool
	// Most rows are of the same stream as the last, whose cells these are.
	owner, swapchain []byte
	hasCurrent       bool
	key              []byte

	// Joined captures are laid end to end. A row's place in the file is its time, less origin.
	origin, end float64
	hasOrigin   bool
	startOfLast float64
}

func (t *streamTable) endCapture() {
	t.hasCurrent = false
	t.hasOrigin = false
	t.startOfLast = t.end
}

// place notes that a stream has a row at that time, which may be NaN.
func (t *streamTable) place(s *stream, time float64, line int64) {
	s.Lines.Last = line
	if math.IsNaN(time) {
		return
	}
	if !t.hasOrigin {
		t.hasOrigin = true
		t.origin = time - t.startOfLast
	}
	time -= t.origin
	if time < s.Start {
		s.Start = time
	}
	if time > s.End {
		s.End = time
	}
	if time > t.end {
		t.end = time
	}
}

// isSameStream reports whether a row is of the current stream.
func (r *Reader) isSameStream(cells []rows.Cell) bool {
	c := r.plan.presents
	return r.streams.hasCurrent &&
		bytes.Equal(r.block.Text(cellAt(cells, c.ownerSlot)), r.streams.owner) &&
		bytes.Equal(r.block.Text(cellAt(cells, c.swapchainSlot)), r.streams.swapchain)
}

// switchStream makes the stream of a row the current one, and reports whether the row has one.
func (r *Reader) switchStream(row *rows.Row, cells []rows.Cell, line int64) (bool, error) {
	t := r.streams
	c := r.plan.presents
	pid := cell.Trim(r.block.Text(cellAt(cells, c.pidSlot)))
	hasPID := c.pidSlot < 0 || len(pid) > 0 && cell.IsDigit(pid[0])
	if !hasPID && len(pid) > 0 && int(row.Width) > len(r.plan.sample.Headings) {
		return false, rows.ErrorAt(line, "the process ID is %s, as a comma in the program's name has moved the cells; take the comma out of that name, in every row",
			rows.Quote(cell.Text(pid)))
	}
	if !hasPID || row.Kind == rows.Broken { // such as a spreadsheet's line of units or totals
		r.skipped.add(lineCount{1, line})
		return false, nil
	}
	owner := r.block.Text(cellAt(cells, c.ownerSlot))
	swapchain := r.block.Text(cellAt(cells, c.swapchainSlot))
	r.spoolBatch()
	t.hasCurrent = true
	t.owner = append(t.owner[:0], owner...)
	t.swapchain = append(t.swapchain[:0], swapchain...)
	t.key = append(t.key[:0], cell.Trim(owner)...)
	t.key = append(t.key, '\n')
	t.key = append(t.key, cell.Trim(swapchain)...)
	s := t.byKey[string(t.key)]
	if s == nil {
		if len(t.all) == MaxStreams {
			return false, rows.ErrorAt(line, "the file has more than the limit of %d streams; capture one process with --process_name", MaxStreams)
		}
		s = &stream{Stream: Stream{
			ID:       uint32(len(t.all)),
			Process:  cell.Text(cell.Trim(r.block.Text(cellAt(cells, c.processSlot)))),
			PID:      cell.Text(pid),
			Part:     cell.Text(cell.Trim(swapchain)),
			Lines:    Range{First: line},
			Captures: Range{First: r.capture},
			Start:    math.Inf(1),
		}}
		t.all = append(t.all, s)
		t.byKey[string(t.key)] = s
	}
	s.Captures.Last = r.capture
	r.enter(s)
	return true, nil
}

// spoolBatch moves the current stream's latest frames to the spool.
func (r *Reader) spoolBatch() {
	if r.stream != nil {
		r.stream.Frames += int64(len(r.batch.Walls))
		r.streams.spool.Add(r.stream.ID, r.batch)
	}
	r.batch.Walls = r.batch.Walls[:0]
	r.batch.Loads = r.batch.Loads[:0]
}

// A Game is the stream that was chosen from a PresentMon table.
type Game struct {
	// Spooled has its frames. The caller must close it.
	*Spooled
	Reading
	Stream   string
	Warnings []string
	Evidence Evidence
}

// ReadGame reads a PresentMon table to its end, and chooses the game's stream.
func ReadGame(t rows.Table, request Request, wanted StreamRequest) (*Game, error) {
	format := Format{hasStreams: true, Sides: presentSides, EveryFrame: "record again with no rows left out, not even dropped frames"}
	r, err := NewReader(t, format, request)
	if err != nil {
		return nil, err
	}
	r.streams = &streamTable{byKey: map[string]*stream{}}
	r.batch = &Batch{}
	reading := r.Reading()
	if wait := r.plan.presents.wait; wait != nil {
		reading.Column += " + " + wait.title()
	}
	for err == nil {
		err = r.readBlock()
		r.spoolBatch()
	}
	var game *Game
	if errors.Is(err, io.EOF) {
		game, err = r.chooseGame(wanted)
	}
	if err != nil {
		return nil, errors.Join(err, r.streams.spool.Close())
	}
	game.Reading = reading
	return game, nil
}

func (r *Reader) chooseGame(wanted StreamRequest) (*Game, error) {
	var all []*Stream
	for _, s := range r.streams.all {
		all = append(all, &s.Stream)
	}
	if wanted.Swapchain == "" {
		all = joinSuccessors(all)
	}
	chosen, err := Pick(all, wanted)
	if err != nil {
		return nil, err
	}
	whole := &stream{doubts: doubtChoice(all, chosen, wanted, r.streams.end)}
	var previous *stream
	for _, id := range chosen.ids() {
		s := r.streams.all[id]
		if s.fault != nil {
			return nil, s.fault
		}
		s.closeAccount(r.format.EveryFrame)
		whole.skipped.add(s.skipped)
		whole.doubts = Merge(whole.doubts, slices.Concat(s.doubts, doubtHandover(previous, s))...)
		whole.unitIsOpen = whole.unitIsOpen || s.unitIsOpen
		previous = s
	}
	r.stream = whole
	frames, err := r.streams.spool.Frames(chosen.ids()...)
	return &Game{Spooled: frames, Stream: chosen.String(), Warnings: r.Warnings(), Evidence: r.evidenceOf(whole)}, err
}

// doubtHandover speaks up if time passed as one swap chain took over from another, which may be nil. No row gives that time.
func doubtHandover(previous, next *stream) []Doubt {
	if previous == nil || previous.Captures.Last != next.Captures.First || len(previous.account.clocks) == 0 || len(next.account.clocks) == 0 {
		return nil
	}
	const noticeable = 0.05
	gap := previous.account.clocks[0].gapTo(&next.account.clocks[0])
	if gap <= noticeable {
		return nil
	}
	return []Doubt{Doubtf(Partial, "no frame covers the %s before line %d, where swap chain %s takes over, so a hitch is missing; "+
		"split the file at that line, or record without a change of display mode", clock.FormatDuration(gap), next.Lines.First, next.Part)}
}

// joinSuccessors returns the streams with each swap chain joined to the one of the
// same process that it took over from. A game makes a new one when it changes its
// resolution, say. The streams must be in the order of their first rows.
func joinSuccessors(all []*Stream) []*Stream {
	var joined []*Stream
	byProcess := map[string][]*Stream{}
	for _, s := range all {
		process := cmp.Or(s.PID, s.Process)
		ended := where(byProcess[process], func(earlier *Stream) bool { return earlier.Lines.Last < s.Lines.First })
		if len(ended) == 0 {
			first := *s
			joined = append(joined, &first)
			byProcess[process] = append(byProcess[process], &first)
			continue
		}
		busiest := slices.MaxFunc(ended, func(a, b *Stream) int { return cmp.Compare(a.Frames, b.Frames) })
		busiest.successors = append(busiest.successors, s)
		busiest.Frames += s.Frames
		busiest.Lines.Last = s.Lines.Last
		busiest.Captures.Last = s.Captures.Last
		busiest.End = max(busiest.End, s.End)
	}
	return joined
}

// ids returns the ID of the stream, and those of its successors.
func (s *Stream) ids() []uint32 {
	ids := []uint32{s.ID}
	for _, successor := range s.successors {
		ids = append(ids, successor.ID)
	}
	return ids
}

// doubtChoice asks whether the chosen stream is the game's, and all of it, in a capture of that length.
func doubtChoice(all []*Stream, chosen *Stream, r StreamRequest, length float64) []Doubt {
	if r.Process == "" && r.Swapchain == "" && chosen.isCompositor() {
		return []Doubt{Doubtf(Partial, "the only stream is that of the desktop's compositor, %s, and no game's; "+
			"capture again while the game is running, or confirm it with %s", chosen.Process, chosen.flags(all))}
	}
	for _, s := range all {
		mayBeGame := s.Frames > 0 && s.Matches(r) && !s.isCompositor()
		if s == chosen || r.Swapchain != "" || !mayBeGame {
			continue
		}
		isSameProgram := s.PID == chosen.PID || s.Process != "" && programName(s.Process) == programName(chosen.Process)
		isOtherCapture := s.Captures.First > chosen.Captures.Last || s.Captures.Last < chosen.Captures.First
		if isOtherCapture || isSameProgram && s.outlasts(chosen) {
			return []Doubt{Doubtf(Partial, "%s has frames on lines %d to %d, beyond those that were read, and they were left out; "+
				"save each part as a file of its own, or confirm that only one is the game with %s", s, s.Lines.First, s.Lines.Last, chosen.flags(all))}
		}
		if !isSameProgram && r.Process == "" && length > 0 && 2*(s.End-s.Start) >= length {
			return []Doubt{DoubtRival(chosen, s, all)}
		}
	}
	if 2*chosen.End < length {
		return []Doubt{Doubtf(Partial, "%s stops presenting %.0f%% of the way through the capture, as when a game crashes or hangs; "+
			"capture again, and stop the capture when the game ends", chosen, 100*chosen.End/length)}
	}
	return nil
}

// outlasts reports whether more than a few of the stream's frames lie before or
// after all of other's, taking them as evenly spread over its lines. A second
// window may well close a few frames after the first.
func (s *Stream) outlasts(other *Stream) bool {
	const few = 10
	lines := s.Lines.Last - s.Lines.First + 1
	shared := max(min(s.Lines.Last, other.Lines.Last)-max(s.Lines.First, other.Lines.First)+1, 0)
	outside := float64(s.Frames) * float64(lines-shared) / float64(lines)
	return outside > few || 2*shared < lines
}
