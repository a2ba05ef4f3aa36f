package simulate

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestADownsamplerMergesNeighboursWhenItIsFull(t *testing.T) {
	d := NewDownsampler(4, func(stretch *string, next string) { *stretch += next })
	add := func(frames string) []string {
		for _, frame := range frames {
			d.Add(string(frame))
		}
		return d.Stretches()
	}
	assert.Equal(t, []string{"a", "b", "c", "d"}, add("abcd"))
	assert.Equal(t, []string{"ab", "cd", "e"}, add("e"))
	assert.Equal(t, []string{"ab", "cd", "ef", "gh"}, add("fgh"))
	assert.Equal(t, []string{"abcd", "efgh", "ij"}, add("ij"))
}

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
