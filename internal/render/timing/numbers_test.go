package timing

import (
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestDecimalsRoundAsStrconvDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 20_000 {
		tie := float64(random.IntN(1e6)) / 2000
		for _, x := range []float64{0, tie, -tie, random.Float64(), random.Float64() * 1e8, random.Float64() * 1e20} {
			decimals := random.IntN(4)
			require.Equal(t, strconv.FormatFloat(x, 'f', decimals, 64), withDecimals(x, decimals))
		}
	}
}
