package words_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/aego-tools/aego/internal/words"
)

func TestNearest(t *testing.T) {
	sections := []string{"engine", "physics", "input", "window", "defaults", "animation", "art", "debug", "lint"}
	cases := map[string]string{
		"engin": "engine", "Engine": "engine", "anmiation": "animation", "atr": "art", "dbugg": "debug",
		"weather": "", "ai": "", "audio": "", "list": "lint", "last": "",
	}
	for word, want := range cases {
		assert.Equal(t, want, words.Nearest(word, sections), word)
	}
}

func TestGuessTakesTheShortestNameThatAWordAbbreviates(t *testing.T) {
	names := []string{"maxFixedSteps", "sleepAngular", "sleepTime", "sleepLinear"}
	cases := map[string]string{"maxSteps": "maxFixedSteps", "sleep": "sleepTime", "sleepTimeSeconds": "sleepTime", "max": ""}
	for word, want := range cases {
		assert.Equal(t, want, words.Guess(word, names), word)
	}
}
