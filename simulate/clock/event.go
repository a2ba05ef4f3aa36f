package clock

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// An Event changes a clock between frames. It is written `[target.]name[=value]`.
type Event struct {
	Target string // a machine; empty for the clock itself
	Name   string
	Value  string  // as written
	Number float64 // Value, if it is a number
}

// The events that every model has.
const (
	Pause  = "pause"
	Resume = "resume"
	Scale  = "scale"
)

// ScaleTo returns the event that sets the time scale.
func ScaleTo(x float64) Event {
	return Event{Name: Scale, Value: strconv.FormatFloat(x, 'g', -1, 64), Number: x}
}

// String returns the event as it is written.
func (e Event) String() string {
	s := e.Name
	if e.Target != "" {
		s = e.Target + "." + s
	}
	if e.Value != "" {
		s += "=" + e.Value
	}
	return s
}

// Lasts reports whether the event sets a control, rather than acting once.
func (e Event) Lasts() bool {
	return slices.Contains([]string{Pause, Resume, Scale, "mode", "host-leave", "host-enter", "debug-pause", "debug-resume"}, e.Name)
}

// EventNames lists the events that the model takes with that cast, without their values.
func (m *Model) EventNames(cast Cast) []string {
	names := slices.Clone(m.events)
	for _, machine := range machineNames(cast.Machines) {
		for _, form := range machineEvents {
			names = append(names, machine+"."+form)
		}
	}
	for i, form := range names {
		names[i], _, _ = strings.Cut(form, "=")
	}
	return names
}

// ParseEvent reads one of the model's events. The error lists the valid ones.
func (m *Model) ParseEvent(text string, cast Cast) (Event, error) {
	var e Event
	var hasValue bool
	e.Name, e.Value, hasValue = strings.Cut(text, "=")
	forms, owner := m.events, "the "+m.Name+" model"
	if dot := strings.LastIndexByte(e.Name, '.'); dot >= 0 && slices.Contains(m.roles, "machine") {
		e.Target, e.Name = e.Name[:dot], e.Name[dot+1:]
		if err := cast.hasMachine(e.Target); err != nil {
			return e, err
		}
		forms, owner = machineEvents, "a machine"
	}
	e.Name = strings.ToLower(e.Name)
	i := slices.IndexFunc(forms, func(form string) bool { return form == e.Name || strings.HasPrefix(form, e.Name+"=") })
	if i < 0 {
		return e, fmt.Errorf("%s has no event %q; its events are %s", owner, text, strings.Join(forms, ", "))
	}
	if _, placeholder, wantsValue := strings.Cut(forms[i], "="); wantsValue != hasValue {
		return e, fmt.Errorf("the event %q must be written %s", text, forms[i])
	} else if wantsValue {
		return m.parseValue(e, placeholder)
	}
	return e, nil
}

func (m *Model) parseValue(e Event, placeholder string) (Event, error) {
	if placeholder == "M" {
		if e.Value != modeEvent && e.Value != modeElapsed {
			return e, fmt.Errorf("there is no mode %q; the modes are %s, %s", e.Value, modeEvent, modeElapsed)
		}
		return e, nil
	}
	x, err := strconv.ParseFloat(e.Value, 64)
	if x != 0 { // never -0
		e.Number = x
	}
	switch {
	case err != nil || math.IsNaN(x) || math.IsInf(x, 0):
		return e, fmt.Errorf("%s needs a number, such as %[1]s=2, but has %q", e.Name, e.Value)
	case placeholder == "N" && (x < 0 || x > 1e15 || x != math.Trunc(x)):
		return e, fmt.Errorf("%s needs a whole number from 0 up, but has %s", e.Name, e.Value)
	case placeholder == "X" && (x < m.minScale || x > m.maxScale):
		return e, fmt.Errorf("the scale %s is outside the %s model's range, %.0f to %.0f", e.Value, m.Name, m.minScale, m.maxScale)
	}
	return e, nil
}
