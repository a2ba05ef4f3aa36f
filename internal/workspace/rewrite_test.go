package workspace

import (
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// untidy has something for both Format and the fixes to do.
const untidy = `project {module="game"}`

// newFile writes a file in a folder of its own, and returns its path.
func newFile(t *testing.T, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

func load(t *testing.T, path string) *Document {
	t.Helper()
	doc, err := new(Loader).Load(path)
	require.NoError(t, err)
	return doc
}

func namesBeside(t *testing.T, path string) []string {
	t.Helper()
	entries, err := os.ReadDir(filepath.Dir(path))
	require.NoError(t, err)
	var names []string
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

// writers are all the ways in which a document is saved.
var writers = map[string]func(*Document) (Rewrite, error){
	"format": func(d *Document) (Rewrite, error) { return d.Format(true) },
	"fix": func(d *Document) (Rewrite, error) {
		checked, err := d.checkAndFix(CheckOptions{Fix: true}, d.checkOptions(nil))
		return checked.Rewrite, err
	},
	"edit": func(d *Document) (Rewrite, error) {
		edited, err := d.Edit(Change{Key: "name", Value: "x"})
		return edited.Rewrite, err
	},
}

func TestAFileThatChangedIsNotWritten(t *testing.T) {
	const sameLength = `project {module="moon"}`
	for name, write := range writers {
		path := newFile(t, ProjectFile, untidy)
		doc := load(t, path)
		require.NoError(t, os.WriteFile(path, []byte(sameLength), 0o600))
		_, err := write(doc)
		assert.ErrorContains(t, err, "has changed since it was read", name)
		assert.Equal(t, sameLength, string(load(t, path).Raw), name)
		assert.Equal(t, []string{ProjectFile}, namesBeside(t, path), name)
	}
}

func TestTheSameChangeTwiceIsNoConflict(t *testing.T) {
	for name, write := range writers {
		doc := load(t, newFile(t, ProjectFile, untidy))
		for range 2 {
			rewrite, err := write(doc)
			require.NoError(t, err, name)
			assert.Equal(t, rewrite.After, load(t, doc.Name).Raw, name)
		}
	}
}

func TestAFileThatWasDeletedStaysDeleted(t *testing.T) {
	for name, write := range writers {
		path := newFile(t, ProjectFile, untidy)
		doc := load(t, path)
		require.NoError(t, os.Remove(path))
		_, err := write(doc)
		assert.ErrorContains(t, err, "nothing was written", name)
		assert.Empty(t, namesBeside(t, path), name)
	}
}

func TestEditsAtOnceAllLast(t *testing.T) {
	keys := []string{"engine.fixedHz", "engine.maxFixedSteps", "engine.spikeMs", "window.width", "window.height"}
	path := newFile(t, ProjectFile, untidy)
	for round := range 10 {
		value := 20 + round
		var editors sync.WaitGroup
		for _, key := range keys {
			editors.Go(func() {
				_, err := new(Loader).EditProject(path, Change{Key: key, Value: fmt.Sprint(value)})
				assert.NoError(t, err)
			})
		}
		editors.Wait()
		for _, key := range keys {
			entry, err := load(t, path).Find(key)
			require.NoError(t, err)
			require.Equal(t, value, int(entry.Value.Number), key)
		}
	}
	assert.Equal(t, []string{ProjectFile}, namesBeside(t, path))
}

func TestEveryWriterWaitsForTheLockAndGivesUp(t *testing.T) {
	path := newFile(t, ProjectFile, untidy)
	unlock, err := tryLock(path)
	require.NoError(t, err)
	defer unlock()
	for name, write := range writers {
		synctest.Test(t, func(t *testing.T) { // time is simulated in here
			_, err := write(load(t, path))
			assert.ErrorContains(t, err, "kept it locked", name)
		})
	}
	assert.Equal(t, untidy, string(load(t, path).Raw))
}
