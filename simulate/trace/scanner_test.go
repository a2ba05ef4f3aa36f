package trace

import (
	"encoding/csv"
	"fmt"
	"io"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func TestScannerAgreesWithEncodingCSV(t *testing.T) {
	cell := rapid.OneOf(rapid.StringMatching(`[a-z0-9.]{0,12}`), rapid.StringMatching("[a-c,;\"\n é-]{0,6}"))
	rapid.Check(t, func(t *rapid.T) {
		var text strings.Builder
		w := csv.NewWriter(&text)
		w.Comma, w.UseCRLF = rapid.SampledFrom([]rune(",;\t|")).Draw(t, "separator"), rapid.Bool().Draw(t, "CRLF")
		require.NoError(t, w.WriteAll(rapid.SliceOfN(rapid.SliceOfN(cell, 1, 6), 0, 40).Draw(t, "rows")))
		data := text.String()
		if rapid.Bool().Draw(t, "no last line end") {
			data = strings.TrimRight(data, "\r\n")
		}
		peer := csv.NewReader(strings.NewReader(data))
		peer.Comma, peer.FieldsPerRecord = w.Comma, -1
		s := newScanner(strings.NewReader(data), byte(w.Comma), rapid.IntRange(1, 300).Draw(t, "buffer"))
		for s.next() {
			want, err := peer.Read()
			require.NoError(t, err)
			line, _ := peer.FieldPos(0)
			require.EqualValues(t, line, s.line)
			require.Len(t, want, s.count)
			for i := range want {
				require.Equal(t, want[i], string(s.cell(i)))
			}
		}
		require.NoError(t, s.err)
		_, err := peer.Read()
		require.ErrorIs(t, err, io.EOF)
	})
}

func TestNumbersAgreeWithParseFloat(t *testing.T) {
	numbers := rapid.OneOf(
		rapid.StringMatching(`[0-9.:/x]{0,9}`), rapid.StringMatching(`[0-9]{1,12}\.[0-9]{0,25}`), rapid.StringMatching(`[0-9]{1,20}(\.[0-9]{1,3})?e-?[0-9]{1,2}`),
		rapid.Map(rapid.Float64Range(0, 10), func(x float64) string { return fmt.Sprint(x) }),
	)
	rapid.Check(t, func(t *rapid.T) {
		for range 100 {
			text := numbers.Draw(t, "number")
			want, err := strconv.ParseFloat(text, 64)
			// With bytes after it, as in a file, a short cell is read as one word.
			for _, cell := range [][]byte{[]byte(text)[:len(text):len(text)], []byte(text + ",1.234567")[:len(text)]} {
				q, ok := style{point: '.'}.parse(cell)
				if strings.Count(text, ".") > 1 && isGrouped(cell) {
					continue
				}
				require.Equal(t, err == nil, ok, text)
				require.True(t, !ok || want == q.float(), "%s read as %v", text, q.float())
			}
		}
	})
}

func TestNoAllocationPerFrame(t *testing.T) {
	for header, row := range map[string]string{
		"frame,frametime_ms": "1,16.667", "dt;event;scale;paused": `"0,016666666666666666";pause resume;1;false`, "n  time (ms)": "1  16 ms",
		"ProcessID,SwapChainAddress,MsBetweenPresents": "1,0x1,16.6\n2,0x1,NA",
	} {
		allocations := func(rows int) float64 {
			data := header + "\n" + strings.Repeat(row+"\n", rows)
			return testing.AllocsPerRun(1, func() {
				tr, err := Open(strings.NewReader(data), Options{})
				for b := (Batch{}); err == nil; {
					err = tr.Read(&b)
				}
				require.ErrorIs(t, err, io.EOF)
			})
		}
		assert.Less(t, allocations(100_000)-allocations(50_000), 500.0, header)
	}
}
