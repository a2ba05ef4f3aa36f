package trace

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEveryFormatIsListed(t *testing.T) {
	list, err := os.ReadFile("open.go")
	require.NoError(t, err)
	paths, err := filepath.Glob("*.go")
	require.NoError(t, err)
	defined := 0
	for _, path := range paths {
		code, err := os.ReadFile(path)
		require.NoError(t, err)
		for _, match := range regexp.MustCompile(`(?m)^func (\w+\(\)) format \{`).FindAllStringSubmatch(string(code), -1) {
			defined++
			assert.Contains(t, string(list), "\t"+match[1]+",\n", "add %s of %s to formats in open.go", match[1], path)
		}
	}
	assert.Len(t, formats(), defined)
}

func TestEveryFormatIsWhole(t *testing.T) {
	manual, err := os.ReadFile("../../docs/traces.md")
	require.NoError(t, err)
	all := formats()
	for i, f := range all {
		assert.NotEmpty(t, f.name, "format %d has no name", i+1)
		assert.NotEmpty(t, f.title, "%s has no title", f.name)
		assert.NotNil(t, f.detect, "%s has no detect function", f.name)
		assert.NotNil(t, f.open, "%s has no open function", f.name)
		assert.Equal(t, i, slices.Index(Formats(), f.name), "%s is listed twice", f.name)
		isDescribed := strings.Contains(string(manual), "`"+f.name+"`") // assert.Contains would print the page
		assert.True(t, isDescribed, "describe `%s` in docs/traces.md", f.name)
		fixtures, err := filepath.Glob("testdata/" + f.name + "[^a-z]*")
		require.NoError(t, err)
		assert.NotEmpty(t, fixtures, "add a file named after %s to testdata", f.name)
	}
	assert.Equal(t, plainFormat().name, all[len(all)-1].name, "plain CSV takes anything, so no format may follow it")
}
