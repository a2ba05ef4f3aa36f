package cell_test

import (
	"flag"
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/aego-tools/aego/simulate/trace/internal/cell"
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
			if strings.Count(text, ".") > 1 && cell.IsGrouped([]byte(text)) {
				continue
			}
			want, err := strconv.ParseFloat(text, 64)
			q, ok := cell.Points.Parse([]byte(text))
			require.Equal(t, err == nil, ok, text)
			require.True(t, !ok || want == q.Float(), "%s read as %v", text, q.Float())
		}
	})
}

func TestTheColumnSettlesWhatAMarkMeans(t *testing.T) {
	for _, c := range []struct {
		column, text string
		want         float64
	}{
		{"1,016 2,500", "1,016", 1.016},
		{"16.7 17", "1,016", 1016},
		{"16.700 17", "1,016", 1016},
		{"1,016,000 2,500", "1,016", 1016},
		{"16,7 17", "1.016", 1016},
		{"1.016.000", "1.016", 1016},
		{"16.7 17.1 16,7", "1.016", 1.016},
		{"17 16 1,016 17", "1,016", 1.016},
		{"16,7", "0.016", 0.016},
		{"16.7", "1.016,5", 1016.5},
	} {
		q, ok := cell.StyleOf(strings.Fields(c.column)).Parse([]byte(c.text))
		require.True(t, ok, c)
		assert.InDelta(t, c.want, q.Float(), 0, c)
	}
}
