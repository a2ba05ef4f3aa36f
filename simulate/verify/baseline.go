package verify

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Version is that of the JSON of `aego verify`. Every later release reads it.
const Version = 1

// DefaultTolerance is the share by which a figure may be worse than the baseline's.
const DefaultTolerance = 0.1

const baselineLevel = 0.05 // of the test

// maxBaselineSize is enough for some 50,000 traces.
const maxBaselineSize = 64 << 20

// A Baseline is what an earlier run came to.
type Baseline struct {
	scenarios map[string][]storedTrace // by file
	args      map[string][]string      // of those that ran a program
}

type storedTrace struct {
	measurement
	isInDoubt bool
}

// These are the parts of the JSON that a comparison needs. A pointer is nil for a missing key.
type (
	reportJSON struct {
		Scenarios *[]scenarioJSON `json:"scenarios"`
	}
	scenarioJSON struct {
		File   string       `json:"file"`
		Traces *[]traceJSON `json:"traces"`
		Args   []string     `json:"args"`
	}
	traceJSON struct {
		File    string       `json:"file"`
		OK      bool         `json:"ok"`
		Summary *summaryJSON `json:"summary"`
		Doubts  []struct{}   `json:"doubts"`
	}
	summaryJSON struct {
		LostTime    *float64 `json:"lost_time"`
		WallTime    *float64 `json:"wall_time"`
		StutterRate *float64 `json:"stutter_rate"`
		Low1FPS     *float64 `json:"low_1_fps"`
		Stalls      *float64 `json:"stalls"`
		Frames      *float64 `json:"frames"`
		AvgFPS      *float64 `json:"avg_fps"`
		P50Dt       *float64 `json:"p50_dt"`
		// The first release wrote none of these.
		MeanFrame   *float64 `json:"mean_frame"`
		MedianFrame *float64 `json:"median_frame"`
		StallTime   *float64 `json:"stall_time"`
	}
)

// ReadBaseline reads what `aego verify --format json` wrote, in UTF-8 or, as
// PowerShell redirects it, in UTF-16. It refuses anything that it cannot wholly trust.
func ReadBaseline(r io.Reader) (*Baseline, error) {
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(r, unicode.BOMOverride(transform.Nop)), maxBaselineSize+1))
	if err != nil {
		return nil, err
	}
	if err := checkVersion(text); err != nil {
		return nil, err
	}
	var report reportJSON
	if err := json.Unmarshal(text, &report); err != nil {
		return nil, damageOf(text, err)
	}
	if report.Scenarios == nil {
		return nil, damaged(`it has no "scenarios"`)
	}
	b := &Baseline{scenarios: map[string][]storedTrace{}, args: map[string][]string{}}
	for i, scenario := range *report.Scenarios {
		if err := b.add(scenario); err != nil {
			return nil, damaged(fmt.Sprintf("scenario %d %v", i+1, err))
		}
	}
	return b, nil
}

const remake = "write it again with `aego verify -o FILE.json`"

func damaged(how string) error {
	return fmt.Errorf("this is no baseline, or a damaged one: %s; %s", how, remake)
}

// damageOf words an error of the JSON decoder, which names Go's types.
func damageOf(text []byte, err error) error {
	lineAt := func(offset int64) int { return 1 + bytes.Count(text[:min(offset, int64(len(text)))], []byte("\n")) }
	var syntax *json.SyntaxError
	var kind *json.UnmarshalTypeError
	switch {
	case errors.As(err, &syntax):
		return damaged(fmt.Sprintf("line %d: %v", lineAt(syntax.Offset), err))
	case errors.As(err, &kind):
		return damaged(fmt.Sprintf("line %d has a JSON %s where none belongs", lineAt(kind.Offset), kind.Value))
	}
	return damaged(err.Error())
}

// checkVersion comes first, since a later version may differ in anything else.
func checkVersion(text []byte) error {
	switch {
	case len(text) > maxBaselineSize:
		return damaged(fmt.Sprintf("it is over %d MiB", maxBaselineSize>>20))
	case len(bytes.TrimSpace(text)) == 0:
		return damaged("it is empty")
	}
	var head struct {
		Version int `json:"version"`
	}
	err := json.Unmarshal(text, &head)
	switch {
	case err != nil:
		return damageOf(text, err)
	case head.Version < 1:
		return damaged(`it has no "version" from 1 up`)
	case head.Version > Version:
		return fmt.Errorf("the baseline is of version %d, and this aego reads up to version %d; update aego, or %s", head.Version, Version, remake)
	}
	return nil
}

func (b *Baseline) add(scenario scenarioJSON) error {
	if scenario.File == "" || scenario.Traces == nil {
		return errors.New(`lacks its "file" or its "traces"`)
	}
	if _, isRepeated := b.scenarios[scenario.File]; isRepeated {
		return fmt.Errorf("is %s again", scenario.File)
	}
	var traces []storedTrace
	for i, t := range *scenario.Traces {
		if t.Summary == nil && !t.OK { // it was unreadable
			continue
		}
		s := t.Summary
		if s == nil || !isFigure(s.LostTime) || !isFigure(s.WallTime) || !isFigure(s.StutterRate) || !isFigure(s.Low1FPS) || !isFigure(s.Stalls) {
			return fmt.Errorf("has a trace, number %d, whose summary lacks lost_time, wall_time, stutter_rate, low_1_fps or stalls", i+1)
		}
		traces = append(traces, storedTrace{measurement: measurement{Figures: s.figures(), file: t.File}, isInDoubt: len(t.Doubts) > 0})
	}
	b.scenarios[scenario.File] = traces
	b.args[scenario.File] = scenario.Args
	return nil
}

func isFigure(x *float64) bool { return x != nil && *x >= 0 }

func (s *summaryJSON) figures() Figures {
	f := Figures{LostShare: shareOf(*s.LostTime, *s.WallTime)}
	for name, x := range map[Figure]*float64{
		MeanFrame: s.MeanFrame, MedianFrame: s.MedianFrame, AvgFPS: s.AvgFPS, P50Dt: s.P50Dt, Low1FPS: s.Low1FPS,
		StutterRate: s.StutterRate, StallTime: s.StallTime, Stalls: s.Stalls, Frames: s.Frames, WallTime: s.WallTime,
	} {
		if isFigure(x) {
			f[name] = *x
		}
	}
	if s.MeanFrame == nil { // its spikes were counted by another rule
		delete(f, StutterRate)
	}
	return f
}

// runsOf returns a scenario's stored traces, without those in doubt unless doubts are allowed.
func (b *Baseline) runsOf(file string, allowsDoubts bool) side {
	var runs side
	for _, t := range b.scenarios[file] {
		if allowsDoubts || !t.isInDoubt {
			runs = append(runs, t.measurement)
		}
	}
	return runs
}

// The reasons why a baseline has no figures for a scenario.
var (
	errNotInBaseline = errors.New("it is not in the baseline")
	errNotMeasured   = errors.New("the baseline could not measure it")
)

// HoldTo compares each scenario that has figures on both sides. The tolerance is for those that
// give none of their own. If there is no scenario to compare, it sets r.Err.
func (r *Report) HoldTo(b *Baseline, tolerance float64) {
	gone := maps.Clone(b.scenarios)
	for _, s := range r.Scenarios {
		delete(gone, s.File)
	}
	r.Gone = slices.Sorted(maps.Keys(gone))
	isAnyShared := false
	for i := range r.Scenarios {
		s := &r.Scenarios[i]
		change := s.judged()
		if _, isKnown := b.scenarios[s.File]; !isKnown && !r.findOldName(s, b) {
			s.BaseErr = errNotInBaseline
			continue
		}
		base := b.runsOf(cmp.Or(s.RenamedFrom, s.File), s.Budget.AllowDoubts)
		if base == nil {
			s.BaseErr = errNotMeasured
			continue
		}
		isAnyShared = true
		if change == nil {
			continue
		}
		by := rule{tolerance: s.toleranceOr(tolerance), level: baselineLevel}
		s.Comparison = by.compare(base, change)
		if s.Play == nil {
			by.compareFiles(s.Comparison, base, change)
		}
	}
	if !isAnyShared {
		r.Err = errors.Join(r.Err, errors.New("the baseline has figures for none of these scenarios, so nothing was compared; "+
			"make it from the same paths of the same repository"))
	}
}

// findOldName takes a scenario for one that is gone and had the same traces or arguments, and reports whether there is such a one.
func (r *Report) findOldName(s *ScenarioResult, b *Baseline) bool {
	runs := s.judged()
	i := slices.IndexFunc(r.Gone, func(file string) bool {
		if s.Play != nil { // all runs have the same names
			return b.args[file] != nil && slices.Equal(b.args[file], s.Play.Args)
		}
		return runs.hasSameFiles(b.runsOf(file, s.Budget.AllowDoubts))
	})
	if i < 0 || runs == nil {
		return false
	}
	s.RenamedFrom = r.Gone[i]
	r.Gone = slices.Delete(r.Gone, i, i+1)
	return true
}
