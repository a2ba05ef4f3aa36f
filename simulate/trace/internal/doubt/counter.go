package doubt

// A Counter is a column that numbers the frames. It should rise by one a row.
type Counter struct {
	Name string

	started     bool
	afterHeader bool
	number      int64 // its last reading
	row         int64 // the row of that

	rows     int64 // between readings that did not fall
	missing  int64 // numbers that no row has
	repeated int64 // rows that share a number
	gapAfter int64 // the number before the first gap
}

// See takes the number of a row. Rows count up by one, and may be passed over.
// Where the number falls, another capture has begun.
func (c *Counter) See(number, row int64) {
	isRestart := number < c.number || number == c.number && c.afterHeader
	c.afterHeader = false
	if c.started && !isRestart {
		rows := row - c.row
		surplus := number - c.number - rows
		if surplus > 0 && c.missing == 0 {
			c.gapAfter = c.number
		}
		c.rows += rows
		c.missing += max(surplus, 0)
		c.repeated += max(-surplus, 0)
	}
	c.started = true
	c.number = number
	c.row = row
}

// Falls reports whether a number is below the last, as where another session of the game begins.
func (c *Counter) Falls(number int64) bool { return c.started && number < c.number }

// SeeHeader says that a header has come. A log may write one before each row, so only a number that does not rise starts another capture.
func (c *Counter) SeeHeader() { c.afterHeader = true }

// Restart says that another capture may begin, with any number.
func (c *Counter) Restart() { c.started = false }

// judge doubts even one missing frame: a logger that leaves one out, or writes it
// in another way, most likely does so for a hitch.
func (c *Counter) judge(e Evidence) []Doubt {
	switch {
	case c == nil:
		return nil
	case c.missing > 0:
		return []Doubt{New(Sampled, "this log is sampled or has gaps: by %q it lacks %d of %d frames, the first after number %d; %s",
			c.Name, c.missing, c.rows-c.repeated+c.missing+1, c.gapAfter, e.howToRecord())}
	case c.repeated < c.rows && 10*c.repeated > c.rows: // one that never rises counts nothing
		return []Doubt{New(OverClock, "%d rows repeat a number of %q, so a frame has several rows and is counted several times; "+
			"keep one row for each frame", c.repeated, c.Name)}
	}
	return nil
}
