package frames

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/aego-tools/aego/simulate/trace/internal/cell"
	"github.com/aego-tools/aego/simulate/trace/internal/rows"
)

// A Format is what a kind of table says of itself. Its zero value is a table that no known tool wrote.
type Format struct {
	// Lengths are a tool's folded headings for the frames' column, best first.
	Lengths []string
	// Unit, if set, tells the unit of a tool's lengths. Otherwise they are milliseconds.
	Unit func(*rows.Sample) cell.Unit
	// EveryFrame says how to make the tool record every frame, if there is a special way.
	EveryFrame string
	// PadsWithZeros is set if a length of 0 is only filler.
	PadsWithZeros bool
	// Sides head the columns that give a [Load], if the tool has any.
	Sides SideNames

	hasStreams bool
}

// A plan is how the rows under one header are read.
type plan struct {
	sample   *sample
	selected []rows.Column

	length *lengthColumn
	// needsConfirming is set if the column's name is vague, and nothing in the sample bears it out.
	needsConfirming bool
	clocks          []*clockColumn
	counter         *column // nil if there is none
	counterSlot     int
	others          []*lengthColumn
	controls        *controls // nil if there are none
	sides           *sides    // likewise
	presents        *presents // nil unless the table has streams

	doubts   []Doubt // from the sample
	warnings []string
}

// slotOf selects a column, and returns its place among a row's cells. It returns -1 for nil.
func (p *plan) slotOf(c *column, holds rows.Content) int {
	if c == nil {
		return -1
	}
	if slot := slices.IndexFunc(p.selected, func(other rows.Column) bool { return other.Index == c.index }); slot >= 0 {
		return slot
	}
	selected := c.selected()
	if holds != rows.Numbers {
		selected.Holds = holds
		selected.Style = cell.Counts
	}
	p.selected = append(p.selected, selected)
	return len(p.selected) - 1
}

// newPlan takes the column that was read under an earlier header, or nil.
func newPlan(first *rows.Sample, format Format, request Request, earlier *lengthColumn) (*plan, error) {
	p := &plan{sample: newSample(first)}
	var err error
	switch {
	case format.hasStreams:
		err = p.planPresents(request)
	case format.Lengths != nil:
		err = p.planTool(format, request)
	default:
		err = p.planHomemade(request, earlier)
	}
	if err != nil {
		return nil, err
	}
	for _, c := range p.clocks {
		c.slot = p.slotOf(c.column, rows.Numbers)
	}
	p.counterSlot = p.slotOf(p.counter, rows.FrameNumbers)
	for _, other := range p.others {
		other.slot = p.slotOf(other.column, rows.Numbers)
	}
	if p.length.isDirect() { // the gap between two rows of a clock could be the frame of either
		p.sides = p.findSides(format.Sides)
	}
	return p, nil
}

// choose selects the column that was asked for or, without one, the first of a tool's folded names that is there.
func (p *plan) choose(request Request, folded []string, unit cell.Unit) (err error) {
	c := p.sample.named(folded...)
	switch {
	case request.Name != "":
		c, err = p.sample.find(request.Name)
	case folded == nil:
		c, err = p.sample.guess()
	case c == nil:
		err = p.sample.askForColumn()
	}
	if err != nil {
		return err
	}
	p.length = lengths(c, request, unit)
	p.slotOf(c, rows.Numbers)
	return nil
}

func (p *plan) planTool(format Format, request Request) error {
	unit := cell.Milliseconds
	if format.Unit != nil {
		unit = format.Unit(p.sample.Sample)
	}
	if err := p.choose(request, format.Lengths, unit); err != nil {
		return err
	}
	p.clocks = p.sample.clocksBeside(p.length)
	p.counter = p.sample.counterBeside(p.length.column)
	return nil
}

func (p *plan) planHomemade(request Request, earlier *lengthColumn) error {
	s := p.sample
	if err := p.choose(request, nil, cell.NoUnit); err != nil {
		return err
	}
	l := p.length
	if earlier != nil && len(s.Rows) < rows.FewRows && cell.Fold(l.heading) == cell.Fold(earlier.heading) {
		l.unit = earlier.unit
		l.unitGuessed = earlier.unitGuessed
		l.cumulative = earlier.cumulative
	} else if err := l.infer(s); err != nil {
		return err
	}
	p.clocks = s.clocksBeside(l)
	p.controls = p.findControls()
	if !p.isReplay() { // whose gaps are frames that it left out, and whose other lengths are its clocks'
		p.counter = s.counterBeside(l.column)
		p.others = s.lengthsBeside(l)
	}
	p.doubtRising()
	p.doubtTicks()
	if request.Name == "" {
		p.needsConfirming = l.isDirect() && !p.isPlainlyLengths()
		p.doubtFixedSteps()
	}
	return nil
}

// isReplay reports whether the table is the CSV that a replay wrote.
func (p *plan) isReplay() bool {
	return p.length.name.Base == "walldt" && cell.Index(p.sample.Headings, "walltime") >= 0
}

// isPlainlyLengths reports whether the sample leaves no question that the column holds the lengths of frames.
func (p *plan) isPlainlyLengths() bool {
	l := p.length
	if _, isCallbacks := l.callbackDelta(); isCallbacks || l.name.IsPlainLength() {
		return true
	}
	measures := p.sample.measures()
	saysFrameNumber := p.sample.IsLog && slices.ContainsFunc(p.sample.all(), func(c *column) bool { return namesFrames(c) && p.sample.isCounter(c) })
	ratesAgree := slices.ContainsFunc(measures, func(c *column) bool {
		return cmp.Or(c.unitInCells, c.statedUnit()) == cell.PerSecond && agreeOnAverage(c, l.typicalIn(l.unit))
	})
	isOnlyNumber := !slices.ContainsFunc(measures, func(c *column) bool { return c != l.column })
	return saysFrameNumber || ratesAgree || isOnlyNumber
}

// doubtRising speaks up for lengths that rise like a running clock. If they fall now and then it only warns.
func (p *plan) doubtRising() {
	l := p.length
	message := fmt.Sprintf("%q rises like a running clock, yet was read as frame times; if it is a clock, add --cumulative", l.title())
	switch {
	case !l.isDirect() || strings.Contains(l.name.Base, "frame") || l.name.IsDelta():
	case l.alwaysRises():
		p.doubts = Merge(p.doubts, Doubt{Kind: WrongUnit, Message: message})
	case l.name.Meaning == cell.RunningClock && l.rises > 2*l.falls:
		p.warnings = append(p.warnings, message)
	}
}

// doubtTicks speaks up for ticks that are finer than milliseconds, since their length depends on the timer.
func (p *plan) doubtTicks() {
	l := p.length
	isFine := l.unit == cell.Microseconds || l.unit == cell.Nanoseconds
	isTicks := slices.Contains(cell.Words(l.heading), "ticks") || len(l.values) > 0 && isDotNetDate(l.values[0])
	if l.unitGuessed && isFine && isTicks {
		p.doubts = Merge(p.doubts, Doubtf(WrongUnit, "%q was read in %s, but a timer's tick may be of any length; log milliseconds, or confirm the unit with --unit", l.title(), l.unit))
	}
}

// doubtFixedSteps speaks up for a game's fixed steps, which all have one length and show no hitch.
func (p *plan) doubtFixedSteps() {
	const advice = "log each frame's time, or confirm the column with --column"
	l := p.length
	switch {
	case cell.NamesFixedStep(l.heading):
		p.doubts = Merge(p.doubts, Doubtf(Partial, "%q is named for fixed steps, which show no hitch; %s", l.title(), advice))
	case p.sample.OfFixedSteps && l.rises+l.falls == 0:
		p.doubts = Merge(p.doubts, Doubtf(Partial, "the lines speak of fixed steps and all have one length, so they show no hitch; %s", advice))
	}
	for _, c := range p.sample.all() {
		if mark := p.markOfFixedRows(c); mark != "" {
			p.doubts = Merge(p.doubts, Doubtf(OverClock, "the rows whose %q is %q seem to be fixed steps, and were read as frames; keep one row for each frame", c.title(), mark))
		}
	}
}

// markOfFixedRows returns what a column calls the rows of fixed steps, if many of one length stand among the frames.
func (p *plan) markOfFixedRows(c *column) string {
	const many = 5
	if len(c.values) > 0 || cell.IsControl(c.heading) {
		return ""
	}
	var mark string
	var steps []cell.Decimal
	for i, row := range p.sample.Rows {
		if c.index < len(row) && cell.NamesFixedStep(row[c.index]) {
			mark = row[c.index]
			steps = append(steps, p.length.parsed[i].Decimal())
		}
	}
	if len(steps) < many || len(steps) == len(p.sample.Rows) || len(slices.Compact(steps)) > 1 {
		return ""
	}
	return mark
}
