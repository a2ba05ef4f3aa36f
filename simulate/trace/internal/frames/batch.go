package frames

// BatchSize is large enough that handing a batch to another core costs little.
const BatchSize = 1 << 14

// A Batch is a run of frames.
type Batch struct {
	Walls    []float64 // seconds
	Controls []Control // in order
	// Waiting is set if the batch ends because a live source has no more yet.
	Waiting bool
	// Loads are in order. Only frames that could be the worst of an episode have one.
	Loads []Load
	// Profile, if not nil, tells of each of Walls, and no other batch has frames. It must not be changed.
	Profile *Profile
}

// A Load is how long each side of the machine was busy with a frame, in seconds.
// A side that the capture does not give is 0.
type Load struct {
	Index                    int // of the frame in Walls
	CPU, GPU                 float64
	GameThread, RenderThread float64
}

// A Control is what a row says beside its frame time.
type Control struct {
	// Index is the frame in Walls that it precedes. It is len(Walls) if that
	// frame opens the next batch.
	Index  int
	Line   int64
	Events string // separated by spaces
	Scale  float64
	Paused bool

	HasScale, HasPaused bool
	// BeganRunning is set if the game was not yet paused when the frame began. The
	// clock may be paused for it all the same, but the player felt its length.
	BeganRunning bool

	// Frame, if not 0, is the number of the frame that it precedes. The engine's log and
	// a replay's own CSV give one, where frames are left out.
	Frame int64
	// Ended, if not nil, is how the frame that it precedes ended in the replay that wrote the
	// file. Only the CSV of the engine's trace gives one, as its accumulator did not start empty.
	Ended *Ending
}

// An Ending is what a replay's row says of its accumulator.
type Ending struct {
	GameDt float64 // seconds
	Owed   float64 // the steps that were run or dropped, and the part of one that was left
}

// A Profile is what the engine's own trace knows beside the length of its frames.
type Profile struct {
	Frames []ProfiledFrame
	// Refresh is the display's rate in Hz, if the frames wait for one; else 0.
	Refresh float64
	// IsHeadless is set if each frame ran the steps of 1/60 s, whatever time it took.
	IsHeadless bool
}

// A ProfiledFrame is one frame of the engine. Times are seconds.
type ProfiledFrame struct {
	Number int64 // the engine's
	// Steps is how many fixed steps ran during the frame, and NextSteps how many its
	// length brought due, which ran during the next. Each is -1 if the trace does not say.
	Steps, NextSteps int64
	StepTime         float64 // of Steps
	Wait             float64 // for vsync
	Rest             float64 // in other waits, as for a frame limiter
	Collections      int64   // the GC cycles that ended
	// Zones has one entry for each name, and leaves out the wait for vsync.
	Zones []Zone
	// Outside is the time in no zone. It is 0 if the frame has none, or has lost some.
	Outside float64
}

// A Zone is the time that a frame spent under one name, and not in a zone inside it.
type Zone struct {
	Name   string
	Time   float64
	InStep bool // it is part of a fixed step
}
