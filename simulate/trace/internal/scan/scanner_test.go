package scan_test

import (
	"encoding/csv"
	"flag"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/aego-tools/aego/simulate/trace/internal/scan"
)

func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	m.Run()
}

func TestScannerAgreesWithEncodingCSV(t *testing.T) {
	cell := rapid.OneOf(rapid.StringMatching(`[a-z0-9.]{0,12}`), rapid.StringMatching("[a-c,;\"\n é¬Ê-]{0,6}"))
	rapid.Check(t, func(t *rapid.T) {
		var text strings.Builder
		w := csv.NewWriter(&text)
		w.Comma = rapid.SampledFrom([]rune(scan.Delimiters)).Draw(t, "separator")
		w.UseCRLF = rapid.Bool().Draw(t, "CRLF")
		require.NoError(t, w.WriteAll(rapid.SliceOfN(rapid.SliceOfN(cell, 1, 6), 0, 40).Draw(t, "rows")))
		data := text.String()
		if rapid.Bool().Draw(t, "no last line end") {
			data = strings.TrimRight(data, "\r\n")
		}
		peer := csv.NewReader(strings.NewReader(data))
		peer.Comma = w.Comma
		peer.FieldsPerRecord = -1
		rows := scan.NewRows(scan.NewScanner(strings.NewReader(data), byte(w.Comma), rapid.IntRange(1, 300).Draw(t, "buffer")))
		for rows.Next() {
			want, err := peer.Read()
			require.NoError(t, err)
			line, _ := peer.FieldPos(0)
			require.EqualValues(t, line, rows.Line())
			require.Len(t, want, rows.Count())
			for i := range want {
				require.Equal(t, want[i], string(rows.Cell(i)))
			}
		}
		require.ErrorIs(t, rows.Err(), io.EOF)
		_, err := peer.Read()
		require.ErrorIs(t, err, io.EOF)
	})
}

func TestSpreadsheetErrorsAreNoComments(t *testing.T) {
	for _, line := range []string{"# note", "  // note", "#", "#,dt", "#####", "#done!"} {
		assert.True(t, scan.IsComment([]byte(line)), line)
	}
	for _, line := range []string{"#DIV/0!", "#NAME?,1", "#N/A", "#NV;1", "#####,1", "/ 1", "1"} {
		assert.False(t, scan.IsComment([]byte(line)), line)
	}
}
