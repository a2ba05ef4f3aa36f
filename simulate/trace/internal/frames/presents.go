package frames

import (
	"bytes"
	"cmp"
	"math"

	"github.com/aego-tools/aego/simulate/trace/internal/cell"
	"github.com/aego-tools/aego/simulate/trace/internal/rows"
)

// presents are the columns of a PresentMon table, which has a row for each present of every process.
type presents struct {
	// wait is CPUWait, in a version whose frames are that and CPUBusy; else nil.
	wait *lengthColumn
	// countsAnyPresent is set if a length runs from the last present of any kind,
	// and not from the last frame of the game.
	countsAnyPresent bool
	// These say whose row it is, of what kind, and when; -1 where absent.
	processSlot, pidSlot, swapchainSlot, frameTypeSlot, timeSlot int
	ownerSlot                                                    int // that of the PID or, without one, of the process
	// seconds is the length of that time's unit. It is 1 for a timer's ticks, which only order the rows.
	seconds float64
}

// The folded headings of PresentMon's versions, best first.
var (
	presentLengths = []string{"msbetweenpresents", "msbetweenapppresents", "frametime"}
	presentClocks  = []string{
		"timeinseconds", "timeinms", "timeindatetime",
		"cpustarttimeinms", "cpustarttimeinseconds", "cpustarttime", "cpustartdatetime", "cpustartqpctimeinms",
	}
	presentTicks = []string{"timeinqpc", "cpustartqpc", "cpustartqpctime", "qpctime"}
	presentSides = SideNames{CPU: []string{"cpubusy", "mscpubusy"}, GPU: []string{"gpubusy", "msgpubusy"}}
)

func (p *plan) planPresents(request Request) error {
	s := p.sample
	c := &presents{seconds: 1}
	p.presents = c
	wait := s.named("cpuwait", "mscpuwait")
	isSum := request.Name == "" && s.named(presentLengths...) == nil && wait != nil
	names := presentLengths
	if isSum {
		names = presentSides.CPU
	}
	if err := p.choose(request, names, cell.Milliseconds); err != nil {
		return err
	}
	if l := p.length; request.Name != "" && l.rises > 0 && l.falls == 0 {
		return rows.ErrorAt(s.HeaderLine, "%q is a running clock, which mixes the streams; choose a column of frame times, or leave out --column", l.title())
	}
	if isSum {
		c.wait = lengths(wait, request, cell.Milliseconds)
		c.wait.slot = p.slotOf(wait, rows.Numbers)
	}
	c.countsAnyPresent = cell.Fold(p.length.heading) == presentLengths[0]
	c.processSlot = p.slotOf(s.words("application"), rows.Words)
	c.pidSlot = p.slotOf(s.words("processid"), rows.Words)
	c.swapchainSlot = p.slotOf(s.words("swapchainaddress"), rows.Words)
	c.ownerSlot = c.pidSlot
	if c.pidSlot < 0 {
		c.ownerSlot = c.processSlot
	}
	c.frameTypeSlot = p.slotOf(s.words("frametype"), rows.Words)
	c.timeSlot = p.slotOf(cmp.Or(s.named(presentClocks...), s.named(presentTicks...)), rows.Numbers)
	if own := p.presentClock(); own != nil {
		p.clocks = []*clockColumn{own}
		c.seconds = own.seconds
	}
	return nil
}

// words is [sample.named] for a column whose cells are no numbers, and need not be looked at.
func (s *sample) words(folded string) *column {
	if index := cell.Index(s.Headings, folded); index >= 0 {
		return &column{index: index}
	}
	return nil
}

// presentClock returns the table's clock, or nil. It is judged from the rows of one stream, the sample's busiest.
func (p *plan) presentClock() *clockColumn {
	all := p.sample.named(presentClocks...)
	if all == nil {
		return nil
	}
	own := *p.sample.Sample
	own.Rows = busiestStream(p.sample.Sample)
	s := newSample(&own)
	walls := lengths(s.column(p.length.index), Request{Unit: p.length.unit}, cell.NoUnit).sampled()
	unit := all.statedUnit()
	if cell.Index(s.Headings, "cpustartqpctimeinms") >= 0 && all.name.Unit == cell.Seconds { // as CapFrameX records, it then holds milliseconds
		unit = cell.NoUnit
	}
	c := newClockColumn(s.column(all.index), unit, walls)
	c.hasOwnUnit = true // the lengths' unit is the tool's, whatever the clock's is
	return c
}

func busiestStream(s *rows.Sample) [][]string {
	pid := cell.Index(s.Headings, "processid")
	swapchain := cell.Index(s.Headings, "swapchainaddress")
	byKey := map[[2]string][][]string{}
	var busiest [][]string
	for _, row := range s.Rows {
		var key [2]string
		if min(pid, swapchain) >= 0 && max(pid, swapchain) < len(row) {
			key = [2]string{row[pid], row[swapchain]}
		}
		byKey[key] = append(byKey[key], row)
		if len(byKey[key]) > len(busiest) {
			busiest = byKey[key]
		}
	}
	return busiest
}

// lastPresent is what a stream's earlier rows say about the next.
type lastPresent struct {
	// generated is the time of the generated frames since the game's last.
	generated float64
	wall, gpu float64 // of the game's last
}

// preparePresent is [Reader.prepare] for a row of PresentMon's, which it gives to its stream.
func (r *Reader) preparePresent(row *rows.Row, cells []rows.Cell, line int64) (more float64, isFrame bool, err error) {
	c := r.plan.presents
	if !r.isSameStream(cells) || row.Kind == rows.Broken {
		if hasStream, err := r.switchStream(row, cells, line); !hasStream {
			return 0, false, err
		}
	}
	last := &r.stream.present
	r.streams.place(r.stream, c.timeIn(cells, line), line)
	if c.frameTypeSlot >= 0 {
		if frameType := r.block.Text(cells[c.frameTypeSlot]); isGenerated(frameType) {
			// The game did not run for it. A driver's frame is no present of its own, and only repeats the game's length.
			if c.countsAnyPresent && !bytes.Contains(frameType, []byte("AFMF")) {
				wall, _ := r.plan.length.read(cells[0]) // without a length, the clock will disagree
				last.generated += wall
			}
			return 0, false, nil
		}
	}
	if c.wait != nil {
		return r.readWait(row, cells, line)
	}
	more = last.generated
	last.generated = 0
	return more, true, nil
}

// countLikePresents returns how many rows, from one that has been prepared, are the game's own frames of one stream.
func (r *Reader) countLikePresents(run *rows.Run) int {
	c := r.plan.presents
	first := run.CellsOf(0)
	count := 1
	for ; count < len(run.Rows) && c.wait == nil && run.Rows[count].Kind == rows.Data; count++ {
		cells := run.CellsOf(count)
		// Cells that repeat the row above are often the very same.
		isSame := cellAt(cells, c.ownerSlot) == cellAt(first, c.ownerSlot) && cellAt(cells, c.swapchainSlot) == cellAt(first, c.swapchainSlot)
		if !isSame && !r.isSameStream(cells) || c.frameTypeSlot >= 0 && isGenerated(r.block.Text(cells[c.frameTypeSlot])) {
			break
		}
	}
	line := run.Line(count - 1)
	r.streams.place(r.stream, c.timeIn(run.CellsOf(count-1), line), line)
	return count
}

// readWait is [Reader.prepare] for a version whose frames are the sum of two cells.
func (r *Reader) readWait(row *rows.Row, cells []rows.Cell, line int64) (waited float64, isFrame bool, err error) {
	wait := r.plan.presents.wait
	waited, err = wait.read(cells[wait.slot])
	switch {
	case cells[wait.slot].State == rows.Missing:
		r.skip(row, cells, line)
		return 0, false, nil
	case err != nil:
		return 0, false, r.failStream(r.badCell(line, wait.column, cells[wait.slot], err.Error()))
	}
	return waited, true, nil
}

// timeIn returns when a row was written. Without a column of times, its line stands in. It is NaN for a bad cell.
func (c *presents) timeIn(cells []rows.Cell, line int64) float64 {
	switch {
	case c.timeSlot < 0:
		return float64(line)
	case !cells[c.timeSlot].HasNumber():
		return math.NaN()
	}
	return cells[c.timeSlot].Decimal().Float() * c.seconds
}

// isGenerated reports whether a FrameType is one that the game did not make, such as "Intel XeSS-FG" or "AMD AFMF".
func isGenerated(frameType []byte) bool {
	if len(frameType) == 0 || string(frameType) == "Application" {
		return false
	}
	return bytes.Contains(frameType, []byte("FG")) || bytes.Contains(frameType, []byte("AFMF")) || bytes.Contains(frameType, []byte("enerated"))
}
