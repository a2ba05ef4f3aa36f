package frames

import "github.com/aego-tools/aego/simulate/trace/internal/rows"

// A Counter holds every row against the number that the file gives it. That should rise by one.
type Counter struct {
	Name string

	readings    int64 // since another capture began
	first, last int64
	afterHeader bool

	rows     int64
	missing  int64 // numbers that no row has
	repeated int64 // rows whose number has come before
	// The number before the first gap, and the first that is repeated.
	gapAfter, firstRepeated int64
}

// See takes the number of the next row, and reports whether another capture begins with it.
func (c *Counter) See(number int64) (isNewCapture bool) {
	switch {
	case c.readings == 0:
		c.first = number
	case number == c.last+1:
	case number > c.last:
		if c.missing == 0 {
			c.gapAfter = c.last
		}
		c.missing += number - c.last - 1
	case c.afterHeader, number < c.last && number <= max(c.first, 1):
		isNewCapture = true
		c.first = number
	default:
		if c.repeated == 0 {
			c.firstRepeated = number
		}
		c.repeated++
	}
	c.last = number
	c.afterHeader = false
	c.readings++
	c.rows++
	return isNewCapture
}

// seeInOrder is [Counter.See] for up to that many cells, which are width apart,
// as long as each holds just the next number. It returns how many did.
func (c *Counter) seeInOrder(cells []rows.Cell, width, most int) int {
	if c.readings == 0 {
		return 0
	}
	next := c.last + 1
	count := 0
	for count < most && cells[count*width].Is(next+int64(count)) {
		count++
	}
	c.last += int64(count)
	c.readings += int64(count)
	c.rows += int64(count)
	c.afterHeader = c.afterHeader && count == 0
	return count
}

// Restart says that another capture begins, with any number.
func (c *Counter) Restart() { c.readings = 0 }

// seeHeader is Restart, but for a log that repeats its header every row or two. There a number may still not be skipped.
func (c *Counter) seeHeader() {
	c.afterHeader = true
	if c.readings > 2 {
		c.Restart()
	}
}

// isNext reports whether a number follows the last one.
func (c *Counter) isNext(number int64) bool { return c.readings > 0 && number == c.last+1 }

// risesByOne reports whether it did so on every row.
func (c *Counter) risesByOne() bool { return c.rows > 1 && c.missing == 0 && c.repeated == 0 }

// Doubts speaks up for even one missing frame: a logger that leaves one out, or writes it in
// another way, most likely does so for a hitch. It takes the advice on how to record every frame.
func (c *Counter) Doubts(everyFrame string) []Doubt {
	var doubts []Doubt
	if c.missing > 0 {
		doubts = append(doubts, Doubtf(Sampled, "this log is sampled or has gaps: by %q it lacks %d of %d frames, the first after number %d; %s",
			c.Name, c.missing, c.rows-c.repeated+c.missing, c.gapAfter, everyFrame))
	}
	if c.repeated > 0 {
		doubts = append(doubts, Doubtf(OverClock, "%q repeats a number %s, first %d, so a frame is counted more than once; keep one row for each frame",
			c.Name, times(c.repeated), c.firstRepeated))
	}
	return doubts
}
