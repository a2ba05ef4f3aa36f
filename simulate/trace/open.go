package trace

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/aego-tools/aego/simulate/trace/internal/cell"
	"github.com/aego-tools/aego/simulate/trace/internal/frames"
	"github.com/aego-tools/aego/simulate/trace/internal/rows"
)

// Options settle what detection cannot. Messages call each by its flag's name.
type Options struct {
	Name       string // of the file, for messages
	Format     string // one of [Formats]
	Column     string // a name, or a number from 1
	Unit       string // one of [Units]
	Cumulative bool   // the column is a running clock
	Process    string // a name or a PID
	Swapchain  string
	Event      string // the Chrome event that marks a frame
}

// An option is a field of Options that only some formats take, by its flag's name.
type option string

const (
	processOption    option = "--process"
	swapchainOption  option = "--swapchain"
	eventOption      option = "--event"
	columnOption     option = "--column"
	unitOption       option = "--unit"
	cumulativeOption option = "--cumulative"
)

// tableOptions are those of a format that is one table of frames.
var tableOptions = []option{columnOption, unitOption, cumulativeOption}

func (o Options) given() []option {
	var given []option
	add := func(name option, isGiven bool) {
		if isGiven {
			given = append(given, name)
		}
	}
	add(processOption, o.Process != "")
	add(swapchainOption, o.Swapchain != "")
	add(eventOption, o.Event != "")
	add(columnOption, o.Column != "")
	add(unitOption, o.Unit != "")
	add(cumulativeOption, o.Cumulative)
	return given
}

func (o Options) column() frames.Request {
	return frames.Request{Name: o.Column, Unit: cell.UnitNamed([]byte(o.Unit)), Cumulative: o.Cumulative}
}

func (o Options) stream() frames.StreamRequest {
	return frames.StreamRequest{Process: o.Process, Swapchain: o.Swapchain}
}

// A format is one tool's kind of file. Each is defined in a file of its name.
type format struct {
	name  string // as Options.Format takes it
	title string // as a sentence names it
	takes []option
	// detect reports whether the file is of this format, from its head alone.
	detect func(*rows.File, Options) bool
	open   func(*rows.File, Options) (source, error)
}

// formats are tried in order. Plain CSV takes anything, so it stays last.
func formats() []format {
	return []format{
		capFrameXFormat(),
		aegoFormat(),
		aegoLogFormat(),
		chromeFormat(),
		jsonFormat(),
		presentMonFormat(),
		mangoHudFormat(),
		unityFormat(),
		unrealFormat(),
		frapsFormat(),
		listFormat(),
		logFormat(),
		plainFormat(),
	}
}

func formatNamed(name string) (format, bool) {
	for _, f := range formats() {
		if f.name == name {
			return f, true
		}
	}
	return format{}, false
}

// Formats lists the values of Options.Format.
func Formats() []string {
	var names []string
	for _, f := range formats() {
		names = append(names, f.name)
	}
	return names
}

// Units lists the values of Options.Unit.
func Units() []string {
	var symbols []string
	for _, u := range cell.Units() {
		symbols = append(symbols, u.String())
	}
	return symbols
}

// Title returns the format as a sentence names it, such as "PresentMon CSV".
func (i Info) Title() string {
	if f, ok := formatNamed(i.Format); ok {
		return f.title
	}
	return i.Format
}

// Open starts to read a trace from r, which need not seek. It reads ahead until
// the trace ends or is closed.
func Open(r io.Reader, opts Options) (*Trace, error) {
	if opts.Format != "" && !slices.Contains(Formats(), opts.Format) {
		return nil, fmt.Errorf("there is no trace format %q; the formats are %s", opts.Format, strings.Join(Formats(), ", "))
	}
	if opts.Unit != "" && !slices.Contains(Units(), opts.Unit) {
		return nil, fmt.Errorf("there is no unit %q; the units are %s", opts.Unit, strings.Join(Units(), ", "))
	}
	file, err := rows.Open(r, opts.showsHowToRead)
	if err != nil {
		return nil, inFile(opts.Name, err)
	}
	t, err := openFile(file, opts)
	if err != nil {
		file.Stop()
		return nil, inFile(opts.Name, err)
	}
	return t, nil
}

// showsHowToRead reports whether the first lines of a live source are enough to
// go on. They must give frames, since a game may print much else before its first.
func (o Options) showsHowToRead(start *rows.File, waited time.Duration) bool {
	// More frames make a guess of the unit safer, so a few will do only after a while.
	const manyFrames, fewFrames, aWhile = 10, 2, time.Second
	t, err := openFile(start, o)
	if err != nil {
		return false
	}
	defer t.Close()
	var b Batch
	if err := t.Read(&b); err != nil {
		return false
	}
	// A log's line such as "loaded in 12 ms" is no sure sign of frames.
	const vagueFrames = 100
	if t.info.Format == logName && o.Column == "" && !namesFrames(t.info.Column) {
		return len(b.Walls) >= vagueFrames
	}
	return len(b.Walls) >= manyFrames || len(b.Walls) >= fewFrames && waited >= aWhile
}

func namesFrames(heading string) bool {
	name := cell.ParseName(heading, cell.Milliseconds)
	return name.IsPlainLength() || name.Meaning == cell.Rate
}

func openFile(file *rows.File, opts Options) (*Trace, error) {
	f, err := chooseFormat(file, opts)
	if err != nil {
		return nil, err
	}
	for _, given := range opts.given() {
		if !slices.Contains(f.takes, given) {
			return nil, rows.Errorf("%s does not apply to this format (%s); leave it out", given, f.title)
		}
	}
	opened, err := f.open(file, opts)
	if err != nil {
		return nil, err
	}
	info := opened.about()
	info.Name = opts.Name
	info.Format = cmp.Or(info.Format, f.name)
	return &Trace{info: info, source: opened, file: file}, nil
}

func chooseFormat(file *rows.File, opts Options) (format, error) {
	if f, ok := formatNamed(opts.Format); ok {
		return f, nil
	}
	if err := refuseLookalike(file); err != nil {
		return format{}, err
	}
	for _, f := range formats() {
		if f.detect(file, opts) {
			return f, nil
		}
	}
	return plainFormat(), nil
}
