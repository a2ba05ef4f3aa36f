package rows_test

import (
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/aego-tools/aego/simulate/trace/internal/rows"
)

// walk lists every scalar as LINE PATH=TEXT.
func walk(r io.Reader) ([]string, error) {
	j := rows.NewJSON(r)
	var found []string
	var value func(path string) error
	value = func(path string) error {
		switch j.Peek() {
		case '{':
			return j.Members(func(key []byte) error { return value(path + "/" + string(key)) })
		case '[':
			return j.Items(func() error { return value(path) })
		}
		line := j.Line()
		text, err := j.Scalar()
		found = append(found, fmt.Sprintf("%d %s=%s", line, path, text))
		return err
	}
	for !j.AtEnd() {
		if err := value(""); err != nil {
			return nil, j.Explain(err)
		}
	}
	return found, nil
}

func TestWalkJoinedDocuments(t *testing.T) {
	const text = "{\"a\\u0062\":[1.50,\n\n\"x\\ty\"],\"ab\":\n{\"c\":null}}\n\uFEFF[true,\"\xff\"]\n\uFEFF "
	want := []string{"1 /ab=1.50", "3 /ab=x\ty", "4 /ab/c=null", "5 =true", "5 =\xff"}
	for _, r := range []io.Reader{strings.NewReader(text), iotest.OneByteReader(strings.NewReader(text))} {
		found, err := walk(r)
		require.NoError(t, err)
		assert.Equal(t, want, found)
	}
}

func TestFaults(t *testing.T) {
	for _, c := range []struct {
		text, message string
		line          int64
	}{
		{"[1,\n2,\nNaN]", `"N" is out of place`, 3},
		{"[1\n2]", `"2" is out of place`, 2},
		{"{}\n]", `"]" is out of place`, 2},
		{"[1,\n]", `"," is out of place`, 1},
		{"{\n1:2}", `"1" is out of place`, 2},
		{"[1,\n2,", "ends too soon", 2},
		{`{"a":"b`, "ends too soon", 1},
		{strings.Repeat("[", 10_001), "nested", 1},
		{`["` + strings.Repeat("x", 17<<20) + `"]`, "16 MiB", 1},
	} {
		_, err := walk(strings.NewReader(c.text))
		var worded *rows.Error
		require.ErrorAs(t, err, &worded)
		assert.Contains(t, worded.Message, c.message)
		assert.Equal(t, c.line, worded.Line, worded.Message)
	}
}

func TestScalarsDoNotAllocate(t *testing.T) {
	text := "[" + strings.Repeat(`{"dt":16.7,"s":"a\n","o":{"x":[1]}},`+"\n", 1000) + "{}]"
	var j *rows.JSON
	allocations := testing.AllocsPerRun(3, func() {
		j = rows.NewJSON(strings.NewReader(text))
		require.NoError(t, j.Items(func() error {
			return j.Members(func([]byte) error {
				_, err := j.Scalar()
				return err
			})
		}))
	})
	assert.Less(t, allocations, 50.0)
	assert.EqualValues(t, len(text), j.Offset())
	assert.EqualValues(t, 1001, j.Line())
}
