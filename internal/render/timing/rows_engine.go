package timing

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/aego-tools/aego/simulate/clock"
)

// WithEngineFrames returns the columns with the engine's number for each frame beside ours.
func WithEngineFrames(columns []Column) []Column {
	cell := func(r *clock.Row) string { return strconv.FormatInt(r.EngineFrame, 10) }
	return slices.Concat(columns[:1], []Column{{Title: "engine", Priority: Essential, Cell: cell}}, columns[1:])
}

// WithRecordedSteps returns the columns with a mark on the steps of each row that
// ran other steps than the engine recorded.
func WithRecordedSteps(columns []Column) []Column {
	marked := slices.Clone(columns)
	for i, column := range marked {
		if column.Group == fixedSteps && column.Title == stepsTitle {
			marked[i].Cell = comparedStepsCell
		}
	}
	return marked
}

func comparedStepsCell(r *clock.Row) string {
	if r.RecordedSteps < 0 || r.RecordedSteps == r.Steps {
		return stepsCell(r)
	}
	return fmt.Sprintf("(was %d) %d", r.RecordedSteps, r.Steps)
}
