package trace

import (
	"bytes"
	"errors"
	"io"
	"slices"
)

// PresentMon's CSV in every version, and that of the tools built on it: OCAT,
// FrameView and CapFrameX.

func isPresentMonHeader(cells []string) bool {
	return indexOf(cells, "msbetweenpresents") >= 0 || indexOf(cells, "processid") >= 0 && indexOf(cells, "swapchainaddress") >= 0
}

func detectPresentMon(in *input) bool {
	_, ok := in.findHeader(isPresentMonHeader)
	return ok
}

type presentMon struct {
	*table
	times                      []*column // a frame is their sum
	process, pid, chain, kinds int       // -1 where absent
	streams                    []*stream
	faults                     []streamFaults
	byKey                      map[string]*stream
	key                        []byte
}

// streamFaults matter only if their stream is the one that is chosen.
type streamFaults struct {
	err     error
	skipped skippedRows
}

func openPresentMon(in *input) error {
	t, err := in.captureTable(isPresentMonHeader, "MsBetweenPresents, or with ProcessID and SwapChainAddress")
	if err != nil {
		return err
	}
	p := &presentMon{
		table: t, byKey: map[string]*stream{},
		process: indexOf(t.columns, "application"), pid: indexOf(t.columns, "processid"),
		chain: indexOf(t.columns, "swapchainaddress"), kinds: indexOf(t.columns, "frametype"),
	}
	if err := p.chooseColumns(); err != nil {
		return err
	}
	t.spool = newSpool()
	if err := p.readAll(); err != nil {
		return err
	}
	s, err := in.pick(p.streams)
	if err != nil {
		return err
	}
	faults := p.faults[s.id]
	if faults.err != nil {
		return faults.err
	}
	t.skipped.merge(faults.skipped)
	t.noteSkipped()
	if t.fill, err = t.spool.frames(s.id); p.kinds < 0 && err == nil {
		t.fill = t.watchForGeneratedFrames(t.fill)
	}
	return err
}

func (p *presentMon) chooseColumns() error {
	index, err := p.choose("msbetweenpresents", "msbetweenapppresents", "frametime")
	indexes := []int{index}
	if busy, wait := indexOf(p.columns, "cpubusy", "mscpubusy"), indexOf(p.columns, "cpuwait", "mscpuwait"); err != nil && p.opts.Column == "" && busy >= 0 && wait >= 0 {
		indexes, err = []int{busy, wait}, nil
	}
	if err != nil {
		return err
	}
	for i, index := range indexes {
		c := p.newColumn(index, milliseconds)
		p.times = append(p.times, c)
		if p.info.Unit = c.unit.String(); i > 0 {
			p.info.Column += " + "
		}
		p.info.Column += c.name
		if all, _, _ := p.sampledNumbers(c); p.opts.Column != "" && len(all) > 1 && slices.IsSorted(all) && all[0] < all[len(all)-1] {
			return p.errorf(p.header, "%q is a running clock, which mixes the streams; choose a column of frame times, or leave out --column", c.name)
		}
	}
	return nil
}

func (p *presentMon) readAll() error {
	ahead := readAhead(p.r)
	defer ahead.stop()
	p.r = ahead
	var s *stream
	var lastKey []byte
	for p.next() {
		if p.isShort() && !p.isEmpty() {
			p.skipped.add(p.line) // cut short, perhaps inside the cells that name its stream
			continue
		}
		if p.kinds >= 0 && isGenerated(p.cell(p.kinds)) {
			continue
		}
		if key := p.streamKey(); s == nil || !bytes.Equal(key, lastKey) {
			if p.isEmpty() || string(p.cell(p.pid)) == "ProcessID" { // two captures may be joined
				continue
			}
			if pid := trim(p.cell(p.pid)); p.pid >= 0 && (len(pid) == 0 || !isDigit(pid[0])) { // units or totals, from a spreadsheet
				p.skipped.add(p.line)
				continue
			}
			if s, lastKey = p.stream(key), append(lastKey[:0], key...); s == nil {
				return p.errorf(p.line, "the file has more than the limit of %d streams; capture one process with --process_name", maxStreams)
			}
		}
		p.readRow(s)
	}
	return p.failure()
}

func (p *presentMon) readRow(s *stream) {
	wall, faults := 0.0, &p.faults[s.id]
	for _, c := range p.times {
		unowned := p.skipped
		part, err := p.frameTime(c)
		switch {
		case err == nil:
			wall += part
			continue
		case p.isEmpty():
		case errors.Is(err, errNoFrame):
			p.skipped = unowned
			faults.skipped.add(p.line)
		case faults.err == nil:
			faults.err = err
			s.frames++
		}
		return
	}
	s.frames++
	p.spool.add(s.id, wall)
}

// streamKey returns what tells the current row's stream from others.
func (p *presentMon) streamKey() []byte {
	if p.pid >= 0 && p.chain == p.pid+1 && p.chain < p.count {
		return p.cells(p.pid, p.chain+1)
	}
	name := p.pid
	if name < 0 {
		name = p.process
	}
	p.key = append(append(append(p.key[:0], p.cell(name)...), p.layout.sep), p.cell(p.chain)...)
	return p.key
}

// stream returns the current row's stream, or nil if there are too many.
func (p *presentMon) stream(key []byte) *stream {
	s := p.byKey[string(key)]
	if s == nil && len(p.streams) < maxStreams {
		cell := func(i int) string { return text(trim(p.cell(i))) }
		s = &stream{id: uint32(len(p.streams)), process: cell(p.process), pid: cell(p.pid), part: cell(p.chain)}
		p.streams, p.faults, p.byKey[string(key)] = append(p.streams, s), append(p.faults, streamFaults{}), s
	}
	return s
}

// isGenerated reports whether a FrameType is one that a driver made up, such as
// "Intel XeSS-FG" or "AMD AFMF". The game did not run for those.
func isGenerated(kind []byte) bool {
	return len(kind) > 0 && string(kind) != "Application" && (bytes.Contains(kind, []byte("FG")) || bytes.Contains(kind, []byte("AFMF")))
}

// watchForGeneratedFrames warns of the rhythm that frame generation leaves in a
// file that does not mark its frames.
func (t *Trace) watchForGeneratedFrames(fill func(*Batch) error) func(*Batch) error {
	var frames, pairs int
	previous := 1.0
	return func(b *Batch) error {
		err := fill(b)
		for _, wall := range b.Walls {
			if previous < 0.001 && wall >= 0.002 && wall >= 4*previous {
				pairs++
			}
			previous = wall
		}
		if frames += len(b.Walls); errors.Is(err, io.EOF) && pairs >= 2 && 6*pairs >= frames {
			t.warnings = append(t.warnings, "frames under 1 ms alternate with long ones, so this capture seems to hold generated frames, "+
				"for which the game did not run; record again with frame generation off")
		}
		return err
	}
}
