package replay

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/aego-tools/aego/cmd/aego/internal/render/terminal"
	"github.com/aego-tools/aego/simulate"
	"github.com/aego-tools/aego/simulate/clock"
)

type csvSink struct {
	Setup
	w       io.Writer
	encoder rowEncoder
}

// CSV returns the sink that writes a row a frame or, with no rows, the summary as one row.
func CSV(w io.Writer, r Setup) Sink {
	names := columnNames(r.Run.Columns())
	leads := slices.Repeat([]string{","}, len(names))
	leads[0] = ""
	if !r.Rows.None {
		writeCSVRecord(w, names)
	}
	return &csvSink{r, w, rowEncoder{leads: leads, extra: r.Run.Columns(), quote: appendCSVText}}
}

func (s *csvSink) Row(row *clock.Row) error {
	if !s.Rows.takes(row.Frame) {
		return nil
	}
	s.encoder.out = append(s.encoder.encode(row), '\n')
	_, err := s.w.Write(s.encoder.out)
	return err
}

func (s *csvSink) End(result simulate.Result) error {
	if s.Rows.None {
		var keys, values []string
		for _, m := range summaryObject(result.Summary) {
			keys, values = append(keys, m.Key), append(values, string(m.Value))
		}
		writeCSVRecord(s.w, keys)
		writeCSVRecord(s.w, values)
	}
	return nil
}

func writeCSVRecord(w io.Writer, cells []string) {
	quoted := make([]string, len(cells))
	for i, cell := range cells {
		quoted[i] = string(appendCSVText(nil, []byte(terminal.Clean(cell))))
	}
	fmt.Fprintln(w, strings.Join(quoted, ","))
}

// appendCSVText writes a cell that a spreadsheet will not take for a formula,
// whichever separator it splits at.
func appendCSVText(out, text []byte) []byte {
	if len(text) == 0 {
		return out
	}
	quoted := bytes.ContainsAny(text, ",\";")
	if quoted {
		out = append(out, '"')
	}
	if first := bytes.TrimLeft(text, " "); len(first) > 0 && strings.IndexByte("=+-@", first[0]) >= 0 {
		out = append(out, '\'')
	}
	if !quoted {
		return append(out, text...)
	}
	return append(append(out, bytes.ReplaceAll(text, []byte(`"`), []byte(`""`))...), '"')
}
