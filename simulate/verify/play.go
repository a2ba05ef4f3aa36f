package verify

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/aego-tools/aego/simulate"
	"github.com/aego-tools/aego/simulate/trace"
)

// A Play is how to run a game for a scenario's frames.
type Play struct {
	// Args are given to the program as they are. In one, {trace} is a fresh file for it to
	// write. With none of those, what it prints is the trace.
	Args    []string
	Dir     string        // where it runs
	Timeout time.Duration // of one run; 0 is [DefaultTimeout]
	Options trace.Options
}

func (p *Play) timeout() time.Duration { return cmp.Or(p.Timeout, DefaultTimeout) }

// A Turn is a run that is about to start.
type Turn struct {
	Scenario string // its Path
	IsBase   bool
	// Number is 0 for the run that does not count. The runs are next judged after Planned of each program.
	Number, Planned int
}

// With a base program, a figure may be worse by AgainstTolerance. The test is stricter than
// for a stored baseline, because it is made after each of againstLooks runs.
const (
	AgainstTolerance = 0.05
	againstLevel     = 0.01
)

var againstLooks = []int{5, 10, 20, 40}

// A match is the runs of one scenario.
type match struct {
	Gate
	scenario Scenario
	result   *ScenarioResult
	base     side
	// spare is how many more runs of the base may fail. Each one that does not fail adds one.
	spare int
}

// play runs the game, in turns with its base, until the runs settle the scenario.
func (g Gate) play(ctx context.Context, scenario Scenario, result *ScenarioResult) {
	m := &match{Gate: g, scenario: scenario, result: result, spare: 1}
	looks := againstLooks
	if g.Runs > 0 {
		looks = []int{g.Runs}
	}
	defer result.forgiveRareBreaches()
	number := 0
	for _, planned := range looks {
		for ; number <= planned; number++ {
			if !m.round(ctx, number, planned) {
				return
			}
		}
		if m.Base == nil || m.look() {
			return
		}
	}
}

// round runs each program once, and reports whether to go on. Which goes first
// alternates, so that a machine that drifts slows both alike.
func (m *match) round(ctx context.Context, number, planned int) bool {
	order := []bool{true, false}
	if number%2 == 0 {
		slices.Reverse(order)
	}
	for _, isBase := range order {
		turn := Turn{Scenario: m.scenario.Path, IsBase: isBase, Number: number, Planned: planned}
		if isBase {
			m.runBase(ctx, turn)
			continue
		}
		run := m.runOnce(ctx, turn)
		if number > 0 || run.Err != nil {
			m.result.Traces = append(m.result.Traces, run)
		}
		if run.Err != nil {
			return false
		}
	}
	return ctx.Err() == nil
}

// runBase makes a run of the base again if it fails, so that a flaky base is still compared. If most
// of its runs fail, the scenario is held to its budget alone.
func (m *match) runBase(ctx context.Context, turn Turn) {
	for m.Base != nil {
		run := m.runOnce(ctx, turn)
		err := run.Err
		if len(run.Doubts) > 0 && !m.scenario.Budget.AllowDoubts {
			err = errors.New("its trace is in doubt: " + run.Doubts[0].Message)
		}
		if err == nil {
			m.spare++
			if turn.Number > 0 {
				m.base = append(m.base, measurement{Figures: figuresOf(run.Summary), path: run.Path})
			}
			return
		}
		m.spare--
		if m.spare < 0 {
			m.result.BaseErr = err
			m.result.Comparison = nil
			m.Base = nil
		}
	}
}

// look compares the runs so far, and reports whether that settles the scenario.
func (m *match) look() bool {
	change := m.result.judged()
	if len(change) < len(m.result.Traces) { // more runs settle no doubt
		m.result.Comparison = nil
		return true
	}
	r := rule{tolerance: m.scenario.toleranceOr(AgainstTolerance), level: againstLevel}
	c := r.compare(m.base, change)
	m.result.Comparison = c
	before, after := m.base.sample(MeanFrame), change.sample(MeanFrame)
	c.BasePath = m.base.typical(MeanFrame).path
	c.Hidden = after.mostHidden(before, r.level)
	isFastEnough, _ := before.raised(r.tolerance, 0).exceeds(after, r.level)
	hasOutliers := slices.ContainsFunc(c.Changes, func(found Change) bool { return found.Outliers > 0 })
	return c.IsWorse() || isFastEnough && !c.IsTooNoisy && !hasOutliers
}

// runOnce runs a program and replays its trace, with nothing else going on.
func (m *match) runOnce(ctx context.Context, turn Turn) TraceResult {
	if m.OnTurn != nil {
		m.OnTurn(turn)
	}
	name := fmt.Sprintf("run %d", turn.Number)
	if turn.Number == 0 {
		name = "the warm-up run"
	}
	folder, err := os.MkdirTemp("", "aego-run-")
	if err != nil {
		return failedRun(name, "", err)
	}
	defer func() { _ = os.RemoveAll(folder) }() // a file that is left harms no result
	program, scenario := m.Program, m.scenario
	if turn.IsBase {
		program = m.Base
		scenario.Budget = simulate.Budget{} // which has doubts of its own
	}
	path, err := program.run(ctx, scenario.Play, folder)
	kept := ""
	if info, statErr := os.Stat(path); statErr == nil && info.Mode().IsRegular() {
		var keepErr error
		kept, keepErr = m.keep(path, turn)
		err = cmp.Or(err, keepErr)
	} else if err == nil {
		err = fmt.Errorf("%s wrote no file at %s; give that to the flag that names its log, as in \"--log\", \"%[2]s\"", program.Name, tracePlaceholder)
	}
	if err != nil {
		return failedRun(name, kept, err)
	}
	options := scenario.Play.Options
	options.Name = name
	input := File(path, options)
	input.Path = kept
	return judge(scenario, input)
}

func failedRun(name, kept string, err error) TraceResult {
	run := TraceResult{File: name, Path: kept, Status: Unjudged, Err: err}
	if _, isCrash := errors.AsType[*Crash](err); isCrash {
		run.Status = Failed
	}
	return run
}

// keep copies a trace into the folder Keep, if there is one, under a name that is not yet in use.
func (m *match) keep(path string, turn Turn) (kept string, err error) {
	if m.Keep == "" {
		return "", nil
	}
	stem, _, _ := strings.Cut(filepath.Base(m.scenario.File), ".")
	switch {
	case turn.IsBase:
		stem += "-base"
	case m.Base != nil || m.result.BaseErr != nil:
		stem += "-change"
	}
	if turn.Number == 0 {
		stem += "-warm-up"
	}
	err = os.MkdirAll(m.Keep, 0o777)
	for number := max(turn.Number, 1); err == nil; number++ {
		kept = filepath.Join(m.Keep, fmt.Sprintf("%s-%d.log", stem, number))
		err = copyToNew(path, kept)
		if err == nil {
			return kept, nil
		}
		if errors.Is(err, fs.ErrExist) {
			err = nil
		}
	}
	return "", fmt.Errorf("cannot keep the trace: %w; give --keep a folder that you may write to", err)
}

func copyToNew(from, to string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	target, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = io.Copy(target, source)
	return errors.Join(err, target.Close())
}

// forgiveRareBreaches passes a run that breaks only limits which most runs keep.
func (s *ScenarioResult) forgiveRareBreaches() {
	broken := s.BrokenLimits()
	for i := range s.Traces {
		t := &s.Traces[i]
		if t.Status == Failed && t.Err == nil && !slices.ContainsFunc(broken, t.breaks) {
			t.Status = statusOfDoubts(t.Doubts, s.Budget)
		}
	}
}
