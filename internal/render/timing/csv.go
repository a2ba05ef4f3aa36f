package timing

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/aego-tools/aego/internal/term"
	"github.com/aego-tools/aego/simulate"
	"github.com/aego-tools/aego/simulate/clock"
)

type csvSink struct {
	Setup
	w       io.Writer
	encoder rowEncoder
	line    []byte // reused for each row
}

// CSV returns the sink that writes a row a frame or, with no rows, the summary as one row.
func CSV(w io.Writer, setup Setup) Sink {
	if setup.WantsRows() {
		writeCSVRecord(w, setup.columnNames())
	}
	noKey := func(string) string { return "" }
	return &csvSink{Setup: setup, w: w, encoder: setup.newRowEncoder(noKey, appendCSVText, "")}
}

func (s *csvSink) Row(row *clock.Row) error {
	if !s.Rows.Includes(row) {
		return nil
	}
	s.line = s.encoder.appendRow(s.line[:0], row)
	s.line = append(s.line, '\n')
	_, err := s.w.Write(s.line)
	return err
}

// End writes the summary if there were no rows. Its columns are the members of the summary in JSON.
func (s *csvSink) End(result simulate.Result) error {
	if s.WantsRows() {
		return nil
	}
	members := json.NewDecoder(bytes.NewReader(term.JSON(newSummaryJSON(result.Summary))))
	if _, err := members.Token(); err != nil { // the opening brace
		return err
	}
	var keys, values []string
	for members.More() {
		key, err := members.Token()
		if err != nil {
			return err
		}
		var value json.RawMessage
		if err := members.Decode(&value); err != nil {
			return err
		}
		if string(value) == jsonNull {
			value = nil
		}
		keys = append(keys, fmt.Sprint(key))
		values = append(values, string(value))
	}
	writeCSVRecord(s.w, keys)
	writeCSVRecord(s.w, values)
	return nil
}

func writeCSVRecord(w io.Writer, cells []string) {
	quoted := make([]string, len(cells))
	for i, cell := range cells {
		quoted[i] = string(appendCSVText(nil, []byte(term.Clean(cell))))
	}
	fmt.Fprintln(w, strings.Join(quoted, ","))
}

// appendCSVText appends a cell that a spreadsheet will not take for a formula.
// A semicolon is quoted too, since some spreadsheets split at it.
func appendCSVText(out, text []byte) []byte {
	if len(text) == 0 {
		return out
	}
	needsQuotes := bytes.ContainsAny(text, `,";`)
	if needsQuotes {
		out = append(out, '"')
		text = bytes.ReplaceAll(text, []byte(`"`), []byte(`""`))
	}
	if looksLikeFormula(text) {
		out = append(out, '\'')
	}
	out = append(out, text...)
	if needsQuotes {
		out = append(out, '"')
	}
	return out
}

func looksLikeFormula(text []byte) bool {
	text = bytes.TrimLeft(text, " ")
	return len(text) > 0 && strings.IndexByte("=+-@", text[0]) >= 0
}
