package clock

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// MaxCast is the most members that a cast may have. Each adds columns to every row.
const MaxCast = 256

// The kinds of cast member, by their names in a scenario file.
const (
	roleSystem    = "system"
	roleScript    = "script"
	roleCoroutine = "coroutine"
	roleMachine   = "machine"
)

// The values of System.Phase.
const (
	phaseUpdate = "update"
	phaseFixed  = "fixed"
)

// The values of System.Pause and Script.Pause.
const (
	pauseNormal     = "normal"
	pauseAlways     = "always"
	pauseWhenPaused = "whenPaused"
)

// A Cast is what a scenario runs on a clock. [Model.Runs] says which model runs what.
type Cast struct {
	Systems    []System
	Scripts    []Script
	Coroutines []Coroutine
	Machines   []Machine // the roots
}

// A System is an engine system.
type System struct {
	Name  string
	Phase string // update, fixed, input or render
	Pause string // normal, always or whenPaused
}

// A Script has an Update and a FixedUpdate.
type Script struct {
	Name  string
	Pause string // normal, always or whenPaused
}

// A Coroutine makes its yields one after another, from its Start frame.
type Coroutine struct {
	Name   string
	Start  int64
	Yields []Yield
}

// A Machine is a Statement state machine.
type Machine struct {
	Name         string
	Scale        float64
	InheritPause bool
	Hosted       bool // false if its parent's handler calls it
	Children     []Machine
	States       []State // the first is active at the start; none stands for one with no name
}

// MaxStates is the most states that a machine may have.
const MaxStates = 256

// A State is one of a machine's. It ends in the logical update in which its age reaches
// After, or its timer AfterTimer. Either may be 0, for never.
type State struct {
	Name              string
	After, AfterTimer int64
	Next              string // the state that follows its end
	StartsTimer       bool   // on entry
}

// stateNamed returns the index of a state, or -1.
func (m Machine) stateNamed(name string) int {
	return slices.IndexFunc(m.States, func(s State) bool { return s.Name == name })
}

// requireState returns an error unless the machine has a state of that name.
func (m Machine) requireState(name string) error {
	var names []string
	for _, s := range m.States {
		names = append(names, s.Name)
	}
	switch {
	case slices.Contains(names, name):
		return nil
	case len(names) == 0:
		return fmt.Errorf("the machine %q has no state %q; declare its states in the scenario", m.Name, name)
	}
	return fmt.Errorf("the machine %q has no state %q; its states are %s", m.Name, name, strings.Join(names, ", "))
}

// allMachines lists the machines and all those below them, parents first.
func allMachines(machines []Machine) []Machine {
	var all []Machine
	for _, m := range machines {
		all = append(all, m)
		all = append(all, allMachines(m.Children)...)
	}
	return all
}

func (c Cast) size() int {
	return len(c.Systems) + len(c.Scripts) + len(c.Coroutines) + len(allMachines(c.Machines))
}

// roles lists the kinds of member that the cast has.
func (c Cast) roles() []string {
	var roles []string
	add := func(role string, members int) {
		if members > 0 {
			roles = append(roles, role)
		}
	}
	add(roleSystem, len(c.Systems))
	add(roleScript, len(c.Scripts))
	add(roleCoroutine, len(c.Coroutines))
	add(roleMachine, len(c.Machines))
	return roles
}

// findMachine returns the machine of that name, or an error that lists them.
func (c Cast) findMachine(name string) (Machine, error) {
	var names []string
	for _, m := range allMachines(c.Machines) {
		if m.Name == name {
			return m, nil
		}
		names = append(names, m.Name)
	}
	if len(names) == 0 {
		return Machine{}, fmt.Errorf("there is no machine %q; a scenario declares machines", name)
	}
	return Machine{}, fmt.Errorf("there is no machine %q; the machines are %s", name, strings.Join(names, ", "))
}

// Runs reports whether the model runs that kind of member: "system", "script",
// "coroutine" or "machine".
func (m *Model) Runs(role string) bool { return slices.Contains(m.roles, role) }

// TakesMode reports whether the model has that phase of a system, or that pause mode.
// The empty text stands for the default.
func (m *Model) TakesMode(mode string) bool {
	return m.hasAllModes || slices.Contains([]string{"", phaseUpdate, phaseFixed, pauseNormal}, mode)
}

// Admits returns an error if the cast is too large, has a member or a mode of another model,
// or has a machine that cannot run.
func (m *Model) Admits(c Cast) error {
	if n := c.size(); n > MaxCast {
		return fmt.Errorf("the scenario has %d members, but the limit is %d; split it", n, MaxCast)
	}
	for _, role := range c.roles() {
		if !m.Runs(role) {
			return fmt.Errorf("the %s model runs no %ss; they belong to %s", m.Name, role, ModelsThatRun(role))
		}
	}
	var errs []error
	for _, system := range c.Systems {
		errs = append(errs, m.checkMode(system.Name, "phase", system.Phase), m.checkMode(system.Name, "pause", system.Pause))
	}
	for _, script := range c.Scripts {
		errs = append(errs, m.checkMode(script.Name, "pause", script.Pause))
	}
	for _, machine := range allMachines(c.Machines) {
		errs = append(errs, machine.check())
	}
	return cmp.Or(errs...)
}

func (m *Model) checkMode(member, setting, mode string) error {
	if m.TakesMode(mode) {
		return nil
	}
	return fmt.Errorf("%q has %s=%s, which belongs to the %s model and not to %s; remove it", member, setting, mode, Default().Name, m.Name)
}

func (m Machine) check() error {
	inRange := m.Scale >= 0 && m.Scale <= largestScale
	if !inRange {
		return fmt.Errorf("the machine %q has the scale %g; it must be from 0 to %.0f", m.Name, m.Scale, largestScale)
	}
	if len(m.States) > MaxStates {
		return fmt.Errorf("the machine %q has %d states, but the limit is %d; split it", m.Name, len(m.States), MaxStates)
	}
	for _, s := range m.States {
		if s.After <= 0 && s.AfterTimer <= 0 {
			continue
		}
		if err := m.requireState(s.Next); err != nil {
			return fmt.Errorf("the state %q ends, but cannot go on: %w", s.Name, err)
		}
	}
	return nil
}

// ModelsThatRun names those that run a kind of member, as in "the aego and wyrd models".
func ModelsThatRun(role string) string {
	var names []string
	for _, m := range Models() {
		if m.Runs(role) {
			names = append(names, m.Name)
		}
	}
	if len(names) == 1 {
		return "the " + names[0] + " model"
	}
	return "the " + strings.Join(names, " and ") + " models"
}

// Running returns the first model that runs that kind of member, as [Model.Runs]
// names them, or nil.
func Running(role string) *Model {
	for _, m := range Models() {
		if m.Runs(role) {
			return m
		}
	}
	return nil
}
