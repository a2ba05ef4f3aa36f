package clock

import (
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

// A Cast is what a scenario runs on a clock. Machines belong to the statement
// model, and the rest to aego.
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
}

// machineNames lists the machines and all those below them, parents first.
func machineNames(machines []Machine) []string {
	var names []string
	for _, m := range machines {
		names = append(names, m.Name)
		names = append(names, machineNames(m.Children)...)
	}
	return names
}

func (c Cast) size() int {
	return len(c.Systems) + len(c.Scripts) + len(c.Coroutines) + len(machineNames(c.Machines))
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

// requireMachine returns an error unless the cast has a machine of that name.
func (c Cast) requireMachine(name string) error {
	names := machineNames(c.Machines)
	switch {
	case slices.Contains(names, name):
		return nil
	case len(names) == 0:
		return fmt.Errorf("there is no machine %q; a scenario declares machines", name)
	}
	return fmt.Errorf("there is no machine %q; the machines are %s", name, strings.Join(names, ", "))
}

// Runs reports whether the model runs that kind of member: "system", "script",
// "coroutine" or "machine".
func (m *Model) Runs(role string) bool { return slices.Contains(m.roles, role) }

// Admits returns an error if the cast is too large, has a member of another model,
// or has a machine whose scale is out of range.
func (m *Model) Admits(c Cast) error {
	if n := c.size(); n > MaxCast {
		return fmt.Errorf("the scenario has %d members, but the limit is %d; split it", n, MaxCast)
	}
	for _, role := range c.roles() {
		if !m.Runs(role) {
			return fmt.Errorf("the %s model runs no %ss; they belong to the %s model", m.Name, role, Running(role).Name)
		}
	}
	return checkScales(c.Machines)
}

func checkScales(machines []Machine) error {
	for _, m := range machines {
		inRange := m.Scale >= 0 && m.Scale <= largestScale
		if !inRange {
			return fmt.Errorf("the machine %q has the scale %g; it must be from 0 to %.0f", m.Name, m.Scale, largestScale)
		}
		if err := checkScales(m.Children); err != nil {
			return err
		}
	}
	return nil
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
