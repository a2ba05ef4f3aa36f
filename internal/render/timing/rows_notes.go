package timing

import (
	"fmt"
	"math"
	"strings"

	"github.com/aego-tools/aego/internal/term"
	"github.com/aego-tools/aego/internal/words"
	"github.com/aego-tools/aego/simulate/clock"
)

// Place names a place in a trace: as on a stopwatch if the trace is timed, and else in seconds.
func Place(seconds float64, timed bool) string {
	if timed {
		return clock.FormatTime(seconds)
	}
	return term.Significant(math.Round(seconds*1e3)/1e3, 6) + " s"
}

// Trouble names what the limits did to a frame, or returns "".
func Trouble(row *clock.Row) string {
	switch {
	case row.Clamped > 0 && row.Dropped > 0:
		return "clamped, dropped"
	case row.Clamped > 0:
		return "clamped"
	case row.Dropped > 0:
		return "dropped"
	case row.Lost > 0: // the model loses time at its step cap without counting ticks
		return "capped"
	}
	return ""
}

// Controls returns a frame's events or, for a paused frame that has none, "paused".
func Controls(row *clock.Row) string {
	if len(row.Events) == 0 && row.Paused {
		return "paused"
	}
	return string(AppendEvents(nil, row.Events))
}

// AppendEvents appends events as they are written, with spaces between them.
// Unlike [clock.Event.String], it allocates nothing.
func AppendEvents(out []byte, events []clock.Event) []byte {
	for i, event := range events {
		if i > 0 {
			out = append(out, ' ')
		}
		if event.Target != "" {
			out = append(out, event.Target...)
			out = append(out, '.')
		}
		out = append(out, event.Name...)
		if event.Value != "" {
			out = append(out, '=')
			out = append(out, event.Value...)
		}
	}
	return out
}

// Explain says in words what the limits did to a troubled frame.
func Explain(row *clock.Row, limits clock.Limits) string {
	length := clock.FormatDuration(row.WallDt) + " frame"
	if row.Scale != 1 && !row.Paused {
		scaled := clock.FormatDuration(row.WallDt * row.Scale)
		length += fmt.Sprintf(", %s at scale %s", scaled, term.Significant(row.Scale, 4))
	}
	var effects []string
	if row.Clamped > 0 {
		effects = append(effects, fmt.Sprintf("cut to %s by %s", clock.FormatDuration(limits.MaxDelta), limits.DeltaSetting))
	}
	effects = append(effects, explainSteps(row, limits))
	return length + ": " + strings.Join(effects, "; ")
}

func explainSteps(row *clock.Row, limits clock.Limits) string {
	ran := words.Plural(row.Steps, "step") + " run"
	switch {
	case row.Strain.Machine != "": // the steps are the first root's, which may not be the one that met the cap
		return fmt.Sprintf("%s was owed %d in a call (%s); %s dropped in all",
			term.Clean(row.Strain.Machine), row.Strain.Owed, limits.StepsSetting, term.Grouped(row.Dropped))
	case row.Dropped > 0:
		return fmt.Sprintf("%s (%s), %s dropped", ran, limits.StepsSetting, term.Grouped(row.Dropped))
	case row.Clamped == 0: // so it was the step cap that lost the time
		return fmt.Sprintf("%s (%s), %s dropped", ran, limits.StepsSetting, clock.FormatDuration(row.Lost))
	case row.Paused:
		return "the game is paused, so it loses nothing"
	}
	return ran
}
