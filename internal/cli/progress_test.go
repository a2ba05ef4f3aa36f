package cli

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAFileIsCountedInPercent(t *testing.T) {
	path := filepath.Join(t.TempDir(), "trace.csv")
	require.NoError(t, os.WriteFile(path, []byte("12345678"), 0o600))
	file, err := os.Open(path)
	require.NoError(t, err)
	defer file.Close()

	var line progressLine
	_, err = io.CopyN(io.Discard, line.countBytes(file), 2)
	require.NoError(t, err)
	assert.Equal(t, "working... 25% read", line.text())
}

func TestOnlySlowWorkShowsALineAndOutputErasesIt(t *testing.T) {
	const text = "working... 2 MiB read"
	erased := "\r" + text + "\r" + strings.Repeat(" ", len(text)) + "\r"
	shownAfter := map[time.Duration]string{
		progressDelay - progressInterval/2: "",
		progressDelay + progressInterval/2: erased,
	}
	for elapsed, want := range shownAfter {
		synctest.Test(t, func(t *testing.T) { // time is simulated in here
			var terminal bytes.Buffer
			line := newProgressLine(&terminal)
			_, err := io.Copy(io.Discard, line.countBytes(bytes.NewReader(make([]byte, 2*mebibyte))))
			require.NoError(t, err)
			time.Sleep(elapsed)
			_, err = io.WriteString(line.eraseBefore(&terminal), "result")
			require.NoError(t, err)
			assert.Equal(t, want+"result", terminal.String())
		})
	}
}
