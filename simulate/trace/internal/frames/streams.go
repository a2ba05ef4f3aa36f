package frames

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/aego-tools/aego/simulate/trace/internal/rows"
)

// MaxStreams bounds the streams that a file can make a reader remember.
const MaxStreams = 10_000

// A Stream is the frames of one swap chain or thread.
type Stream struct {
	ID       uint32 // its reader's own
	Process  string
	PID      string
	Part     string // the swap chain's address, or the thread's id
	IsThread bool
	Frames   int64
	// Lines and Captures are where its rows lie in a table: their lines, and the captures that were joined to make the file.
	Lines, Captures Range
	// Start and End are when it presents first and last, on any scale that starts with the capture.
	Start, End float64
	// successors are the swap chains that took over from it, in order. Frames counts theirs too.
	successors []*Stream
}

// A Range includes both of its ends.
type Range struct{ First, Last int64 }

// A StreamRequest is the stream that the user has asked for. Its zero value matches all.
type StreamRequest struct {
	Process   string // a name, a PID, or PID:THREAD
	Swapchain string
}

func (s *Stream) String() string {
	var parts []string
	if s.Process != "" {
		parts = append(parts, s.Process)
	}
	if s.PID != "" {
		parts = append(parts, "PID "+s.PID)
	}
	if s.Part != "" && s.IsThread {
		parts = append(parts, "thread "+s.Part)
	} else if s.Part != "" {
		parts = append(parts, "swap chain "+s.Part)
	}
	if n := len(s.successors); n == 1 {
		parts = append(parts, "then "+s.successors[0].Part)
	} else if n > 1 {
		parts = append(parts, fmt.Sprintf("then %d others", n))
	}
	return strings.Join(parts, ", ")
}

func (s *Stream) isCompositor() bool { return strings.EqualFold(s.Process, "dwm.exe") }

// Matches reports whether the request allows the stream.
func (s *Stream) Matches(r StreamRequest) bool {
	isProcess := r.Process == "" || r.Process == s.PID || programName(r.Process) == programName(s.Process)
	isThread := s.IsThread && r.Process == s.PID+":"+s.Part
	isSwapchain := r.Swapchain == "" || address(r.Swapchain) == address(s.Part)
	return (isProcess || isThread) && isSwapchain
}

func programName(text string) string { return strings.TrimSuffix(strings.ToLower(text), ".exe") }

func address(text string) string {
	return strings.TrimLeft(strings.TrimPrefix(strings.ToLower(text), "0x"), "0")
}

// flags returns the shortest options that pick s from all.
func (s *Stream) flags(all []*Stream) string {
	sharesProcess := slices.ContainsFunc(all, func(other *Stream) bool { return other != s && other.PID == s.PID })
	switch {
	case !sharesProcess:
		return "--process " + s.PID
	case s.IsThread:
		return "--process " + s.PID + ":" + s.Part
	case s.PID == "":
		return "--swapchain " + s.Part
	}
	return "--process " + s.PID + " --swapchain " + s.Part
}

// Pick returns the stream that holds at least 80% of the frames that are asked
// for. The compositor counts only when nothing else does.
func Pick(all []*Stream, r StreamRequest) (*Stream, error) {
	if len(all) == 0 {
		return nil, rows.Errorf("the trace has no frames; capture again while the game is running")
	}
	all = slices.Clone(all)
	slices.SortStableFunc(all, func(a, b *Stream) int { return cmp.Compare(b.Frames, a.Frames) })
	wanted := where(all, func(s *Stream) bool { return s.Matches(r) })
	if len(wanted) == 0 {
		return nil, askToChoose(all, "no stream matches "+strings.TrimSpace(r.Process+" "+r.Swapchain))
	}
	if games := where(wanted, func(s *Stream) bool { return !s.isCompositor() && s.Frames > 0 }); len(games) > 0 {
		wanted = games
	}
	var total int64
	for _, s := range wanted {
		total += s.Frames
	}
	if busiest := wanted[0]; 5*busiest.Frames >= 4*total {
		return busiest, nil
	}
	return nil, askToChoose(all, "the file has several streams of frames, and none holds 80% of them")
}

// where returns the streams to keep, in a new slice.
func where(all []*Stream, keep func(*Stream) bool) []*Stream {
	return slices.DeleteFunc(slices.Clone(all), func(s *Stream) bool { return !keep(s) })
}

func askToChoose(all []*Stream, problem string) error {
	const shown = 30
	var list strings.Builder
	columns := tabwriter.NewWriter(&list, 0, 0, 2, ' ', 0)
	for _, s := range all[:min(len(all), shown)] {
		about := strings.Map(func(r rune) rune { return max(r, ' ') }, s.String()) // a tab would start a column
		if s.isCompositor() {
			about += " (the desktop, not a game)"
		}
		fmt.Fprintf(columns, "\n  %s\tframes: %d\t%s", s.flags(all), s.Frames, about)
	}
	_ = columns.Flush() // to memory
	if len(all) > shown {
		fmt.Fprintf(&list, "\n  and %d more", len(all)-shown)
	}
	return rows.Errorf("%s; choose one:%s", problem, list.String())
}

// DoubtRival is the doubt about a stream that was chosen for its count of frames, while another program ran through half of the capture.
func DoubtRival(chosen, rival *Stream, all []*Stream) Doubt {
	return Doubtf(Partial, "%s was read, as it has the most frames, but %s runs beside it, and a slow game has fewer; say which is the game, with %s or %s",
		chosen, rival, chosen.flags(all), rival.flags(all))
}
