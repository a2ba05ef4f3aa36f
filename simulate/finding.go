package simulate

import (
	"cmp"
	"slices"

	"github.com/aego-tools/aego/simulate/clock"
)

// The severities of a [Finding].
const (
	Problem = "problem" // the player felt it
	Note    = "note"    // it says how steps line up with frames
)

// A Finding sums up the episodes of one kind, or says how steps line up with frames.
type Finding struct {
	Kind     string  // one of [FindingKinds]
	Frames   []int64 // the first 20
	Severity string  // [Problem] or [Note]
	// Account says what happened, and Advice, which may be empty, what to do.
	Account, Advice string
	// Set holds the settings that it advises. At most one finding of a run has any.
	Set map[string]float64

	cost     float64 // of its episodes, by which findings are ranked
	stepCost float64 // in its frames
	// takesCap is set if a higher step cap would help its frames, and isCuredByCap
	// if that alone would bring them to full speed.
	takesCap, isCuredByCap bool
}

// String returns the account and then the advice.
func (f Finding) String() string { return sentences(f.Account, f.Advice) }

// A FindingKind documents one kind of [Finding].
type FindingKind struct {
	Name, Severity  string
	Summary, Detail string
	Example         []string // arguments of the simulate command that give it

	// detect returns the account and the advice, if the evidence shows this kind.
	detect func(*evidence) (Finding, bool)
}

// FindingKinds lists every kind, the problems first. All of those but [WrongSpeed] are kinds of [Episode] too.
func FindingKinds() []FindingKind {
	return []FindingKind{hitchFinding, stutterFinding, slowFinding, spiralFinding, lowFPSFinding, speedFinding, beatFinding, jitterFinding, unevenFinding, steplessFinding}
}

// evidence is what a replay showed, from which the findings are made.
type evidence struct {
	model         *clock.Model
	summary       *Summary
	onUnevenSteps func() string // see Config
	// limits are those at the end of the replay or, while a problem is worded, in its worst frame.
	limits    clock.Limits
	history   limitHistory
	overloads overloads
	capture   *engineTrace // nil unless the trace is the engine's own
	// isTimed is set if the trace is so long that frames are named with their time.
	isTimed        bool
	hasGivenTarget bool
	totals         map[string]*episodeTotal // by kind

	rhythm rhythmKind
	tally  rhythmTally

	stepCost float64 // as it was given; else 0
	// catchUpCost is the most that a step was measured to cost where dropped ticks would run; else 0.
	catchUpCost float64
	refresh     float64 // the rate of the display that frames wait for; else 0
	dropped     int64
	// advisedCap is the lowest step cap that would run the dropped ticks; 0 if there is none to advise.
	advisedCap int64
	// capWouldHarm is set if the steps that advisedCap adds would cost the player more than they give.
	capWouldHarm bool
}

// causeOf returns what the capture knows of an episode's worst frame, or nil.
func (e *evidence) causeOf(episode *Episode) *Cause {
	if e.capture != nil {
		return e.capture.causeOf(episode.WorstFrame, episode.Kind == Spiral)
	}
	return causeOfLoad(episode.worst.load, episode.WorstDt)
}

// stepCostBetween returns what a step cost in the frames from first to last, or 0 if that is not known.
func (e *evidence) stepCostBetween(first, last int64) float64 {
	if e.capture.hasCosts() {
		return e.capture.costs.median(first, last)
	}
	return e.stepCost
}

// complete gives an episode what the capture knows about it.
func (e *evidence) complete(episode *Episode) {
	episode.Cause = e.causeOf(episode)
	episode.Speed = e.speedOf(episode.sums)
	episode.StepCost = e.stepCostBetween(episode.FirstFrame, episode.LastFrame)
	if e.capture != nil {
		episode.FirstEngineFrame = e.capture.engineFrame(episode.FirstFrame)
		episode.LastEngineFrame = e.capture.engineFrame(episode.LastFrame)
		episode.WorstEngineFrame = e.capture.engineFrame(episode.WorstFrame)
	}
}

// findingsOf returns the problems, costliest first, and then at most one note.
func findingsOf(e *evidence) []Finding {
	var findings []Finding
	for _, kind := range FindingKinds() {
		if f, ok := kind.detect(e); ok {
			f.Kind = kind.Name
			f.Severity = kind.Severity
			findings = append(findings, f)
		}
	}
	slices.SortStableFunc(findings, func(a, b Finding) int { return cmp.Compare(b.cost, a.cost) })
	adviseCap(findings, e)
	return findings
}

// ofEpisodes returns the detector of a kind of episode, from the function that words its finding.
func ofEpisodes(kind string, word func(*evidence, *episodeTotal) Finding) func(*evidence) (Finding, bool) {
	return func(e *evidence) (Finding, bool) {
		total := e.totals[kind]
		if total == nil {
			return Finding{}, false
		}
		then := *e
		then.limits = e.history.at(total.costliest.WorstFrame)
		f := then.wordWithMachines(total, word)
		f.Frames = total.listed
		f.cost = total.cost
		f.stepCost = e.stepCostIn(total)
		return f, true
	}
}

// ofRhythms returns the detector of a note, from the function that words its account.
func ofRhythms(word func(*evidence) string, rhythms ...rhythmKind) func(*evidence) (Finding, bool) {
	return func(e *evidence) (Finding, bool) {
		if !slices.Contains(rhythms, e.rhythm) {
			return Finding{}, false
		}
		f := Finding{Account: word(e), Advice: e.model.OnUnevenSteps}
		if e.onUnevenSteps != nil {
			f.Advice = e.onUnevenSteps()
		}
		f.Frames = e.tally.listed
		f.cost = -1 // after every problem
		return f, true
	}
}
