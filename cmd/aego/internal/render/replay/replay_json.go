package replay

import (
	"bytes"
	"fmt"
	"io"

	"github.com/aego-tools/aego/cmd/aego/internal/render/internal/jsonout"
	"github.com/aego-tools/aego/simulate"
	"github.com/aego-tools/aego/simulate/clock"
	"github.com/aego-tools/aego/simulate/trace"
)

type jsonSink struct {
	Setup
	w       io.Writer
	encoder rowEncoder
	closing string // of the rows so far
}

// JSON returns the sink that writes one object, with its rows streamed a line each.
func JSON(w io.Writer, r Setup) Sink {
	var leads []string
	for _, name := range columnNames(r.Run.Columns()) {
		leads = append(leads, ","+string(jsonout.Marshal(name))+":")
	}
	leads[0] = "\n    {" + leads[0][1:]
	config := r.Run.Config()
	fmt.Fprintf(w, "{\n  \"model\": %s,\n  \"settings\": %s,\n  \"trace\": %s,\n  \"frames\": [",
		jsonout.Marshal(config.Model.Name), jsonout.Marshal(jsonout.Values(config.Settings)), jsonout.Marshal(traceObject(r.Trace)))
	return &jsonSink{Setup: r, w: w, encoder: rowEncoder{leads: leads, extra: r.Run.Columns(), quote: appendJSONText}}
}

func traceObject(t trace.Info) jsonout.Object {
	return jsonout.Object{jsonout.Field("format", t.Format), jsonout.Field("column", t.Column), jsonout.Field("unit", t.Unit), jsonout.Field("stream", t.Stream), jsonout.Field("cumulative", t.Cumulative)}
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
	findings := []jsonout.Object{}
	for _, f := range result.Findings {
		findings = append(findings, jsonout.Object{jsonout.Field("kind", f.Kind), jsonout.Field("message", f.Message), jsonout.Field("frames", f.Frames)})
	}
	_, err := fmt.Fprintf(s.w, "%s],\n  \"summary\": %s,\n  \"findings\": %s,\n  \"warnings\": %s\n}\n",
		s.closing, jsonout.Marshal(summaryObject(result.Summary)), jsonout.Marshal(findings), jsonout.Marshal(append([]string{}, result.Warnings...)))
	return err
}

func appendJSONText(out, text []byte) []byte {
	if bytes.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' || r == '"' || r == '\\' || r == '#' }) {
		return append(out, jsonout.Marshal(string(text))...)
	}
	return append(append(append(out, '"'), text...), '"')
}
