package trace_test

import (
	"compress/gzip"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/aego-tools/aego/simulate/trace"
)

func gzipMember(t *testing.T, text string) string {
	t.Helper()
	var out strings.Builder
	w := gzip.NewWriter(&out)
	_, err := w.Write([]byte(text))
	require.NoError(t, err)
	require.NoError(t, w.Close())
	return out.String()
}

func TestGzipPaddingIsPassedOver(t *testing.T) {
	for _, padding := range []string{"", "\n", "\r\n", "\x1A", strings.Repeat("\x00", 100_000)} {
		file := gzipMember(t, "dt\n0.25\n") + padding + gzipMember(t, "") + gzipMember(t, "0.5\n") + padding
		got, err := read(file, trace.Options{})
		require.NoError(t, err)
		assert.Equal(t, []float64{0.25, 0.5}, got.walls)
	}
}

func TestGzipDamageIsNamed(t *testing.T) {
	const headerSize, trailerSize = 10, 8
	whole := gzipMember(t, "dt\n0.25\n")
	causes := map[string]string{
		whole + "\n0.5\n": "followed by bytes that are not gzip",
		whole + "x":       "followed by bytes that are not gzip",
		whole[:len(whole)-trailerSize] + "12345678": "does not match its checksum",
		whole[:headerSize] + "\xFF\xFF\xFF\xFF":     "cannot be unpacked",
		whole + "\x1F\x8Bnot a header":              "header is not valid",
		whole[:len(whole)-3]:                        "ends too soon",
		whole + whole[:5]:                           "ends too soon",
	}
	for file, cause := range causes {
		_, err := read(file, trace.Options{})
		assert.ErrorContains(t, err, cause)
	}
}
