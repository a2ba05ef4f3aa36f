package trace

import (
	"cmp"
	"slices"
	"strings"

	"github.com/aego-tools/aego/simulate/trace/internal/browser"
	"github.com/aego-tools/aego/simulate/trace/internal/doubt"
	"github.com/aego-tools/aego/simulate/trace/internal/events"
	"github.com/aego-tools/aego/simulate/trace/internal/input"
	"github.com/aego-tools/aego/simulate/trace/internal/stream"
)

// chromeFormat is a profile saved from Chrome's Performance panel.
func chromeFormat() format {
	return format{name: "chrome", title: "Chrome trace", takes: []option{processOption, eventOption}, detect: detectChrome, open: openChrome}
}

func detectChrome(file *input.File, opts Options) bool {
	return file.IsJSON() && (opts.Event != "" || events.IsTrace(file.Head))
}

// chrome gathers the game's frames from each capture of a file.
type chrome struct {
	opts    Options
	capture *browser.Capture
	frames  *gapSource
	engine  *engineFrames // in case the engine's frames start too late to be detected

	names, threads []string // of what was read
	unmatched      error    // of the first capture that lacks the wanted process
}

func openChrome(file *input.File, opts Options) (source, error) {
	c := &chrome{opts: opts, capture: browser.NewCapture(opts.Event), frames: newGapSource(), engine: newEngineFrames()}
	if err := events.Read(file.Reader(), c); err != nil {
		return nil, err
	}
	if len(c.names) == 0 && c.unmatched == nil && c.engine.captures > 0 {
		return c.engine.source(), nil
	}
	if len(c.names) == 0 {
		return nil, cmp.Or(c.unmatched, browser.NoFrames(opts.Event))
	}
	if c.unmatched != nil || c.engine.captures > 0 {
		c.frames.beside.Seen = append(c.frames.beside.Seen, leftOutCapture())
	}
	c.frames.info.Column = strings.Join(c.names, " and ")
	c.frames.info.Stream = strings.Join(c.threads, "; ")
	return c.frames, nil
}

func leftOutCapture() doubt.Doubt {
	return doubt.New(doubt.Partial, "the file holds another capture, of another tool or process, which was left out; pass each as a file of its own")
}

// Visit implements [events.Visitor].
func (c *chrome) Visit(e *events.Event) error {
	if c.opts.Event == "" {
		if err := c.engine.Visit(e); err != nil {
			return err
		}
	}
	return c.capture.Visit(e)
}

// EndCapture implements [events.Visitor].
func (c *chrome) EndCapture() error {
	choices := c.capture.Choices()
	c.capture = browser.NewCapture(c.opts.Event)
	if !choices.Has(stream.Request{}) {
		return c.engine.EndCapture()
	}
	c.engine.starts = nil // beside a browser's frames, they are a page's own
	chosen, err := choices.Pick(c.opts.stream())
	if !choices.Has(c.opts.stream()) {
		c.unmatched = cmp.Or(c.unmatched, err)
		return nil
	}
	if err != nil {
		return err
	}
	c.frames.gaps.Add(chosen.Starts)
	c.frames.beside.Seen = append(c.frames.beside.Seen, chosen.Doubts...)
	c.names = appendNew(c.names, chosen.Event)
	c.threads = appendNew(c.threads, chosen.String())
	if chosen.IsGuess {
		c.frames.noted = []string{"the trace does not show which animation callbacks share a frame, so each is taken as one; " +
			"record in the Performance panel, which keeps the RequestAnimationFrame events"}
	}
	return nil
}

func appendNew(list []string, text string) []string {
	if slices.Contains(list, text) {
		return list
	}
	return append(list, text)
}
