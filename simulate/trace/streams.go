package trace

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"
)

// maxStreams bounds what a file can make the reader remember.
const maxStreams = 10_000

// A stream is the frames of one swap chain or thread.
type stream struct {
	id      uint32
	process string
	pid     string
	part    string // the swap chain's address, or the thread's id
	thread  bool
	frames  int64
}

func (s *stream) String() string {
	var parts []string
	for _, part := range [][2]string{{"", s.process}, {"PID ", s.pid}, {map[bool]string{true: "thread ", false: "swap chain "}[s.thread], s.part}} {
		if part[1] != "" {
			parts = append(parts, part[0]+part[1])
		}
	}
	return strings.Join(parts, ", ")
}

func (s *stream) isCompositor() bool { return strings.EqualFold(s.process, "dwm.exe") }

func (s *stream) matches(opts Options) bool {
	name := func(s string) string { return strings.TrimSuffix(strings.ToLower(s), ".exe") }
	address := func(s string) string { return strings.TrimLeft(strings.TrimPrefix(strings.ToLower(s), "0x"), "0") }
	return (opts.Process == "" || opts.Process == s.pid || name(opts.Process) == name(s.process) || s.thread && opts.Process == s.pid+":"+s.part) &&
		(opts.Swapchain == "" || address(opts.Swapchain) == address(s.part))
}

// flags returns the shortest options that pick s from all.
func (s *stream) flags(all []*stream) string {
	switch {
	case !slices.ContainsFunc(all, func(other *stream) bool { return other != s && other.pid == s.pid }):
		return "--process " + s.pid
	case s.thread:
		return "--process " + s.pid + ":" + s.part
	case s.pid == "":
		return "--swapchain " + s.part
	}
	return "--process " + s.pid + " --swapchain " + s.part
}

// pick returns the stream that holds at least 80% of the frames that are asked
// for. The compositor counts only when nothing else does.
func (in *input) pick(all []*stream) (*stream, error) {
	all = slices.Clone(all)
	slices.SortStableFunc(all, func(a, b *stream) int { return cmp.Compare(b.frames, a.frames) })
	wanted := slices.DeleteFunc(slices.Clone(all), func(s *stream) bool { return !s.matches(in.opts) })
	if games := slices.DeleteFunc(slices.Clone(wanted), func(s *stream) bool { return s.isCompositor() || s.frames == 0 }); len(games) > 0 {
		wanted = games
	}
	total := int64(0)
	for _, s := range wanted {
		total += s.frames
	}
	problem := "the file has several streams of frames, and none holds 80% of them"
	switch {
	case len(all) == 0:
		return nil, in.errorf(0, "the trace has no frames; capture again while the game is running")
	case len(wanted) == 0:
		problem = "no stream matches " + strings.TrimSpace(in.opts.Process+" "+in.opts.Swapchain)
	case 5*wanted[0].frames >= 4*total:
		in.info.Stream = wanted[0].String()
		return wanted[0], nil
	}
	const shown = 30
	var list strings.Builder
	columns := tabwriter.NewWriter(&list, 0, 0, 2, ' ', 0)
	for _, s := range all[:min(len(all), shown)] {
		about := strings.Map(func(r rune) rune { return max(r, ' ') }, s.String())
		if s.isCompositor() {
			about += " (the desktop, not a game)"
		}
		fmt.Fprintf(columns, "\n  %s\tframes: %d\t%s", s.flags(all), s.frames, about)
	}
	_ = columns.Flush() // to memory
	if len(all) > shown {
		fmt.Fprintf(&list, "\n  and %d more", len(all)-shown)
	}
	return nil, in.errorf(0, "%s; choose one:%s", problem, list.String())
}
