package cli

import (
	"bufio"
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/aego-tools/aego/internal/render/timing"
	"github.com/aego-tools/aego/simulate"
	"github.com/aego-tools/aego/simulate/trace"
)

func TestRowsAreFlushedOnlyWhenTheSourceWaits(t *testing.T) {
	lastRows := map[string]string{"csv": `(?m)^3,0\.02,`, "json": `\{"frame":3,`, "table": `(?m)^ +3 `}
	for format, lastRow := range lastRows {
		frames, err := trace.Pattern("20ms*3", 0, 1)
		require.NoError(t, err)
		run, err := simulate.NewRun(simulate.Config{})
		require.NoError(t, err)
		var shown strings.Builder
		out := bufio.NewWriterSize(&shown, outputBufferSize)
		setup := timing.Setup{Run: run, Rows: timing.RowChoice{From: 1, To: math.MaxInt64}}
		connect(run, replayFormats[format].newSink(out, setup), out)
		require.NoError(t, simulate.Replay(frames, run))
		assert.Empty(t, shown.String(), format)
		require.NoError(t, run.OnWait())
		assert.Regexp(t, lastRow, shown.String(), format)
	}
}
