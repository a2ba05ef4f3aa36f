package rows_test

import (
	"encoding/csv"
	"errors"
	"flag"
	"io"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/aego-tools/aego/simulate/trace/internal/cell"
	"github.com/aego-tools/aego/simulate/trace/internal/rows"
)

func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	m.Run()
}

func TestCuttingAgreesWithEncodingCSV(t *testing.T) {
	cells := rapid.OneOf(rapid.StringMatching(`[a-z][a-z0-9.]{0,12}`), rapid.StringMatching("x[a-c,;\"\n é¬Ê-]{0,6}"))
	rapid.Check(t, func(t *rapid.T) {
		var text strings.Builder
		w := csv.NewWriter(&text)
		w.Comma = rapid.SampledFrom([]rune(rows.Delimiters)).Draw(t, "separator")
		w.UseCRLF = rapid.Bool().Draw(t, "CRLF")
		require.NoError(t, w.WriteAll(rapid.SliceOfN(rapid.SliceOfN(cells, 1, 6), 0, 40).Draw(t, "rows")))
		data := text.String()
		if rapid.Bool().Draw(t, "no last line end") {
			data = strings.TrimRight(data, "\r\n")
		}
		peer := csv.NewReader(strings.NewReader(data))
		peer.Comma = w.Comma
		peer.FieldsPerRecord = -1
		file, err := rows.Open(iotest.OneByteReader(strings.NewReader("h\n"+data)), func(*rows.File, time.Duration) bool { return false })
		require.NoError(t, err)
		defer file.Stop()
		layout := rows.Layout{Sep: byte(w.Comma), Headings: make([]string, 6), Skip: 1, IsHeader: func([]string) bool { return false }}
		table := rows.Delimited(file, layout)
		table.Select([]rows.Column{{Index: 0, Holds: rows.Words}, {Index: 2, Holds: rows.Words}})
		for block, err := table.Next(); !errors.Is(err, io.EOF); block, err = table.Next() {
			require.NoError(t, err)
			for i := range block.Rows {
				want, err := peer.Read()
				require.NoError(t, err)
				line, _ := peer.FieldPos(0)
				require.EqualValues(t, line+1, block.Line(&block.Rows[i]))
				require.Len(t, want, int(block.Rows[i].Width))
				want = append(want, "", "")
				for slot, index := range []int{0, 2} {
					got := strings.NewReplacer(`""`, `"`, "\r", "").Replace(string(block.Text(block.Cells[2*i+slot])))
					require.Equal(t, strings.TrimSpace(want[index]), strings.TrimSpace(got))
				}
			}
		}
		_, err = peer.Read()
		require.ErrorIs(t, err, io.EOF)
	})
}

func TestSpreadsheetErrorsAreNoComments(t *testing.T) {
	for _, line := range []string{"# note", "  // note", "#", "#,dt", "#####", "#done!"} {
		assert.True(t, rows.IsComment([]byte(line)), line)
	}
	for _, line := range []string{"#DIV/0!", "#NAME?,1", "#N/A", "#NV;1", "#####,1", "/ 1", "1"} {
		assert.False(t, rows.IsComment([]byte(line)), line)
	}
}

func TestAQuotedCellMayCrossBlocks(t *testing.T) {
	const count = 3000
	text := "dt,note\n" + strings.Repeat("16,\""+strings.Repeat("a long\nnote ", 20)+"\"\n", count)
	file, err := rows.Open(strings.NewReader(text), func(*rows.File, time.Duration) bool { return false })
	require.NoError(t, err)
	defer file.Stop()
	table := rows.Delimited(file, rows.FindLayout(file, ""))
	table.Select([]rows.Column{{Index: 0, Style: cell.Points}})
	var read int64
	for block, err := table.Next(); !errors.Is(err, io.EOF); block, err = table.Next() {
		require.NoError(t, err)
		for i := range block.Rows {
			require.Equal(t, 2+21*read, block.Line(&block.Rows[i]))
			require.Equal(t, cell.Decimal{Digits: 16}, block.Cells[i].Decimal())
			read++
		}
	}
	assert.EqualValues(t, count, read)
}
