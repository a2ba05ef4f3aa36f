package render

import (
	"bytes"
	"fmt"
	"io"

	"github.com/aego-tools/aego/simulate"
	"github.com/aego-tools/aego/simulate/clock"
	"github.com/aego-tools/aego/simulate/trace"
)

type jsonSink struct {
	Replay
	w       io.Writer
	encoder rowEncoder
	closing string // of the rows so far
}

// JSON returns the sink that writes one object, with its rows streamed a line each.
func JSON(w io.Writer, r Replay) Sink {
	var leads []string
	for _, name := range columnNames(r.Run.Columns()) {
		leads = append(leads, ","+string(marshal(name))+":")
	}
	leads[0] = "\n    {" + leads[0][1:]
	config := r.Run.Config()
	fmt.Fprintf(w, "{\n  \"model\": %s,\n  \"settings\": %s,\n  \"trace\": %s,\n  \"frames\": [",
		marshal(config.Model.Name), marshal(valuesObject(config.Settings)), marshal(traceObject(r.Trace)))
	return &jsonSink{Replay: r, w: w, encoder: rowEncoder{leads: leads, extra: r.Run.Columns(), quote: appendJSONText}}
}

func traceObject(t trace.Info) object {
	return object{field("format", t.Format), field("column", t.Column), field("unit", t.Unit), field("stream", t.Stream), field("cumulative", t.Cumulative)}
}

func (s *jsonSink) Row(row *clock.Row) error {
	if !s.Rows.takes(row.Frame) {
		return nil
	}
	s.encoder.out = append(s.encoder.encode(row), '}')
	if s.closing == "" {
		s.closing, s.encoder.leads[0] = "\n  ", ","+s.encoder.leads[0]
	}
	_, err := s.w.Write(s.encoder.out)
	return err
}

func (s *jsonSink) End(result simulate.Result) error {
	findings := []object{}
	for _, f := range result.Findings {
		findings = append(findings, object{field("kind", f.Kind), field("message", f.Message), field("frames", f.Frames)})
	}
	_, err := fmt.Fprintf(s.w, "%s],\n  \"summary\": %s,\n  \"findings\": %s,\n  \"warnings\": %s\n}\n",
		s.closing, marshal(summaryObject(result.Summary)), marshal(findings), marshal(append([]string{}, result.Warnings...)))
	return err
}

func appendJSONText(out, text []byte) []byte {
	if bytes.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' || r == '"' || r == '\\' || r == '#' }) {
		return append(out, marshal(string(text))...)
	}
	return append(append(append(out, '"'), text...), '"')
}
