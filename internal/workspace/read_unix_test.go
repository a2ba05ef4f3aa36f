//go:build unix

package workspace

import (
	"os"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"
)

func newPipe(t *testing.T) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "pipe")
	require.NoError(t, unix.Mkfifo(path, 0o600))
	return path
}

func TestAPipeWithoutAWriterIsAnError(t *testing.T) {
	synctest.Test(t, func(t *testing.T) { // time is simulated in here
		_, err := new(Loader).Load(newPipe(t))
		assert.ErrorContains(t, err, "nothing writes to it")
	})
}

func TestAPipeWaitsForALateWriter(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		path := newPipe(t)
		time.AfterFunc(writerTimeout/2, func() {
			assert.NoError(t, os.WriteFile(path, []byte(untidy), 0o600))
		})
		doc := load(t, path)
		assert.True(t, doc.Piped)
		assert.Equal(t, untidy, string(doc.Raw))
	})
}
