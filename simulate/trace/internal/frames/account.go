package frames

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/aego-tools/aego/simulate/clock"
	"github.com/aego-tools/aego/simulate/trace/internal/cell"
	"github.com/aego-tools/aego/simulate/trace/internal/rows"
)

// An account is what the rows of one stream of frames have shown, under one header.
type account struct {
	plan    *plan
	clocks  []clockCheck
	counter Counter

	frames  int64
	longest float64
	// longestBeside has the longest length in each of the plan's other columns.
	longestBeside []float64
	// otherLine is the line of another shape that has the longest length under the frames' label.
	otherLine       int64
	longestInOthers float64

	// Rows without a length: the latest run of them, and the earlier ones since the first frame.
	skippedSince, skipped skipCount
	framesBeforeSkipped   int64
	// Cells such as `1.016` among whole numbers.
	ambiguous      int64
	firstAmbiguous Doubt
	// isScaled is set once the time scale has been other than 1.
	isScaled bool

	lineDoubts []Doubt // of the first line that raised one
}

// A skipCount counts rows without a length, and those of them that have a frame's number or are narrow.
type skipCount struct{ rows, numbered, narrow int64 }

func newAccount(p *plan) *account {
	a := &account{plan: p, longestBeside: make([]float64, len(p.others))}
	for _, c := range p.clocks {
		a.clocks = append(a.clocks, clockCheck{clockColumn: c})
	}
	if p.counter != nil {
		a.counter.Name = p.counter.title()
	}
	return a
}

// numberIn returns the frame's number in a row's cells, if it has one.
func (p *plan) numberIn(cells []rows.Cell) (int64, bool) {
	if p.counterSlot < 0 {
		return 0, false
	}
	return cells[p.counterSlot].Count()
}

// seeNumber holds a row against the counter. The last digits of an open row's number may be missing.
func (a *account) seeNumber(row *rows.Row, cells []rows.Cell) {
	number, ok := a.plan.numberIn(cells)
	if !ok || row.IsOpen && number < a.counter.last {
		return
	}
	if a.counter.See(number) {
		a.restartClocks()
	}
}

// seeFrames holds the frames of a run's first rows against everything else in those rows.
func (a *account) seeFrames(run rows.Run, walls []float64) {
	for i, other := range a.plan.others {
		for row := range walls {
			length, _ := other.read(run.CellsOf(row)[other.slot]) // a bad cell there is no evidence
			a.longestBeside[i] = max(a.longestBeside[i], length)
		}
	}
	longest := a.longest
	for _, wall := range walls {
		if wall > longest {
			longest = wall
		}
	}
	a.longest = longest
	a.frames += int64(len(walls))
	for len(walls) > 0 {
		count := a.seeNumbers(&run, len(walls))
		for i := range a.clocks {
			a.clocks[i].see(&run, walls[:count])
		}
		walls = walls[count:]
		run.Drop(count)
	}
}

// seeNumbers holds up to that many rows against the counter, and returns how many. It stops before one that may restart the clocks.
func (a *account) seeNumbers(run *rows.Run, most int) int {
	if a.plan.counterSlot < 0 {
		return most
	}
	if count := a.counter.seeInOrder(run.Cells[a.plan.counterSlot:], run.Width, most); count > 0 {
		return count
	}
	a.seeNumber(&run.Rows[0], run.CellsOf(0))
	return 1
}

// seeSkipped takes a row that has no length. One without a number of its own, such as a note, is none of those that the counter counts.
func (a *account) seeSkipped(row *rows.Row, cells []rows.Cell, line int64) {
	const suspectRun = 3
	a.closeSkipped()
	a.skippedSince.rows++
	if row.Kind == rows.Narrow {
		a.skippedSince.narrow++
		if a.skippedSince.narrow == suspectRun { // another capture, without a header
			a.doubtLine(line, "near line %d the rows have numbers but fewer cells, and were left out; give that part a header, or split the file there")
		}
	}
	if number, ok := a.plan.numberIn(cells); ok && !row.IsOpen && (a.counter.rows == 0 || number > a.counter.last) {
		a.skippedSince.numbered++
		a.counter.See(number)
	}
}

// doubtLine takes a line that shows frames to be missing, and a message with a place for its number. The first such line is reported.
func (a *account) doubtLine(line int64, format string) {
	if a.lineDoubts == nil {
		a.lineDoubts = []Doubt{Doubtf(Partial, format, line)}
	}
}

// closeSkipped counts the latest run of skipped rows, if there are frames on both sides of it.
func (a *account) closeSkipped() {
	if a.frames == a.framesBeforeSkipped {
		return
	}
	if a.framesBeforeSkipped > 0 {
		a.skipped.rows += a.skippedSince.rows
		a.skipped.numbered += a.skippedSince.numbered
	}
	a.skippedSince = skipCount{}
	a.framesBeforeSkipped = a.frames
}

// seeAmbiguous takes a length whose mark could be a decimal one or a thousands separator.
func (a *account) seeAmbiguous(b *rows.Block, row *rows.Row, c rows.Cell) {
	l := a.plan.length
	value := c.Decimal().Float()
	// Where the other cells show the style, the mark was read as a separator. That is in doubt only if a decimal fits them too.
	if !l.style.IsWhole() && (l.cumulative || 4*value/1000 < l.typicalCell) {
		return
	}
	a.ambiguous++
	if a.ambiguous == 1 {
		a.firstAmbiguous = Doubtf(WrongUnit, "%s on line %d was read as %g, but its mark could be a decimal one or a thousands separator; "+
			"save the file with one decimal mark and no separators", b.Quote(c), b.Line(row), value)
	}
}

func (a *account) restartClocks() {
	for i := range a.clocks {
		a.clocks[i].restart()
	}
}

// close ends the account, and returns its doubts. It also reports whether the file's own clock bears out the unit of the lengths.
func (a *account) close(everyFrame string) (doubts []Doubt, confirmsUnit bool) {
	everyFrame = cmp.Or(everyFrame, "record a row for every frame")
	a.closeSkipped()
	var agrees, confirms, hasNoRoom bool
	for i := range a.clocks {
		c := &a.clocks[i]
		c.endRun()
		agrees = agrees || c.agrees()
		confirms = confirms || c.confirms()
		confirmsUnit = confirmsUnit || c.confirms() && c.hasOwnUnit
		hasNoRoom = hasNoRoom || c.leavesNoRoomFor(a.skipped.rows)
	}
	// One clock that agrees is enough, since another may count something else, such as time spent loading.
	for i := range a.clocks {
		if !agrees {
			doubts = Merge(doubts, a.clocks[i].doubts(everyFrame)...)
		}
	}
	doubts = Merge(doubts, a.counter.Doubts(everyFrame)...)
	if !confirms {
		doubts = Merge(doubts, a.doubtLengths()...)
	}
	if !hasNoRoom {
		doubts = Merge(doubts, a.doubtSkipped()...)
	}
	return Merge(doubts, slices.Concat(a.doubtScaled(), a.doubtLonger(), a.plan.doubts, a.lineDoubts)...), confirmsUnit
}

// doubtLengths asks whether the column holds the lengths of frames, where no clock says so.
func (a *account) doubtLengths() []Doubt {
	var doubts []Doubt
	p := a.plan
	countsFrames := p.counter != nil && namesFrames(p.counter) && a.counter.risesByOne()
	if p.length.unit == cell.PerSecond && !countsFrames {
		doubts = append(doubts, Doubtf(Sampled, "%q holds rates, and no clock or frame counter shows that each row is one frame and not an average of many; "+
			"log each frame's length, or its number beside the rate", p.length.title()))
	}
	if p.needsConfirming {
		doubts = append(doubts, Doubtf(Unconfirmed, "%q was read as the frames' lengths, but its name could mean much else and no clock bears it out; "+
			"if it is right, confirm it with --column %s", p.length.title(), shellWord(p.length.title())))
	}
	isNewStyle := p.length.style.IsWhole() && a.ambiguous > 100 && 10*a.ambiguous > a.frames // as after a start at a fixed rate
	if a.ambiguous > 0 && !isNewStyle {
		doubts = append(doubts, a.firstAmbiguous)
	}
	return doubts
}

// shellWord quotes a heading for a command line, if it needs that.
func shellWord(text string) string {
	if strings.ContainsFunc(text, func(r rune) bool { return r != '_' && r != '.' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		return strconv.Quote(text)
	}
	return text
}

func (a *account) doubtSkipped() []Doubt {
	mayBeFrames := a.skipped.rows
	if a.counter.risesByOne() {
		mayBeFrames = a.skipped.numbered
	}
	all := a.frames + a.skipped.rows
	if 100*mayBeFrames <= all {
		return nil
	}
	return []Doubt{Doubtf(Partial, "%d of %d rows have no frame time, and may be frames; record every frame's length, or remove those rows if they are none",
		mayBeFrames, all)}
}

func (a *account) doubtScaled() []Doubt {
	if !a.isScaled || !a.plan.length.isScaledDelta() {
		return nil
	}
	return []Doubt{{Kind: WrongUnit, Message: a.plan.length.scaledMessage()}}
}

// doubtLonger speaks up if something else in the file tells of a much longer frame than any that was read.
func (a *account) doubtLonger() []Doubt {
	longest := clock.FormatDuration(a.longest)
	for i, other := range a.plan.others {
		if own := a.longestBeside[i]; own > 0 && own >= rows.MuchLonger*a.longest {
			return []Doubt{Doubtf(Partial, "%q has a frame of %s, but the longest in %q is %s, so that column seems to be clamped or smoothed; read the other with --column %s",
				other.title(), clock.FormatDuration(own), a.plan.length.title(), longest, shellWord(other.title()))}
		}
	}
	if a.otherLine > 0 && a.longestInOthers >= rows.MuchLonger*a.longest {
		return []Doubt{Doubtf(Partial, "line %d has a %s of %s, but is of another shape than the frames, whose longest is %s; "+
			"log every frame in one way, or give such lines another label if they are no frames",
			a.otherLine, strconv.Quote(a.plan.length.title()), clock.FormatDuration(a.longestInOthers), longest)}
	}
	return nil
}
