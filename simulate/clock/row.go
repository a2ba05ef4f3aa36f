package clock

// A Row is one frame as a clock saw it. Times are seconds, and totals are as of
// the frame's end.
type Row struct {
	Frame int64 // from 1
	// Start is when the frame began, from the start of the trace, whatever was
	// left out. A clock does not know it; a replay fills it in.
	Start float64

	WallDt, WallTime float64 // the frame as it happened
	RealDt, RealTime float64 // the engine's real clock
	GameDt, GameTime float64 // the scaled, pausable clock

	Steps     int64 // fixed steps run in this frame
	Tick      int64 // their total
	FixedTime float64
	Dropped   int64   // steps dropped in this frame
	Alpha     float64 // how far the accumulator is into the next step

	Scale  float64
	Paused bool
	// BeganRunning is set, by a replay of the engine's trace or log, if the game paused only after this frame began.
	BeganRunning bool
	Update       bool    // whether Update ran
	Events       []Event // applied before this frame

	Pace    float64 // how fast the steps are meant to run: 1 at full speed, 0 while paused
	Clamped float64 // the time that the delta limit cut off this frame
	Lost    float64 // the simulation time of this frame that never ran

	// A replay of the engine's own trace fills these in: the engine's number for the
	// frame, and the steps that it ran for this row, or -1 if the trace does not say.
	EngineFrame, RecordedSteps int64

	// Overload is set if a machine of the cast dropped updates: the one whose scale is furthest
	// too high, or else the one that was owed most.
	Overload Overload

	Extra []Cell // described by the clock's Columns
}

// An Overload is a machine that was owed more updates in a call than one may take.
type Overload struct {
	Machine string  // empty for none
	Owed    int64   // in one call
	Pace    float64 // how fast it is meant to run
	Scale   float64 // its own part of that
	// IsByScale is set if its scale alone owes so many, so that no frame rate would help.
	IsByScale bool
}

// IsIdle reports whether the game was paused throughout the frame. No rate, spike or budget counts such a frame.
func (r *Row) IsIdle() bool { return r.Paused && !r.BeganRunning }

// Troubled reports whether a limit took anything from the frame.
func (r *Row) Troubled() bool { return r.Clamped > 0 || r.Dropped > 0 || r.Lost > 0 }

// CopyTo makes dst a deep copy of the row, in the space that dst already has.
func (r *Row) CopyTo(dst *Row) {
	events := dst.Events[:0]
	extra := dst.Extra[:0]
	*dst = *r
	dst.Events = events
	dst.Extra = extra
	dst.Events = append(dst.Events, r.Events...)
	dst.Extra = append(dst.Extra, r.Extra...)
}

// A Column describes one of the values that a model or its cast adds to a row.
type Column struct {
	Owner string // the member of the cast; empty for the model's own
	Field string
	Kind  Kind
}

// Name returns the column's name in CSV and JSON, such as "Physics.runs".
func (c Column) Name() string {
	if c.Owner == "" {
		return c.Field
	}
	return c.Owner + "." + c.Field
}

// Kind says how to read a [Cell].
type Kind int

// The kinds of column.
const (
	Count   Kind = iota // a whole Number
	Seconds             // a Number
	Amount              // a Number
	Flag                // Number is 1 or 0
	Words               // Text
)

// A Cell is a value in an added column.
type Cell struct {
	Number float64
	Text   string
}

// begin starts the next frame. The totals carry over, and the counts start at 0.
func (r *Row) begin(frame int64, wall float64, c controls) {
	r.Frame = frame
	r.WallDt = wall
	r.WallTime += wall
	r.Scale = c.scale
	r.Paused = c.paused
	r.Pace = c.scale
	if c.paused {
		r.Pace = 0
	}
	r.Steps = 0
	r.Dropped = 0
	r.GameDt = 0
	r.Clamped = 0
	r.Lost = 0
}

// smallestLoss is the least time that counts as lost, in seconds. Less is rounding.
const smallestLoss = 1e-6

// lose records the frame's lost time.
func (r *Row) lose(seconds float64) {
	if seconds >= smallestLoss {
		r.Lost = seconds
	}
}

func oneIf(b bool) float64 {
	if b {
		return 1
	}
	return 0
}
