package clock

import (
	"errors"
	"fmt"
	"strings"
)

// Models lists every model, starting with [Default].
func Models() []*Model {
	return []*Model{
		&aegoModel,
		&unityModel,
		&wyrdModel,
		&statementModel,
	}
}

// Default returns the model that runs when none is named: the Aego engine's.
func Default() *Model { return &aegoModel }

// Lookup returns the model of that name.
func Lookup(name string) (*Model, error) {
	var names []string
	for _, m := range Models() {
		if m.Name == name {
			return m, nil
		}
		names = append(names, m.Name)
	}
	return nil, fmt.Errorf("there is no model %q; the models are %s", name, strings.Join(names, ", "))
}

// A Model is one engine's way of keeping time.
type Model struct {
	Name  string
	Title string // as a sentence names it
	// Headings are the engine's own names for columns of a row, in its own order.
	Headings []Heading
	// ReadsProject is set if the model takes its settings from the `engine`
	// section of a project file.
	ReadsProject bool
	// Tunable is set if package tune can search the model's settings.
	Tunable bool

	// These are sentences of advice that hold for this engine alone. Each may be empty.

	// OnUnevenSteps says how to draw smoothly when frames run different numbers of steps.
	OnUnevenSteps string
	// OnRateChange says what else changes with the step rate.
	OnRateChange string
	// OnSlowFrames says how to keep time at a low frame rate, where steps follow the frames.
	OnSlowFrames string
	// OnFastFrames says why a high frame rate speeds the game up, where steps follow the frames. It is a clause.
	OnFastFrames string

	start              func(Settings, Cast) (Clock, error)
	events             []eventForm
	minScale, maxScale float64  // the range of the scale event
	roles              []string // the kinds of cast member that it runs
	hasAllModes        bool     // its members have pause modes, and its systems every phase
}

// A Heading is an engine's name for a column.
type Heading struct{ Column, Title string }

// Settings gives a model its valid settings by name, as the values of package schema do.
// [Model.New] fails if one is missing.
type Settings interface {
	Has(name string) bool
	Number(name string) float64
	Bool(name string) bool
	Text(name string) string
}

// largestScale bounds the time scale where an engine does not. It keeps sums finite.
const largestScale = 1e6

// IsDefault reports whether m is the model that [Default] returns.
func (m *Model) IsDefault() bool { return m == Default() }

// New starts a clock at time zero. It fails if settings are missing or contradict
// each other, or if the cast belongs to another model.
func (m *Model) New(s Settings, cast Cast) (Clock, error) {
	if m == nil || m.start == nil {
		return nil, errors.New("the model has no clock; take one from clock.Default, clock.Lookup or clock.Models")
	}
	if s == nil {
		return nil, fmt.Errorf("the %s model was given no settings; pass schema.ModelValues(%[1]q, nil) for its defaults", m.Name)
	}
	if err := m.Admits(cast); err != nil {
		return nil, err
	}
	settings := &checkedSettings{source: s}
	c, err := m.start(settings, cast)
	if settings.missing != "" { // it comes first, as it may be the cause of err
		return nil, fmt.Errorf("the %s model reads the setting %s, which the settings given to it lack; "+
			"they must come from schema.ModelValues(%[1]q, ...)", m.Name, settings.missing)
	}
	if err != nil {
		return nil, err
	}
	if err := m.checkLimits(c.Limits(), settings); err != nil {
		return nil, err
	}
	return c, nil
}

// checkLimits refuses limits that no clock can run with, and those that name a
// setting which advice could not look up.
func (m *Model) checkLimits(l Limits, settings *checkedSettings) error {
	for _, name := range []string{l.StepSetting, l.DeltaSetting, l.StepsSetting} {
		if name != "" && !settings.Has(name) {
			return fmt.Errorf("the limits of the %s model name the setting %s, which it does not have", m.Name, name)
		}
	}
	// NaN fails each of these comparisons.
	hasStep := l.Step > 0 && l.Step <= MaxDuration
	hasMaxDelta := l.MaxDelta >= 0 && l.MaxDelta <= MaxDuration
	var invalid string
	switch {
	case !hasStep:
		invalid = l.StepSetting
	case !hasMaxDelta:
		invalid = l.DeltaSetting
	case l.MaxSteps < 0:
		invalid = l.StepsSetting
	default:
		return nil
	}
	return fmt.Errorf("the %s model cannot run with %s=%g; give it a value in its range", m.Name, invalid, settings.Number(invalid))
}

// checkedSettings gives a zero for a setting that the source lacks, and notes its name.
type checkedSettings struct {
	source  Settings
	missing string // the first
}

func (s *checkedSettings) Has(name string) bool {
	has := s.source.Has(name)
	if !has && s.missing == "" {
		s.missing = name
	}
	return has
}

func (s *checkedSettings) Number(name string) float64 {
	if !s.Has(name) {
		return 0
	}
	return s.source.Number(name)
}

func (s *checkedSettings) Bool(name string) bool {
	return s.Has(name) && s.source.Bool(name)
}

func (s *checkedSettings) Text(name string) string {
	if !s.Has(name) {
		return ""
	}
	return s.source.Text(name)
}
