package timing

import (
	"fmt"
	"io"

	"github.com/aego-tools/aego/internal/render/project"
	"github.com/aego-tools/aego/internal/term"
	"github.com/aego-tools/aego/simulate"
	"github.com/aego-tools/aego/simulate/clock"
)

const jsonNull = "null"

// A jsonSink writes its outer object a member at a time, so that it need not hold the rows.
type jsonSink struct {
	Setup
	w        io.Writer
	encoder  rowEncoder
	line     []byte // reused for each row
	wroteRow bool
}

// JSON returns the sink that writes one object, with its rows streamed a line each.
func JSON(w io.Writer, setup Setup) Sink {
	config := setup.Run.Config()
	fmt.Fprintf(w, "{\n  \"model\": %s,\n", term.JSON(config.Model.Name))
	fmt.Fprintf(w, "  \"settings\": %s,\n", term.JSON(project.ValuesJSON(config.Settings)))
	fmt.Fprintf(w, "  \"trace\": %s,\n", term.JSON(newTraceJSON(setup.Trace)))
	fmt.Fprint(w, "  \"frames\": [")

	key := func(name string) string { return string(term.JSON(name)) + ":" }
	return &jsonSink{Setup: setup, w: w, encoder: setup.newRowEncoder(key, term.AppendJSONString, jsonNull)}
}

func (s *jsonSink) Row(row *clock.Row) error {
	if !s.Rows.Includes(row) {
		return nil
	}
	line := s.line[:0]
	if s.wroteRow {
		line = append(line, ',')
	}
	line = append(line, "\n    {"...)
	line = s.encoder.appendRow(line, row)
	line = append(line, '}')
	s.line = line
	s.wroteRow = true
	_, err := s.w.Write(line)
	return err
}

func (s *jsonSink) End(result simulate.Result) error {
	if s.wroteRow {
		fmt.Fprint(s.w, "\n  ")
	}
	fmt.Fprint(s.w, "],\n")
	episodes := convert(result.Episodes, func(e simulate.Episode) episodeJSON { return newEpisodeJSON(e, s.Trace) })
	budget := newBudgetJSON(s.Budget.Limits(result.Summary), s.Budget.Judge(result) == simulate.InBudget)
	fmt.Fprintf(s.w, "  \"summary\": %s,\n", term.JSON(newSummaryJSON(result.Summary)))
	fmt.Fprintf(s.w, "  \"findings\": %s,\n", term.JSON(convert(s.shownFindings(result), newFindingJSON)))
	fmt.Fprintf(s.w, "  \"episodes\": %s,\n", term.JSON(episodes))
	fmt.Fprintf(s.w, "  \"budget\": %s,\n", term.JSON(budget))
	fmt.Fprintf(s.w, "  \"doubts\": %s,\n", term.JSON(convert(result.Doubts, newDoubtJSON)))
	_, err := fmt.Fprintf(s.w, "  \"warnings\": %s\n}\n", term.JSON(warningsJSON(result)))
	return err
}
