package aegofile_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/aego-tools/aego/aegofile"
)

// checkLayouts formats each file and compares it with the .formatted file beside it.
func checkLayouts(t *testing.T, paths []string) {
	t.Helper()
	for _, path := range paths {
		src, err := os.ReadFile(path)
		require.NoError(t, err)
		want, err := os.ReadFile(strings.TrimSuffix(path, filepath.Ext(path)) + ".formatted")
		require.NoError(t, err)
		assert.Equal(t, string(want), format(t, string(src)), path)
	}
}

func TestFormatWritesTheDocumentedLayout(t *testing.T) {
	paths, err := filepath.Glob("testdata/layout/*.typed")
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	checkLayouts(t, paths)
}

func TestFormatMatchesTheEnginesLayout(t *testing.T) {
	paths, err := filepath.Glob(filepath.Join(referenceData, "projects/*.aego"))
	require.NoError(t, err)
	if len(paths) == 0 {
		t.Skip("no reference data")
	}
	checkLayouts(t, paths)
}

func TestFormatKeepsTheFirstLinesEnding(t *testing.T) {
	assert.Equal(t, "a {\r\n  x=1\r\n  b {}\r\n}\r\n", format(t, "a {\r\nx=1\nb{}}"))
	assert.Equal(t, "a {\n  x=1\n}\n", format(t, "\na {\r\nx=1\r\n}"))
}

func TestFormatRefusesSyntaxErrors(t *testing.T) {
	_, err := aegofile.Format(parse(t, "a { x= }"))
	assert.ErrorIs(t, err, aegofile.ErrSyntax)
}

func TestQuote(t *testing.T) {
	assert.Equal(t, `"a \"b\" \\ \n\t\u000d\u001f é"`, aegofile.Quote("a \"b\" \\ \n\t\r\x1f é"))
}

func TestIsName(t *testing.T) {
	for _, text := range []string{"a", "_", "Zz", "Key.A1", "True", "assets"} {
		assert.True(t, aegofile.IsName(text), text)
	}
	for _, text := range []string{"", "3d", ".a", "a b", "a-b", "é", "true", "false", "asset", "node"} {
		assert.False(t, aegofile.IsName(text), text)
	}
}

func TestFormatNumberReadsBack(t *testing.T) {
	for x, want := range map[float64]string{
		60:       "60",
		-0.25:    "-0.25",
		1e17:     "100000000000000000",
		1e18:     "1e+18",
		1e-30:    "1e-30",
		1.0 / 60: "0.016666666666666666",
	} {
		assert.Equal(t, want, aegofile.FormatNumber(x))
		v, ok := aegofile.ParseValue(want)
		require.True(t, ok, want)
		assert.InDelta(t, x, v.Number, 0)
	}
}
