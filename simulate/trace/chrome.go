package trace

import (
	"cmp"
	"slices"
	"strings"

	"github.com/aego-tools/aego/simulate/trace/internal/events"
	"github.com/aego-tools/aego/simulate/trace/internal/frames"
	"github.com/aego-tools/aego/simulate/trace/internal/rows"
)

// chromeFormat is a profile saved from Chrome's Performance panel.
func chromeFormat() format {
	return format{name: "chrome", title: "Chrome trace", takes: []option{processOption, eventOption}, detect: detectChrome, open: openChrome}
}

func detectChrome(file *rows.File, opts Options) bool {
	return file.IsJSON() && (opts.Event != "" || events.IsTrace(file.Head))
}

// chrome gathers the game's frames from each capture of a file.
type chrome struct {
	opts    Options
	capture *events.Browser
	found   *gapSource
	engine  *engineFrames // in case the engine's frames start too late to be detected

	names, threads []string // of what was read
	unmatched      error    // of the first capture that lacks the wanted process
}

func openChrome(file *rows.File, opts Options) (source, error) {
	c := &chrome{opts: opts, capture: events.NewBrowser(opts.Event), found: newGapSource(), engine: newEngineFrames()}
	isCut, err := events.Read(file.Reader(), c)
	switch {
	case err != nil:
		return nil, err
	case len(c.names) > 0:
	case c.unmatched != nil:
		return nil, c.unmatched
	case c.engine.captures > 0:
		return c.engine.source(isCut), nil
	case isCut:
		return nil, errCutBeforeFrames
	default:
		return nil, events.NoFrames(opts.Event)
	}
	if c.unmatched != nil || c.engine.captures > 0 {
		c.found.doubt(leftOutCapture)
	}
	if isCut {
		c.found.doubt(cutShort)
	}
	c.found.info.Column = strings.Join(c.names, " and ")
	c.found.info.Stream = strings.Join(c.threads, "; ")
	return c.found, nil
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
	c.capture = events.NewBrowser(c.opts.Event)
	if !choices.Has(frames.StreamRequest{}) {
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
	c.found.gaps.Add(chosen.Starts)
	c.found.doubt(chosen.Doubts...)
	c.names = appendNew(c.names, chosen.Event)
	c.threads = appendNew(c.threads, chosen.String())
	if chosen.IsGuess {
		c.found.noted = []string{"the trace does not show which animation callbacks share a frame, so each is taken as one; " +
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
