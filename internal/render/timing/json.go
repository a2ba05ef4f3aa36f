package timing

import (
	"fmt"
	"io"

	"github.com/aego-tools/aego/internal/render/jsonout"
	"github.com/aego-tools/aego/simulate"
	"github.com/aego-tools/aego/simulate/clock"
)

const jsonNull = "null"

// A jsonSink writes its outer object by hand, so that it need not hold the rows.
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
	fmt.Fprintf(w, "{\n  \"model\": %s,\n", jsonout.Marshal(config.Model.Name))
	fmt.Fprintf(w, "  \"settings\": %s,\n", jsonout.Marshal(jsonout.Values(config.Settings)))
	fmt.Fprintf(w, "  \"trace\": %s,\n", jsonout.Marshal(TraceJSON(setup.Trace)))
	fmt.Fprint(w, "  \"frames\": [")

	key := func(name string) string { return string(jsonout.Marshal(name)) + ":" }
	return &jsonSink{Setup: setup, w: w, encoder: setup.newRowEncoder(key, jsonout.AppendString, jsonNull)}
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
	episodeObject := func(e simulate.Episode) jsonout.Object { return EpisodeJSON(e, s.Trace) }
	fmt.Fprintf(s.w, "  \"summary\": %s,\n", jsonout.Marshal(SummaryJSON(result.Summary)))
	fmt.Fprintf(s.w, "  \"findings\": %s,\n", jsonout.Marshal(Each(s.Findings(result), FindingJSON)))
	fmt.Fprintf(s.w, "  \"episodes\": %s,\n", jsonout.Marshal(Each(result.Episodes, episodeObject)))
	budget := BudgetJSON(s.Budget.Limits(result.Summary), s.Budget.Judge(result) == simulate.InBudget)
	fmt.Fprintf(s.w, "  \"budget\": %s,\n", jsonout.Marshal(budget))
	fmt.Fprintf(s.w, "  \"doubts\": %s,\n", jsonout.Marshal(Each(result.Doubts, DoubtJSON)))
	_, err := fmt.Fprintf(s.w, "  \"warnings\": %s\n}\n", jsonout.Marshal(warningsJSON(result)))
	return err
}
