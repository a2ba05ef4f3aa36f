package clock

import (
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
	// Tunable is set if simulate.Tune can search the model's settings.
	Tunable bool

	start              func(Settings, Cast) (Clock, error)
	events             []eventForm
	minScale, maxScale float64  // the range of the scale event
	roles              []string // the kinds of cast member that it runs
}

// A Heading is an engine's name for a column.
type Heading struct{ Column, Title string }

// Settings gives a model its valid settings by name.
type Settings interface {
	Number(name string) float64
	Bool(name string) bool
	Text(name string) string
}

// largestScale bounds the time scale where an engine does not. It keeps sums finite.
const largestScale = 1e6

// IsDefault reports whether m is the model that [Default] returns.
func (m *Model) IsDefault() bool { return m == Default() }

// New starts a clock at time zero. It fails if settings contradict each other,
// or if the cast belongs to another model.
func (m *Model) New(s Settings, cast Cast) (Clock, error) {
	if err := m.Admits(cast); err != nil {
		return nil, err
	}
	return m.start(s, cast)
}
