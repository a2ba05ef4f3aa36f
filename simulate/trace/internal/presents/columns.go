package presents

import (
	"bytes"
	"strings"

	"github.com/aego-tools/aego/simulate/trace/internal/busy"
	"github.com/aego-tools/aego/simulate/trace/internal/column"
	"github.com/aego-tools/aego/simulate/trace/internal/fault"
	"github.com/aego-tools/aego/simulate/trace/internal/number"
)

// columns are those of one capture.
type columns struct {
	times []*column.Column // a frame is their sum
	// countsAnyPresent is set if a time runs from the last present of any kind,
	// and not from the last frame of the game.
	countsAnyPresent bool
	clock            *column.Clock // nil if there is none
	busy             *busy.Columns // nil if there are none
	// These say whose row it is, and of what kind; -1 where absent.
	process, pid, swapchain, frameType int
}

const betweenPresents = "msbetweenpresents"

// clockNames are the columns that say when a frame was, in the versions that give more than QPC ticks.
var clockNames = []string{
	"timeinseconds", "timeinms", "timeindatetime",
	"cpustarttimeinms", "cpustarttimeinseconds", "cpustarttime", "cpustartdatetime",
}

var busyNames = busy.Names{busy.CPU: {"cpubusy", "mscpubusy"}, busy.GPU: {"gpubusy", "msgpubusy"}}

func chooseColumns(sample *column.Sample, request column.Request) (columns, error) {
	times, err := chooseTimes(sample, request)
	if err != nil {
		return columns{}, err
	}
	c := columns{
		times:            times,
		countsAnyPresent: column.Fold(times[0].Name) == betweenPresents,
		busy:             busy.Find(sample, busyNames),
		process:          column.Index(sample.Headings, "application"),
		pid:              column.Index(sample.Headings, "processid"),
		swapchain:        column.Index(sample.Headings, "swapchainaddress"),
		frameType:        column.Index(sample.Headings, "frametype"),
	}
	if index := column.Index(sample.Headings, clockNames...); index >= 0 {
		c.clock = sample.Clock(index)
	}
	return c, nil
}

func chooseTimes(sample *column.Sample, request column.Request) ([]*column.Column, error) {
	index, err := sample.Choose(request, betweenPresents, "msbetweenapppresents", "frametime")
	if err == nil {
		c := sample.Column(index, request, number.Milliseconds)
		if request.Name != "" && sample.OnlyRises(c) {
			return nil, fault.At(sample.HeaderLine, "%q is a running clock, which mixes the streams; choose a column of frame times, or leave out --column", c.Name)
		}
		return []*column.Column{c}, nil
	}
	work := column.Index(sample.Headings, busyNames[busy.CPU]...)
	wait := column.Index(sample.Headings, "cpuwait", "mscpuwait")
	if request.Name != "" || work < 0 || wait < 0 {
		return nil, err
	}
	return []*column.Column{sample.Column(work, request, number.Milliseconds), sample.Column(wait, request, number.Milliseconds)}, nil
}

func (c columns) name() string {
	var names []string
	for _, time := range c.times {
		names = append(names, time.Name)
	}
	return strings.Join(names, " + ")
}

// last returns the index of the rightmost of the times.
func (c columns) last() int { return max(c.times[0].Index, c.times[len(c.times)-1].Index) }

// isGenerated reports whether a FrameType is one that a driver made up, such as
// "Intel XeSS-FG" or "AMD AFMF". The game did not run for those.
func isGenerated(frameType []byte) bool {
	if len(frameType) == 0 || string(frameType) == "Application" {
		return false
	}
	return bytes.Contains(frameType, []byte("FG")) || bytes.Contains(frameType, []byte("AFMF")) || bytes.Contains(frameType, []byte("enerated"))
}
