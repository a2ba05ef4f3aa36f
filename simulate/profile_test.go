package simulate

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAProfileIsTheSameHoweverFramesAreBatched(t *testing.T) {
	walls := make([]float64, 1203)
	for i := range walls {
		walls[i] = float64(i * 37 % 101)
	}
	var want []float64
	for stretch := range slices.Chunk(walls, 4) {
		want = append(want, slices.Max(stretch))
	}
	for _, size := range []int{1, 7, len(walls)} {
		var p profile
		for batch := range slices.Chunk(walls, size) {
			p.add(batch)
		}
		assert.Equal(t, want, p.result(), "batches of %d", size)
	}
}
