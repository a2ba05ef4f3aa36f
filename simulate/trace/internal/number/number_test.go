package number_test

import (
	"flag"
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/aego-tools/aego/simulate/trace/internal/number"
)

func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	m.Run()
}

func TestNumbersAgreeWithParseFloat(t *testing.T) {
	numbers := rapid.OneOf(
		rapid.StringMatching(`[0-9.:/x]{0,9}`),
		rapid.StringMatching(`[0-9]{1,12}\.[0-9]{0,25}`),
		rapid.StringMatching(`[0-9]{1,20}(\.[0-9]{1,3})?e-?[0-9]{1,2}`),
		rapid.Map(rapid.Float64Range(0, 10), func(x float64) string { return fmt.Sprint(x) }),
	)
	rapid.Check(t, func(t *rapid.T) {
		for range 100 {
			text := numbers.Draw(t, "number")
			if strings.Count(text, ".") > 1 && number.IsGrouped([]byte(text)) {
				continue
			}
			want, err := strconv.ParseFloat(text, 64)
			alone := []byte(text)[:len(text):len(text)]
			inFile := []byte(text + ",1.234567")[:len(text)] // with bytes after it, a short cell is read as one word
			for _, cell := range [][]byte{alone, inFile} {
				q, ok := number.Points.Parse(cell)
				require.Equal(t, err == nil, ok, text)
				require.True(t, !ok || want == q.Float(), "%s read as %v", text, q.Float())
			}
		}
	})
}

func TestTheColumnSettlesWhatAMarkMeans(t *testing.T) {
	for _, c := range []struct {
		column, cell string
		want         float64
	}{
		{"1,016 2,500", "1,016", 1.016},
		{"16.7 17", "1,016", 1016},
		{"16.700 17", "1,016", 1016},
		{"1,016,000 2,500", "1,016", 1016},
		{"16,7 17", "1.016", 1016},
		{"1.016.000", "1.016", 1016},
		{"16.7 17.1 16,7", "1.016", 1.016},
		{"16,7", "0.016", 0.016},
		{"16.7", "1.016,5", 1016.5},
	} {
		q, ok := number.StyleOf(strings.Fields(c.column)).Parse([]byte(c.cell))
		require.True(t, ok, c)
		assert.InDelta(t, c.want, q.Float(), 0, c)
	}
}

func TestFixedReadsWhatParseDigitsDoes(t *testing.T) {
	cells := rapid.OneOf(rapid.StringMatching(`[0-9]{0,4}\.[0-9]{2}\r?`), rapid.StringMatching(`[0-9]{1,9}\r?`), rapid.StringMatching(`[0-9./:\r ]{0,9}`))
	read := 0
	rapid.Check(t, func(t *rapid.T) {
		for range 50 {
			first := cells.Draw(t, "first")
			fixed, isFixed := number.FixedLike([]byte(first), '.', number.Milliseconds)
			if !isFixed {
				continue
			}
			cell := cells.Draw(t, "cell")
			const before = "9876543.21,"
			var seconds [1]float64
			bounds := []int32{int32(len(before)), int32(len(before+cell) + 1)}
			if fixed.Read(seconds[:], []byte(before+cell+"\n"), bounds, 1) == 0 {
				continue
			}
			d, isPlain := number.ParseDigits([]byte(strings.TrimSuffix(cell, "\r")), '.')
			require.True(t, isPlain)
			require.InDelta(t, d.In(number.Milliseconds).Float(), seconds[0], 0)
			read++
		}
	})
	require.Greater(t, read, 100)
}
