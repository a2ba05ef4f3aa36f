package workspace

import (
	"fmt"
	"slices"
	"strings"

	"github.com/aego-tools/aego/schema"
	"github.com/aego-tools/aego/simulate/clock"
)

// An AssignmentError is a KEY=VALUE that a model does not take.
type AssignmentError struct {
	Assignment string
	Reason     error
}

func (e *AssignmentError) Error() string { return e.Assignment + ": " + e.Reason.Error() }

// Settings returns a model's settings: those of the project, which may be nil,
// with each KEY=VALUE applied. The warnings are about values that may not be
// what was meant. The error is an [AssignmentError].
func Settings(model *clock.Model, project *Document, assignments []string) (settings *schema.Values, warnings []string, err error) {
	var root *schema.Values
	if project != nil {
		root = project.Values()
	}
	settings = schema.ModelValues(model.Name, root)
	for _, assignment := range assignments {
		warning, err := assign(model, settings, assignment)
		if err != nil {
			return nil, warnings, &AssignmentError{Assignment: assignment, Reason: err}
		}
		if warning != "" {
			warnings = append(warnings, assignment+": "+warning)
		}
	}
	return settings, warnings, nil
}

func assign(model *clock.Model, settings *schema.Values, assignment string) (warning string, err error) {
	key, value, ok := strings.Cut(assignment, "=")
	if !ok {
		names := strings.Join(settings.Section.SettingNames(), ", ")
		return "", fmt.Errorf("write it as KEY=VALUE; the settings of %s are %s", model.Name, names)
	}
	warning, err = settings.Set(strings.TrimSpace(key), strings.TrimSpace(value))
	if err != nil {
		return "", fmt.Errorf("%w%s", err, otherModelHint(model, key))
	}
	return warning, nil
}

// otherModelHint says which other model has a setting of that name, if one does.
func otherModelHint(model *clock.Model, key string) string {
	for _, other := range clock.Models() {
		if other != model && slices.Contains(schema.Model(other.Name).SettingNames(), key) {
			return fmt.Sprintf(" (%s belongs to the %s model)", key, other.Name)
		}
	}
	return ""
}
