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

// An eventForm is one kind of event that a model, or a machine, takes.
type eventForm struct {
	name  string
	value *valueForm // nil if it takes none
	lasts bool       // it sets a control, rather than acting once
	// mayOmitValue is set if it acts once when it is given no value.
	mayOmitValue bool
}

// A valueForm is one kind of value that follows an event's `=`.
type valueForm struct {
	placeholder string // stands for it in messages
	// read checks the event's Value, and returns its Number. It is nil for a name, which only the cast knows.
	read func(*Model, Event) (float64, error)
}

var (
	pauseForm  = eventForm{name: Pause, lasts: true}
	resumeForm = eventForm{name: Resume, lasts: true}
	scaleForm  = eventForm{name: Scale, value: scaleValue, lasts: true}

	scaleValue = &valueForm{placeholder: "X", read: readScale}
	countValue = &valueForm{placeholder: "N", read: readCount}
)

func (f eventForm) String() string {
	if f.value == nil {
		return f.name
	}
	if f.mayOmitValue {
		return f.name + "[=" + f.value.placeholder + "]"
	}
	return f.name + "=" + f.value.placeholder
}

func findForm(forms []eventForm, name string) (eventForm, bool) {
	i := slices.IndexFunc(forms, func(f eventForm) bool { return strings.EqualFold(f.name, name) })
	if i < 0 {
		return eventForm{}, false
	}
	return forms[i], true
}

func listForms(forms []eventForm) string {
	var texts []string
	for _, f := range forms {
		texts = append(texts, f.String())
	}
	return strings.Join(texts, ", ")
}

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
	for _, m := range Models() {
		if form, ok := findForm(m.events, e.Name); ok {
			return form.lasts
		}
	}
	form, ok := findForm(machineEvents, e.Name)
	return ok && form.lasts && (e.Value != "" || !form.mayOmitValue)
}

// EventNames lists the events that the model takes with that cast, without their values.
func (m *Model) EventNames(cast Cast) []string {
	var names []string
	for _, form := range m.events {
		names = append(names, form.name)
	}
	for _, machine := range allMachines(cast.Machines) {
		for _, form := range machineEvents {
			names = append(names, machine.Name+"."+form.name)
		}
	}
	return names
}

// ParseEvent reads one of the model's events. The error lists the valid ones.
func (m *Model) ParseEvent(text string, cast Cast) (Event, error) {
	name, value, hasValue := strings.Cut(text, "=")
	dot := strings.LastIndexByte(name, '.')
	if dot < 0 || !m.Runs(roleMachine) {
		return m.readEvent(Event{Name: name, Value: value}, hasValue, m.events, "the "+m.Name+" model")
	}
	e := Event{Target: name[:dot], Name: name[dot+1:], Value: value}
	machine, err := cast.findMachine(e.Target)
	if err != nil {
		return e, err
	}
	e, err = m.readEvent(e, hasValue, machineEvents, "a machine")
	if err == nil && e.Name == changeState && hasValue {
		err = machine.requireState(value)
	}
	return e, err
}

// readEvent holds an event as it was written to one of its owner's forms.
func (m *Model) readEvent(e Event, hasValue bool, forms []eventForm, owner string) (Event, error) {
	text := e.String()
	if hasValue && e.Value == "" {
		text += "="
	}
	form, ok := findForm(forms, e.Name)
	if !ok {
		return e, fmt.Errorf("%s has no event %q; its events are %s", owner, text, listForms(forms))
	}
	e.Name = form.name
	wantsValue := form.value != nil
	if hasValue != wantsValue && !form.mayOmitValue {
		return e, fmt.Errorf("the event %q must be written %s", text, form)
	}
	var err error
	if hasValue && form.value.read != nil {
		e.Number, err = form.value.read(m, e)
	}
	return e, err
}

// readNumber returns the event's value, which must be finite. It is never -0.
func readNumber(e Event) (float64, error) {
	x, err := strconv.ParseFloat(e.Value, 64)
	if err != nil || math.IsNaN(x) || math.IsInf(x, 0) {
		return 0, fmt.Errorf("%s needs a number, such as %[1]s=2, but has %q", e.Name, e.Value)
	}
	if x == 0 {
		return 0, nil
	}
	return x, nil
}

func readScale(m *Model, e Event) (float64, error) {
	x, err := readNumber(e)
	if err != nil {
		return 0, err
	}
	if x < m.minScale || x > m.maxScale {
		return 0, fmt.Errorf("the scale %s is outside the %s model's range, %.0f to %.0f", e.Value, m.Name, m.minScale, m.maxScale)
	}
	return x, nil
}

// largestCount leaves a float64 room to go on counting exactly.
const largestCount = 1e15

func readCount(_ *Model, e Event) (float64, error) {
	x, err := readNumber(e)
	if err != nil {
		return 0, err
	}
	if x < 0 || x > largestCount || x != math.Trunc(x) {
		return 0, fmt.Errorf("%s needs a whole number from 0 up, but has %s", e.Name, e.Value)
	}
	return x, nil
}
