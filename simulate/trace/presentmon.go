package trace

import (
	"bytes"
	"errors"
	"io"
	"strings"

	"github.com/aego-tools/aego/simulate/trace/internal/column"
	"github.com/aego-tools/aego/simulate/trace/internal/fault"
	"github.com/aego-tools/aego/simulate/trace/internal/input"
	"github.com/aego-tools/aego/simulate/trace/internal/number"
	"github.com/aego-tools/aego/simulate/trace/internal/scan"
	"github.com/aego-tools/aego/simulate/trace/internal/stream"
	"github.com/aego-tools/aego/simulate/trace/internal/table"
)

// presentMonFormat is PresentMon's CSV in every version, and that of the tools
// built on it: OCAT, FrameView and CapFrameX.
func presentMonFormat() format {
	return format{
		name:   "presentmon",
		title:  presentMonHeader.title,
		takes:  []option{columnOption, unitOption, processOption, swapchainOption},
		detect: presentMonHeader.detect,
		open:   openPresentMon,
	}
}

var presentMonHeader = toolHeader{
	title:    "PresentMon CSV",
	expected: "MsBetweenPresents, or with ProcessID and SwapChainAddress",
	matches: func(cells []string) bool {
		has := func(folded string) bool { return column.Index(cells, folded) >= 0 }
		return has("msbetweenpresents") || has("processid") && has("swapchainaddress")
	},
}

// presentMon sorts the rows of a capture into streams.
type presentMon struct {
	table *table.Table
	times []*column.Column // a frame is their sum
	// The columns that say whose row it is, and of what kind; -1 where absent.
	process, pid, swapchain, frameType int

	spool   *stream.Spool
	streams []*stream.Stream
	faults  []streamFaults // by stream ID
	byKey   map[string]*stream.Stream
	skipped table.Skipped // rows of no stream

	// Most rows are of the same stream as the last.
	current    *stream.Stream
	currentKey []byte
	scratch    []byte
}

// streamFaults matter only if their stream is the one that is chosen.
type streamFaults struct {
	err     error
	skipped table.Skipped
}

func openPresentMon(file *input.File, opts Options) (source, error) {
	t, err := presentMonHeader.table(file)
	if err != nil {
		return nil, err
	}
	times, err := presentMonTimes(t.Sample, opts.column())
	if err != nil {
		return nil, err
	}
	p := &presentMon{
		table:     t,
		times:     times,
		process:   column.Index(t.Sample.Headings, "application"),
		pid:       column.Index(t.Sample.Headings, "processid"),
		swapchain: column.Index(t.Sample.Headings, "swapchainaddress"),
		frameType: column.Index(t.Sample.Headings, "frametype"),
		spool:     stream.NewSpool(),
		byKey:     map[string]*stream.Stream{},
	}
	chosen, err := p.readAndPick(opts.stream())
	if err != nil {
		return nil, errors.Join(err, p.spool.Close())
	}
	frames, err := newSpooledSource(p.about(chosen), p.spool, chosen.ID)
	if err != nil {
		return nil, err
	}
	p.skipped.Merge(p.faults[chosen.ID].skipped)
	frames.noted = p.skipped.Warnings()
	return frames, nil
}

// presentMonTimes returns the columns whose sum is a frame.
func presentMonTimes(sample *column.Sample, request column.Request) ([]*column.Column, error) {
	index, err := sample.Choose(request, "msbetweenpresents", "msbetweenapppresents", "frametime")
	if err == nil {
		c := sample.Column(index, request, number.Milliseconds)
		if request.Name != "" && sample.OnlyRises(c) {
			return nil, fault.At(sample.HeaderLine, "%q is a running clock, which mixes the streams; choose a column of frame times, or leave out --column", c.Name)
		}
		return []*column.Column{c}, nil
	}
	busy := column.Index(sample.Headings, "cpubusy", "mscpubusy")
	wait := column.Index(sample.Headings, "cpuwait", "mscpuwait")
	if request.Name != "" || busy < 0 || wait < 0 {
		return nil, err
	}
	return []*column.Column{sample.Column(busy, request, number.Milliseconds), sample.Column(wait, request, number.Milliseconds)}, nil
}

func (p *presentMon) about(chosen *stream.Stream) Info {
	info := Info{Stream: chosen.String()}
	var names []string
	for _, c := range p.times {
		names = append(names, c.Name)
		info.Unit = c.Unit.String()
	}
	info.Column = strings.Join(names, " + ")
	return info
}

func (p *presentMon) readAndPick(request stream.Request) (*stream.Stream, error) {
	for p.table.Rows.Next() {
		if err := p.readRow(); err != nil {
			return nil, err
		}
	}
	if err := p.table.End(); !errors.Is(err, io.EOF) {
		return nil, err
	}
	chosen, err := stream.Pick(p.streams, request)
	if err != nil {
		return nil, err
	}
	return chosen, p.faults[chosen.ID].err
}

func (p *presentMon) readRow() error {
	rows := p.table.Rows
	if p.table.IsShort() && !p.table.IsEmpty() {
		p.skipped.Add(rows.Line()) // cut short, perhaps inside the cells that name its stream
		return nil
	}
	if isGenerated(rows.Cell(p.frameType)) {
		return nil
	}
	key := p.streamKey()
	if p.current == nil || !bytes.Equal(key, p.currentKey) {
		pid := number.Trim(rows.Cell(p.pid))
		switch {
		case p.table.IsEmpty(), string(rows.Cell(p.pid)) == "ProcessID": // two captures may be joined
			return nil
		case p.pid >= 0 && (len(pid) == 0 || !number.IsDigit(pid[0])): // units or totals, from a spreadsheet
			p.skipped.Add(rows.Line())
			return nil
		}
		if err := p.switchStream(key); err != nil {
			return err
		}
	}
	p.readFrame(p.current)
	return nil
}

func (p *presentMon) readFrame(s *stream.Stream) {
	wall := 0.0
	for _, c := range p.times {
		part, err := p.table.FrameTime(c)
		if err != nil {
			p.noteFault(s, err)
			return
		}
		wall += part
	}
	s.Frames++
	p.spool.Add(s.ID, wall)
}

func (p *presentMon) noteFault(s *stream.Stream, err error) {
	faults := &p.faults[s.ID]
	switch {
	case errors.Is(err, column.ErrNoFrame):
	case errors.Is(err, table.ErrSkipped):
		faults.skipped.Add(p.table.Rows.Line())
	case faults.err == nil:
		faults.err = err
		s.Frames++ // so that a stream of nothing but bad cells can be chosen, and refused
	}
}

// streamKey returns what tells the current row's stream from others.
func (p *presentMon) streamKey() []byte {
	rows := p.table.Rows
	if areNeighbours := p.pid >= 0 && p.swapchain == p.pid+1; areNeighbours && p.swapchain < rows.Count() {
		return rows.Cells(p.pid, p.swapchain+1)
	}
	owner := p.pid
	if owner < 0 {
		owner = p.process
	}
	p.scratch = append(p.scratch[:0], rows.Cell(owner)...)
	p.scratch = append(p.scratch, p.table.Separator())
	p.scratch = append(p.scratch, rows.Cell(p.swapchain)...)
	return p.scratch
}

// switchStream makes the stream of the current row, which has that key, the current one.
func (p *presentMon) switchStream(key []byte) error {
	p.currentKey = append(p.currentKey[:0], key...)
	p.current = p.byKey[string(key)]
	if p.current != nil {
		return nil
	}
	rows := p.table.Rows
	if len(p.streams) == stream.Max {
		return fault.At(rows.Line(), "the file has more than the limit of %d streams; capture one process with --process_name", stream.Max)
	}
	text := func(index int) string { return scan.Text(number.Trim(rows.Cell(index))) }
	p.current = &stream.Stream{ID: uint32(len(p.streams)), Process: text(p.process), PID: text(p.pid), Part: text(p.swapchain)}
	p.streams = append(p.streams, p.current)
	p.faults = append(p.faults, streamFaults{})
	p.byKey[string(key)] = p.current
	return nil
}

// isGenerated reports whether a FrameType is one that a driver made up, such as
// "Intel XeSS-FG" or "AMD AFMF". The game did not run for those.
func isGenerated(frameType []byte) bool {
	if len(frameType) == 0 || string(frameType) == "Application" {
		return false
	}
	return bytes.Contains(frameType, []byte("FG")) || bytes.Contains(frameType, []byte("AFMF"))
}
